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

-- Two planes that cross, as of a flower.
common.cross = {
    common.box(0, 0, 8, 16, 16, 8, { turn = 45 }),
    common.box(0, 0, 8, 16, 16, 8, { turn = -45 }),
}

-- The texture of a cube that lies along its state's axis.
function common.pillar(side, tip, tint)
    local along, across = { name = side, tint = tint }, { name = side, tint = tint, turn = 90 }
    local by_axis = {
        x = { all = across, west = tip, east = tip },
        y = { all = along, up = tip, down = tip },
        z = { all = along, west = across, east = across, north = tip, south = tip },
    }
    return function(state) return by_axis[state.axis] end
end

return common
