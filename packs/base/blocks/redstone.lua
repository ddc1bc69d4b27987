-- Redstone parts, pistons and rails. They are for show, and carry no signal.
local common = require "blocks.common"
local block, box = karst.block, common.box
local compass, off_on, turns = common.compass, common.off_on, common.turns

local FILM = 0.25 -- keeps a flat thing clear of the block that it lies on
local ON_THE_FLOOR = { box(0, 0, 0, 16, 1, 16) }

block { name = "redstone_block", sound = "metal" }
block { name = "slime_block", sound = "mud", pass = "blended", dims = { 1, 3, 1, 3 } }
block {
    name = "redstone_lamp",
    sound = "glass",
    states = { lit = off_on },
    texture = function(state) return state.lit and "redstone_lamp_on" or "redstone_lamp" end,
    glow = function(state) return state.lit and { 15, 13, 10 } or 0 end,
}

-- Wire

local LINKS = { "none", "side", "up" }

-- The picture is a crossing, so one quad cut to size shows any mix of arms.
local function wire_model(state)
    local north, south = state.north ~= "none", state.south ~= "none"
    local west, east = state.west ~= "none", state.east ~= "none"
    local x = north and south and not (west or east) and 7 or 5
    local z = west and east and not (north or south) and 7 or 5
    local boxes = {
        box(west and 0 or x, FILM, north and 0 or z, east and 16 or 16 - x, FILM,
            south and 16 or 16 - z, { omit = { "down" } }),
    }
    for _, side in ipairs(compass) do
        if state[side] == "up" then
            common.add(boxes, box(7, 0, FILM, 9, 16, FILM,
                { omit = { "north" }, turn = turns[side] }))
        end
    end
    return { boxes = boxes, outline = ON_THE_FLOOR }
end

block {
    name = "redstone_wire",
    sound = "sand",
    states = {
        north = LINKS, south = LINKS, west = LINKS, east = LINKS, power = common.range(0, 15),
    },
    texture = "redstone_dust_dot",
    tint = function(state) return 0x8c1410 + state.power * 0x070200 end,
    emissive = function(state) return state.power > 0 end,
    pass = "cutout",
    passable = true,
    support = "down",
    model = wire_model,
}

-- Torches

local function torch(x, z, bottom, top, lit)
    local texture = lit and "redstone_torch" or "redstone_torch_off"
    return box(x - 1, bottom, z - 1, x + 1, top - 3, z + 1,
            { texture = texture, uv = { 7, 9, 9, 6 + top - bottom }, omit = { "up" } }),
        box(x - 1.5, top - 3, z - 1.5, x + 1.5, top, z + 1.5,
            { texture = { name = texture, emissive = lit }, uv = { 6, 6, 10, 9 } })
end

local function redstone_torch(def)
    def.states.lit = common.on_off
    def.sound = "wood"
    def.texture = "redstone_torch"
    def.glow = function(state) return state.lit and { 7, 2, 1 } or 0 end
    def.passable = true
    block(def)
end

redstone_torch {
    name = "redstone_wall_torch",
    form = "mounted",
    states = { facing = compass },
    support = function(state) return common.opposite[state.facing] end,
    model = function(state)
        return { boxes = { torch(8, 8, 0, 10, state.lit) }, tilt = 20, move = { 0, 3, 7 },
            turn = turns[state.facing] }
    end,
}
redstone_torch {
    name = "redstone_torch",
    states = {},
    support = "down",
    placed_as = "redstone_wall_torch",
    model = function(state) return { boxes = { torch(8, 8, 0, 10, state.lit) } } end,
}

-- Switches and gates

local MOUNTS = { floor = { 0, "down" }, wall = { 90 }, ceiling = { 180, "up" } }

block {
    name = "lever",
    sound = "wood",
    form = "mounted",
    states = { face = { "wall", "floor", "ceiling" }, facing = compass, powered = off_on },
    texture = "cobblestone",
    passable = true,
    support = function(state) return MOUNTS[state.face][2] or common.opposite[state.facing] end,
    model = function(state)
        local handle = box(7, 1, 7, 9, 11, 9, {
            tilt = state.powered and 40 or -40,
            pivot = { 8, 1, 8 },
            texture = "redstone_torch_off",
            uv = { all = { 7, 9, 9, 16 }, up = { 7, 10, 9, 12 } },
            omit = { "down" },
        })
        return {
            boxes = { box(5, 0, 4, 11, 3, 12, { omit = { "down" } }), handle },
            pitch = MOUNTS[state.face][1],
            turn = (turns[state.facing] + (state.face == "ceiling" and 180 or 0)) % 360,
        }
    end,
}

-- A gate faces its input. It is drawn with its output to the north.
local function gate(name, states, add_torches)
    states.facing, states.powered = compass, off_on
    local rim = { 0, 0, 16, 1 }
    local plate = box(0, 0, 0, 16, 2, 16,
        { omit = { "down" }, uv = { north = rim, south = rim, west = rim, east = rim } })
    block {
        name = name,
        form = "facing",
        states = states,
        texture = function(state)
            return state.powered and common.stand_in(name .. "_on", name) or name
        end,
        support = "down",
        model = function(state)
            local boxes = { plate }
            add_torches(boxes, state)
            return { boxes = boxes, outline = { plate }, turn = turns[state.facing] - 180 }
        end,
    }
end

gate("repeater", { delay = common.range(1, 4), locked = off_on }, function(boxes, state)
    local z = 5 + 2 * state.delay
    common.add(boxes, torch(8, 3, 2, 7, state.powered))
    if state.locked then
        common.add(boxes, box(2, 2, z - 1, 14, 4, z + 1, { texture = "bedrock" }))
    else
        common.add(boxes, torch(8, z, 2, 7, state.powered))
    end
end)
gate("comparator", { mode = { "compare", "subtract" } }, function(boxes, state)
    common.add(boxes, torch(8, 3, 2, 5.5, state.mode == "subtract"))
    common.add(boxes, torch(4.5, 12, 2, 7, state.powered))
    common.add(boxes, torch(11.5, 12, 2, 7, state.powered))
end)

block {
    name = "observer",
    form = "away",
    states = { facing = { "south", "north", "west", "east", "up", "down" }, powered = off_on },
    texture = function(state)
        local facing = state.facing
        local back = { name = "observer_back", emissive = state.powered }
        back.resource = state.powered and "observer_back_on" or nil
        local textures = common.pointing(facing, "observer_front", "observer_side", back)
        for _, side in ipairs(turns[facing] and { "up", "down" } or { "north", "south" }) do
            textures[side].name = "observer_top"
        end
        return textures
    end,
}

-- Pistons

local function rod(bottom, top)
    return box(6, bottom, 6, 10, top, 10,
        { texture = { name = "piston_side", turn = 90 }, uv = { 12, 2, 16, 14 },
            omit = { "up", "down" } })
end

for _, piston in ipairs { { "piston", "piston_top" }, { "sticky_piston", "piston_top_sticky" } } do
    block {
        name = piston[1],
        form = "facing",
        states = { facing = common.directions, extended = off_on },
        texture = function(state)
            return common.pointing(state.facing, piston[2], "piston_side", "piston_bottom")
        end,
        model = function(state)
            if not state.extended then
                return nil
            end
            local body = box(0, 0, 0, 16, 12, 16,
                { texture = { all = "piston_side", up = "piston_bottom", down = "piston_bottom" } })
            local boxes = { body, rod(12, 16) }
            return common.aimed(state.facing, { boxes = boxes, outline = boxes })
        end,
    }
end

block {
    name = "piston_head",
    form = "facing",
    states = { facing = common.directions, short = off_on, type = { "normal", "sticky" } },
    texture = "piston_top",
    model = function(state)
        local face = state.type == "sticky" and "piston_top_sticky" or "piston_top"
        local head = box(0, 12, 0, 16, 16, 16,
            { texture = { all = "piston_side", up = face, down = "piston_top" } })
        local boxes = { head, rod(0, 12) }
        return common.aimed(state.facing, { boxes = boxes, outline = boxes })
    end,
}

-- Rails

-- No box is as long as the cell's diagonal, so a slope is two.
local function half_slope(step)
    return box(0, 0, 0, 16, 0, 8 * math.sqrt(2), {
        tilt = 45,
        pivot = { 8, 0, 0 },
        move = { 0, step, step },
        uv = { up = { 0, step, 16, step + 8 }, down = { 0, step + 8, 16, step } },
    })
end

local FLAT = { box(0, FILM, 0, 16, FILM, 16, { omit = { "down" } }) }
local SLOPE = { half_slope(0), half_slope(8) }
local STRAIGHTS = {
    "north_south", "east_west", "ascending_south", "ascending_west", "ascending_north",
    "ascending_east",
}
local LAID = {
    north_south = { FLAT, 0 }, east_west = { FLAT, 90 },
    ascending_south = { SLOPE, 0 }, ascending_west = { SLOPE, 90 },
    ascending_north = { SLOPE, 180 }, ascending_east = { SLOPE, 270 },
    south_east = { FLAT, 0, "rail_corner" }, south_west = { FLAT, 90, "rail_corner" },
    north_west = { FLAT, 180, "rail_corner" }, north_east = { FLAT, 270, "rail_corner" },
}

local function rail(name, states)
    states.waterlogged = off_on
    block {
        name = name,
        sound = "metal",
        form = "away",
        states = states,
        texture = function(state)
            return state.powered and common.stand_in(name .. "_on", name)
                or LAID[state.shape][3] or name
        end,
        pass = "cutout",
        passable = true,
        support = "down",
        model = function(state)
            local boxes, turn = table.unpack(LAID[state.shape])
            local height = boxes == SLOPE and 8 or 2
            return { boxes = boxes, outline = { box(0, 0, 0, 16, height, 16) }, turn = turn }
        end,
    }
end

rail("rail", {
    shape = common.add({ table.unpack(STRAIGHTS) }, "south_east", "south_west", "north_west",
        "north_east"),
})
rail("activator_rail", { shape = STRAIGHTS, powered = off_on })
