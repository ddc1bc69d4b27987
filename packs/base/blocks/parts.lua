-- What the models of plants, furniture and machines share. Each is drawn facing north.
local parts = {}

parts.OFF_ON = { false, true }
parts.ON_OFF = { true, false }
parts.AROUND = { "north", "south", "west", "east" }
parts.ANY_WAY = { "north", "south", "west", "east", "up", "down" }
parts.TURN = { north = 0, east = 90, south = 180, west = 270 }
parts.BEHIND = {
    north = "south", south = "north", east = "west", west = "east", up = "down", down = "up",
}

function parts.range(first, last)
    local values = {}
    for value = first, last do
        values[#values + 1] = value
    end
    return values
end

function parts.box(x1, y1, z1, x2, y2, z2, keys)
    local box = { from = { x1, y1, z1 }, to = { x2, y2, z2 } }
    for key, value in pairs(keys or {}) do
        box[key] = value
    end
    return box
end

function parts.add(boxes, ...)
    for _, box in ipairs { ... } do
        boxes[#boxes + 1] = box
    end
    return boxes
end

-- Two upright planes along the diagonals. No bigger than the picture needs, since clear texels
-- cost as much to draw as others.
function parts.cross(width, bottom, top, uv)
    local left, right = 8 - width / 2, 8 + width / 2
    return parts.box(left, bottom, 8, right, top, 8, { turn = 45, uv = uv }),
        parts.box(left, bottom, 8, right, top, 8, { turn = 135, uv = uv })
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

-- The textures of a cube whose four flanks point at its front.
function parts.pointing(facing, front, flank, back)
    local textures = { [facing] = front, [parts.BEHIND[facing]] = back }
    for side, turns in pairs(POINTING) do
        textures[side] = textures[side] or { name = flank, turn = turns[facing] }
    end
    return textures
end

-- Turns a model that is drawn with its front on top.
function parts.aimed(facing, model)
    model.pitch = facing == "up" and 0 or facing == "down" and 180 or 90
    model.turn = parts.TURN[facing]
    return model
end

parts.AXES = { "y", "x", "z" }
parts.ALONG = { x = "east", y = "up", z = "north" }

function parts.pillar(name)
    karst.block {
        name = name,
        form = "axis",
        states = { axis = parts.AXES },
        texture = function(state)
            local top = name .. "_top"
            return parts.pointing(parts.ALONG[state.axis], top, name .. "_side", top)
        end,
    }
end

return parts
