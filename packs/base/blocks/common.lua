-- What many blocks share.
local common = {}

common.off_on = { false, true }
common.on_off = { true, false }
common.compass = { "north", "south", "west", "east" }
common.directions = { "north", "south", "west", "east", "up", "down" }
common.axes = { "y", "x", "z" }

-- The turn of a model that was drawn facing north.
common.turns = { north = 0, east = 90, south = 180, west = 270 }
common.opposite = {
    north = "south", east = "west", south = "north", west = "east", up = "down", down = "up",
}

-- As karst.block, for blocks that have this sound unless they name another.
function common.sounding(sound)
    return function(def)
        def.sound = def.sound or sound
        karst.block(def)
    end
end

function common.range(first, last)
    local numbers = {}
    for number = first, last do
        numbers[#numbers + 1] = number
    end
    return numbers
end

-- `more` may hold any other key of a box.
function common.box(x1, y1, z1, x2, y2, z2, more)
    local box = { from = { x1, y1, z1 }, to = { x2, y2, z2 } }
    for key, value in pairs(more or {}) do
        box[key] = value
    end
    return box
end

function common.add(boxes, ...)
    for _, box in ipairs { ... } do
        boxes[#boxes + 1] = box
    end
    return boxes
end

-- Two upright planes along the diagonals. No bigger than the picture needs, since clear texels
-- cost as much to draw as others.
function common.cross(width, bottom, top, uv)
    local left, right = 8 - width / 2, 8 + width / 2
    return common.box(left, bottom, 8, right, top, 8, { turn = 45, uv = uv }),
        common.box(left, bottom, 8, right, top, 8, { turn = 135, uv = uv })
end

-- For each side of a cube, the turn that points a texture's top at each side next to it.
local POINTING = {
    up = { north = 0, east = 90, south = 180, west = 270 },
    down = { south = 0, east = 90, north = 180, west = 270 },
    north = { up = 0, west = 90, down = 180, east = 270 },
    south = { up = 0, east = 90, down = 180, west = 270 },
    west = { up = 0, south = 90, down = 180, north = 270 },
    east = { up = 0, north = 90, down = 180, south = 270 },
}

-- One of our textures, standing in for another that a resource pack may have.
function common.stand_in(resource, name, tint)
    return { name = name, tint = tint, resource = resource }
end

-- The textures of a cube whose four flanks point at its front.
function common.pointing(facing, front, flank, back)
    local textures = { [facing] = front, [common.opposite[facing]] = back }
    for side, turns in pairs(POINTING) do
        textures[side] = textures[side] or { name = flank, turn = turns[facing] }
    end
    return textures
end

-- Turns a model that is drawn with its front on top.
function common.aimed(facing, model)
    model.pitch = facing == "up" and 0 or facing == "down" and 180 or 90
    model.turn = common.turns[facing]
    return model
end

-- The texture of a cube that lies along its state's axis.
function common.pillar(side, tip)
    local along = type(side) == "table" and side or { name = side }
    local across = { name = along.name, tint = along.tint, resource = along.resource, turn = 90 }
    local by_axis = {
        x = { all = across, west = tip, east = tip },
        y = { all = along, up = tip, down = tip },
        z = { all = along, west = across, east = across, north = tip, south = tip },
    }
    return function(state) return by_axis[state.axis] end
end

return common
