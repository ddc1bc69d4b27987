-- The shapes that families of blocks come in. Each function here takes a block's table.
local common = require "blocks.common"
local box, turns, opposite = common.box, common.turns, common.opposite
local compass, off_on = common.compass, common.off_on

local shapes = {}

-- The first block of a shape spells it out, and the others are like it. Slabs and stairs dim all
-- light, so that a roof of them gives shade.
local function shape(keys)
    local first
    return function(def)
        def.like, def.dims = first, def.dims or keys.dims
        for key, value in pairs(first and {} or keys) do
            def[key] = value
        end
        first = first or def.name
        karst.block(def)
    end
end

local function upright(boxes, turn)
    return { boxes = boxes, outline = boxes, turn = turn, upright = true }
end

shapes.pillar = shape { form = "axis", states = { axis = common.axes } }

shapes.leaves = shape {
    states = { distance = { 7, 1, 2, 3, 4, 5, 6 }, persistent = off_on, waterlogged = off_on },
}

local slabs = {
    bottom = { boxes = { box(0, 0, 0, 16, 8, 16) } },
    top = { boxes = { box(0, 8, 0, 16, 16, 16) } },
}
shapes.slab = shape {
    form = "slab",
    dims = 15,
    states = { type = { "bottom", "top", "double" }, waterlogged = off_on },
    model = function(state) return slabs[state.type] end,
}

shapes.stairs = shape {
    form = "stairs",
    dims = 15,
    states = {
        facing = compass,
        half = { "bottom", "top" },
        shape = { "straight", "inner_left", "inner_right", "outer_left", "outer_right" },
        waterlogged = off_on,
    },
    model = function(state)
        local y, joint = table.unpack(state.half == "top" and { 0, "up" } or { 8, "down" })
        local corner, x = state.shape:sub(1, 5), state.shape:sub(7) == "right" and 8 or 0
        local boxes = { slabs[state.half].boxes[1] }
        if corner == "outer" then
            boxes[2] = box(x, y, 0, x + 8, y + 8, 8, { omit = { joint } })
        else
            boxes[2] = box(0, y, 0, 16, y + 8, 8, { omit = { joint } })
        end
        if corner == "inner" then
            boxes[3] = box(x, y, 8, x + 8, y + 8, 16, { omit = { joint, "north" } })
        end
        return upright(boxes, turns[state.facing])
    end,
}

shapes.carpet = shape { support = "down", model = { boxes = { box(0, 0, 0, 16, 1, 16) } } }

shapes.pressure_plate = shape {
    states = { powered = off_on },
    support = "down",
    passable = true,
    model = function(state)
        return { boxes = { box(1, 0, 1, 15, state.powered and 0.5 or 1, 15) } }
    end,
}

shapes.button = shape {
    form = "mounted",
    states = { face = { "wall", "floor", "ceiling" }, facing = compass, powered = off_on },
    passable = true,
    support = function(state)
        return ({ floor = "down", ceiling = "up" })[state.face] or opposite[state.facing]
    end,
    model = function(state)
        return {
            boxes = { box(5, 0, 6, 11, state.powered and 1 or 2, 10, { omit = { "down" } }) },
            pitch = ({ floor = 0, wall = 90, ceiling = 180 })[state.face],
            turn = turns[state.facing],
            upright = true,
        }
    end,
}

-- Things that open

-- A door's picture has its hinges on the left. Open, it is the mirrored door after a quarter turn.
shapes.door = shape {
    form = "door",
    states = {
        facing = compass,
        half = { "lower", "upper" },
        hinge = { "left", "right" },
        open = off_on,
        powered = off_on,
    },
    support = function(state) return state.half == "lower" and "down" or nil end,
    model = function(state)
        local left = state.hinge == "left"
        local u = left == state.open and 16 or 0
        local edge = { 0, 0, 2, 16 }
        local leaf = box(0, 0, 13, 16, 16, 16, {
            omit = { state.half == "lower" and "up" or "down" },
            uv = {
                south = { u, 0, 16 - u, 16 }, north = { 16 - u, 0, u, 16 },
                west = edge, east = edge, up = { 0, 0, 16, 2 }, down = { 0, 14, 16, 16 },
            },
            turn = state.open and (left and 90 or -90) or 0,
        })
        return { boxes = { leaf }, turn = turns[state.facing] }
    end,
}

local whole = { 0, 0, 16, 16 }
local hatch = box(0, 0, 0, 16, 3, 16, { uv = { all = { 0, 0, 16, 2 }, up = whole, down = whole } })
shapes.trapdoor = shape {
    form = "trapdoor",
    states = {
        facing = compass,
        half = { "bottom", "top" },
        open = off_on,
        powered = off_on,
        waterlogged = off_on,
    },
    model = function(state)
        local lift = not state.open and state.half == "top" and 13 or 0
        return {
            boxes = { hatch },
            move = { 0, lift, 0 },
            pitch = state.open and 90 or 0,
            turn = turns[state.facing],
        }
    end,
}

shapes.gate = shape {
    form = "gate",
    states = { facing = compass, in_wall = off_on, open = off_on, powered = off_on },
    passable = function(state) return state.open end,
    model = function(state)
        local y = state.in_wall and 2 or 5
        local boxes = { box(0, y, 7, 2, y + 11, 9), box(14, y, 7, 16, y + 11, 9) }
        local function add_leaf(x1, z1, x2, z2, stile, ends)
            boxes[#boxes + 1] = box(x1, y + 1, z1, x2, y + 4, z2, { omit = ends })
            boxes[#boxes + 1] = box(x1, y + 7, z1, x2, y + 10, z2, { omit = ends })
            boxes[#boxes + 1] = stile
        end
        local between = { omit = { "up", "down" } }
        if state.open then
            add_leaf(0, 1, 2, 7, box(0, y + 4, 1, 2, y + 7, 3, between), { "south" })
            add_leaf(14, 1, 16, 7, box(14, y + 4, 1, 16, y + 7, 3, between), { "south" })
        else
            add_leaf(2, 7, 14, 9, box(6, y + 4, 7, 10, y + 7, 9, between), { "west", "east" })
        end
        local model = upright(boxes, turns[state.facing])
        model.outline = { box(0, 0, 6, 16, y + 11, 10) }
        model.collision = { box(0, 0, 6, 16, 24, 10) }
        return model
    end,
}

-- Things that connect

local function sides(values)
    return { north = values, south = values, west = values, east = values, waterlogged = off_on }
end

-- Calls `add(far, turn, value)` for each arm, which runs from z = 0 to `far` before its turn. Equal
-- arms on opposite sides are one that runs right through, to save quads.
local function each_arm(state, add)
    for _, side in ipairs(compass) do
        local value = state[side]
        local through = value == state[opposite[side]]
        if value and value ~= "none" and not (through and turns[side] >= 180) then
            add(through and 16 or 8, turns[side], value)
        end
    end
end

-- A box of an arm. Its ends are hidden by the neighbour and the post, unless `omit` differs.
local function arm(width, bottom, top, far, turn, omit)
    return {
        from = { 8 - width / 2, bottom, 0 },
        to = { 8 + width / 2, top, far },
        turn = turn,
        omit = omit or { "north", "south" },
    }
end

local function post(width, top)
    return box(8 - width / 2, 0, 8 - width / 2, 8 + width / 2, top, 8 + width / 2)
end

shapes.fence = shape {
    form = "fence",
    states = sides(off_on),
    model = function(state)
        local boxes, outline, collision = { post(4, 16) }, { post(4, 16) }, { post(4, 24) }
        each_arm(state, function(far, turn)
            boxes[#boxes + 1] = arm(2, 6, 9, far, turn)
            boxes[#boxes + 1] = arm(2, 12, 15, far, turn)
            outline[#outline + 1] = arm(4, 0, 16, far, turn)
            collision[#collision + 1] = arm(4, 0, 24, far, turn)
        end)
        return { boxes = boxes, outline = outline, collision = collision, upright = true }
    end,
}

local wall_states = sides { "none", "low", "tall" }
wall_states.up = common.on_off
local wall_post, wall_post_collision, closed = post(8, 16), post(8, 24), {}
shapes.wall = shape {
    form = "wall",
    states = wall_states,
    model = function(state)
        local boxes, collision = {}, {}
        each_arm(state, function(far, turn, height)
            local omit = state.up and far == 8 and { "south" } or closed
            boxes[#boxes + 1] = arm(6, 0, height == "tall" and 16 or 14, far, turn, omit)
            collision[#collision + 1] = arm(6, 0, 24, far, turn, closed)
        end)
        if state.up or #boxes == 0 then
            boxes[#boxes + 1], collision[#collision + 1] = wall_post, wall_post_collision
        end
        return { boxes = boxes, outline = boxes, collision = collision, upright = true }
    end,
}

-- One sheet takes in the middle, and arms across it stop at its faces: glass would show overlaps.
shapes.pane = shape {
    form = "pane",
    states = sides(off_on),
    model = function(state)
        local boxes = {}
        local function add_sheet(near, far, turn, open_end)
            local rim = { 0, 0, 1, 16 }
            local omit = { near == 0 and "north" or nil }
            omit[#omit + 1] = (far == 16 or open_end) and "south" or nil
            boxes[#boxes + 1] = box(7, 0, near, 9, 16, far, {
                turn = turn, omit = omit, uv = { up = rim, down = rim, north = rim, south = rim },
            })
        end
        if state.north or state.south then
            add_sheet(state.north and 0 or 7, state.south and 16 or 9, 0)
            for _, side in ipairs { "west", "east" } do
                if state[side] then add_sheet(0, 7, turns[side], true) end
            end
        else
            add_sheet(state.east and 0 or 7, state.west and 16 or 9, 90)
        end
        return upright(boxes)
    end,
}

shapes.bars = shape {
    form = "pane",
    states = sides(off_on),
    model = function(state)
        local rod, outline = post(1.5, 16), { post(2, 16) }
        rod.uv = { all = { 3, 0, 5, 16 }, up = { 3, 0, 4, 1 }, down = { 4, 0, 5, 1 } }
        local boxes = { rod }
        each_arm(state, function(far, turn)
            boxes[#boxes + 1] = arm(0, 0, 16, far, turn)
            outline[#outline + 1] = arm(2, 0, 16, far, turn)
        end)
        return { boxes = boxes, outline = outline, upright = true }
    end,
}

return shapes
