-- The tools of trades. They are for show, and do no work.
local common = require "blocks.common"
local block, box = common.sounding "metal", common.box
local compass, off_on, turns = common.compass, common.off_on, common.turns

block {
    name = "crafting_table",
    sound = "wood",
    texture = {
        all = "crafting_table_side", north = "crafting_table_front", south = "crafting_table_front",
        up = "crafting_table_top", down = "oak_planks",
    },
}

block {
    name = "furnace",
    sound = "stone",
    form = "facing",
    states = { facing = compass, lit = off_on },
    glow = function(state) return state.lit and { 13, 10, 6 } or 0 end,
    emissive = false,
    texture = function(state)
        local front = state.lit and "furnace_front_on" or "furnace_front"
        local top = common.stand_in("furnace_top", "cobblestone")
        return { all = "furnace_side", up = top, down = top, [state.facing] = front }
    end,
}

block {
    name = "loom",
    sound = "wood",
    form = "facing",
    states = { facing = compass },
    texture = function(state)
        return { all = "loom_side", [state.facing] = "loom_front",
            down = common.stand_in("loom_bottom", "oak_planks"),
            up = { name = "loom_top", turn = (turns[state.facing] + 180) % 360 } }
    end,
}

local ANVIL = {
    box(2, 0, 2, 14, 3, 14), box(4, 3, 3, 12, 5, 13, { omit = { "down" } }),
    box(6, 5, 5, 10, 10, 11, { omit = { "up", "down" } }),
    box(3, 10, 0, 13, 16, 16, { texture = { all = "anvil", up = "anvil_top" } }),
}

block {
    name = "anvil",
    form = "facing",
    states = { facing = compass },
    model = function(state)
        return { boxes = ANVIL, outline = ANVIL, turn = turns[state.facing] }
    end,
}
block { name = "chipped_anvil", like = "anvil", texture = "anvil" }
block { name = "damaged_anvil", like = "anvil", texture = "anvil" }

-- Vessels

-- Four walls from the bottom up, round a floor of some texture. Gives its looks and its volume.
local function vessel(bottom, floor, outside, contents)
    local boxes = {
        box(0, bottom, 0, 16, 16, 16, { texture = outside, omit = { "up" } }),
        box(2, floor, 2, 14, floor, 14, { texture = contents, omit = { "down" } }),
    }
    local solid = { box(0, bottom, 0, 16, floor, 16) }
    for turn = 0, 270, 90 do
        common.add(boxes, box(0, floor, 0, 14, 16, 2,
            { turn = turn, omit = { "down", "north", "west", "east" } }))
        common.add(solid, box(0, bottom, 0, 14, 16, 2, { turn = turn }))
    end
    return boxes, solid
end

local SOOTY = common.stand_in("cauldron_inner", "anvil", 0xa0a0a8)
local IRON_WALLS = { all = "cauldron_side", down = common.stand_in("cauldron_inner", "anvil") }

local function cauldron(level, fluid)
    local boxes = vessel(3, level == 0 and 4 or 6 + 3 * level, IRON_WALLS,
        level == 0 and SOOTY or fluid)
    for turn = 0, 270, 90 do
        common.add(boxes, box(0, 0, 0, 4, 3, 4, { turn = turn, omit = { "up" } }))
    end
    local _, solid = vessel(0, 4)
    return { boxes = boxes, collision = solid }
end

for _, kind in ipairs { { "cauldron", 0 }, { "water_cauldron", 1 } } do
    block {
        name = kind[1],
        states = { level = common.range(kind[2], 3) },
        texture = "anvil",
        model = function(state) return cauldron(state.level, "water") end,
    }
end
block {
    name = "lava_cauldron",
    texture = "anvil",
    glow = { 15, 10, 5 },
    emissive = false,
    model = cauldron(3, { name = "lava", emissive = true }),
}

local HOPPER_WALLS = {
    all = common.stand_in("hopper_outside", "cauldron_side"),
    down = common.stand_in("hopper_outside", "anvil"),
}
local HOPPER_FLOOR = common.stand_in("hopper_inside", "anvil", SOOTY.tint)

block {
    name = "hopper",
    form = "spout",
    states = { facing = { "down", table.unpack(compass) }, enabled = common.on_off },
    texture = common.stand_in("hopper_outside", "anvil"),
    model = function(state)
        local boxes, solid = vessel(10, 11, HOPPER_WALLS, HOPPER_FLOOR)
        local funnel = box(4, 4, 4, 12, 10, 12, { omit = { "up" } })
        local spout = state.facing == "down" and box(6, 0, 6, 10, 4, 10, { omit = { "up" } })
            or box(6, 4, 0, 10, 8, 4, { omit = { "south" }, turn = turns[state.facing] })
        common.add(boxes, funnel, spout)
        return { boxes = boxes, outline = common.add(solid, funnel, spout) }
    end,
}

block {
    name = "composter",
    sound = "wood",
    states = { level = common.range(0, 8) },
    texture = "composter_side",
    model = function(state)
        local level = state.level
        local contents = level == 0 and "barrel_top" or level < 8 and "podzol_top" or "coarse_dirt"
        local boxes, solid = vessel(0, math.min(2 + 2 * level, 15), "composter_side", contents)
        return { boxes = boxes, collision = solid }
    end,
}

-- Study

block {
    name = "brewing_stand",
    states = { has_bottle_0 = off_on, has_bottle_1 = off_on, has_bottle_2 = off_on },
    pass = "cutout",
    model = function(state)
        local rod = box(7, 0, 7, 9, 14, 9,
            { uv = { all = { 7, 2, 9, 16 }, up = { 7, 2, 9, 3 } }, omit = { "down" } })
        local foot = { texture = "cobblestone" }
        local boxes = {
            rod, box(9, 0, 5, 15, 2, 11, foot), box(1, 0, 1, 7, 2, 7, foot),
            box(1, 0, 9, 7, 2, 15, foot),
        }
        for arm, turn in ipairs { 180, 45, 315 } do
            local tip, root = 16, 9
            if state["has_bottle_" .. arm - 1] then
                tip, root = 0, 7
            end
            local uv = { south = { tip, 0, root, 16 }, north = { root, 0, tip, 16 } }
            common.add(boxes, box(0, 0, 8, 7, 16, 8, { turn = turn, uv = uv }))
        end
        return { boxes = boxes, outline = { box(1, 0, 1, 15, 2, 15), rod } }
    end,
}

-- Lies open at this height, leaning towards a reader to the north.
local function book(y, tilt, pivot)
    return box(2, y, 4, 14, y + 1, 12, {
        tilt = tilt,
        pivot = pivot,
        texture = "open_book",
        uv = { all = { 0, 11, 16, 13 }, up = { 16, 10, 0, 0 } },
    })
end

block {
    name = "lectern",
    sound = "wood",
    form = "facing",
    states = { facing = compass, has_book = off_on, powered = off_on },
    texture = "oak_planks",
    model = function(state)
        local base = box(1, 0, 1, 15, 2, 15)
        local post = box(5, 2, 5, 11, 11, 11, { texture = "oak_log", omit = { "up", "down" } })
        local slope = { tilt = 22.5, pivot = { 8, 12, 8 } }
        local boxes = { base, post, box(0, 10, 1.5, 16, 12.5, 14.5, slope),
            box(0, 12.5, 1.5, 16, 13.5, 2.5, slope) }
        if state.has_book then
            common.add(boxes, book(12.5, slope.tilt, slope.pivot))
        end
        return { boxes = boxes, outline = { base, post, box(0, 9, 1, 16, 14, 15) },
            turn = turns[state.facing] }
    end,
}

local altar = box(0, 0, 0, 16, 12, 16, {
    texture = { all = "enchanting_table_side", up = "enchanting_table_top", down = "obsidian" },
})

block {
    name = "enchanting_table",
    sound = "stone",
    texture = "obsidian",
    glow = { 6, 5, 7 },
    emissive = false,
    model = { boxes = { altar, book(13.5, 18, { 8, 14, 8 }) }, outline = { altar } },
}
