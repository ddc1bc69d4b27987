-- Grasses, flowers, crops and their pots.
local common = require "blocks.common"
local block, box, cross = common.sounding "leaves", common.box, common.cross

local function plant(def)
    def.pass = "cutout"
    def.passable = true
    def.support = def.support or "down"
    block(def)
end

local function tuft(width, height)
    return { boxes = { cross(width, 0, height) } }
end

plant { name = "grass", biome_tint = true, replaceable = true, model = tuft(16, 11) }
plant { name = "fern", biome_tint = true, replaceable = true, model = tuft(16, 14) }
plant { name = "dead_bush", replaceable = true, model = tuft(14, 12) }
block {
    name = "short_grass", like = "grass", texture = "grass", pass = "cutout", biome_tint = true,
}

-- Each half shows half of the short plant's picture.
for _, tall in ipairs { { "tall_grass", "grass", 5 }, { "large_fern", "fern", 2 } } do
    local name, texture, top = table.unpack(tall)
    local middle = (top + 16) / 2
    block {
        name = name,
        texture = function(state)
            return common.stand_in(name .. (state.half == "lower" and "_bottom" or "_top"), texture)
        end,
        biome_tint = true,
        pass = "cutout",
        passable = true,
        form = "tall",
        states = { half = { "lower", "upper" } },
        support = function(state) return state.half == "lower" and "down" or nil end,
        model = function(state)
            if state.half == "lower" then
                return { boxes = { cross(16, 0, 16, { 0, middle - 1, 16, 16 }) } }
            end
            return { boxes = { cross(16, 0, 11, { 0, top, 16, middle - 1 }) } }
        end,
    }
end

-- With the width and height of each picture.
local FLOWERS = {
    { "dandelion", 8, 11 }, { "poppy", 8, 13 }, { "cornflower", 8, 14 }, { "oxeye_daisy", 8, 14 },
    { "blue_orchid", 12, 14 }, { "pink_tulip", 8, 13 }, { "red_mushroom", 8, 9 },
    { "brown_mushroom", 10, 7 },
}
for _, flower in ipairs(FLOWERS) do
    plant { name = flower[1], model = tuft(flower[2], flower[3]) }
end

plant {
    name = "sugar_cane",
    form = "stalk",
    states = { age = common.range(0, 15) },
    model = tuft(16, 16),
}
block {
    name = "cactus",
    sound = "cloth",
    form = "stalk",
    states = { age = common.range(0, 15) },
    support = "down",
    texture = { all = "cactus_side", up = "cactus_top" },
    model = { boxes = { box(1, 0, 1, 15, 16, 15, { omit = { "down" } }) } },
}
block {
    name = "lily_pad",
    pass = "cutout",
    model = { boxes = { box(1, 0.25, 1, 15, 0.25, 15) }, outline = { box(1, 0, 1, 15, 1.5, 15) } },
}

-- It lies on the sides that its states name, or else hangs free.
block {
    name = "vine",
    pass = "cutout",
    biome_tint = true,
    passable = true,
    climbable = true,
    replaceable = true,
    states = {
        north = common.off_on, south = common.off_on, west = common.off_on, east = common.off_on,
        up = common.off_on,
    },
    model = function(state)
        local boxes = { state.up and box(0, 15.5, 0, 16, 15.5, 16) or nil }
        for _, side in ipairs(common.compass) do
            if state[side] then
                common.add(boxes, box(0, 0, 0.5, 16, 16, 0.5, { turn = common.turns[side] }))
            end
        end
        return #boxes > 0 and { boxes = boxes } or tuft(16, 16)
    end,
}
block { name = "cobweb", pass = "cutout", passable = true, model = tuft(16, 16) }

-- Crops

plant {
    name = "wheat",
    states = { age = common.range(0, 7) },
    tint = function(state) return state.age < 6 and 0x80e080 or nil end,
    model = function(state)
        local height = 2 + 2 * state.age
        return { boxes = { cross(16, 0, height, { 0, 0, 16, height }) } }
    end,
}
plant {
    name = "carrots",
    states = { age = common.range(0, 7) },
    texture = "carrots_stage3",
    model = function(state)
        local height = state.age == 7 and 12 or 3 + state.age
        return { boxes = { cross(16, 0, height, { 0, 4, 16, 4 + height }) } }
    end,
}
plant {
    name = "sweet_berry_bush",
    states = { age = common.range(0, 3) },
    texture = function(state) return "sweet_berry_bush_stage" .. (state.age < 2 and 1 or 3) end,
    model = function(state)
        local size = ({ 9, 13, 14, 16 })[state.age + 1]
        return { boxes = { cross(size, 0, size, { 0, 0, 16, 16 }) } }
    end,
}
block {
    name = "hay_block",
    sound = "grass",
    form = "axis",
    states = { axis = common.axes },
    texture = common.pillar("hay_block_side", "hay_block_top"),
}

-- Pots

local pot = box(5, 0, 5, 11, 6, 11, { texture = "flower_pot" })

block { name = "flower_pot", sound = "stone", model = { boxes = { pot } } }
block {
    name = "potted_fern",
    sound = "stone",
    texture = "fern",
    pass = "cutout",
    model = { boxes = { pot, cross(12, 6, 16, { 0, 2, 16, 16 }) }, outline = { pot } },
}
for _, flower in ipairs { { "dead_bush" }, table.unpack(FLOWERS) } do
    local name = flower[1]
    block {
        name = "potted_" .. name, like = "potted_fern", sound = "stone", texture = name,
        pass = "cutout",
    }
end
