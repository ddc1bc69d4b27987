-- Trees and what is made of them, with the iron doors and bars that share their shapes.
local common = require "blocks.common"
local shapes = require "blocks.shapes"

local function door(family, sound)
    shapes.door {
        name = family .. "_door",
        sound = sound,
        pass = "cutout",
        texture = function(state)
            return family .. (state.half == "upper" and "_door_top" or "_door_bottom")
        end,
    }
    shapes.trapdoor { name = family .. "_trapdoor", sound = sound, pass = "cutout" }
end

local function logs(log, all_bark, bark, tip)
    shapes.pillar { name = log, sound = "wood", texture = common.pillar(bark, tip) }
    shapes.pillar { name = all_bark, sound = "wood", texture = common.pillar(bark, bark) }
end

for _, wood in ipairs {
    { "oak", stripped = 0xc79d60 },
    { "spruce", stripped = 0x8d6740, evergreen = true },
    { "birch", stripped = 0xe0c98e },
    { "jungle", stripped = 0xc28f64 },
    { "acacia", stripped = 0xc66c42 },
    { "dark_oak", stripped = 0x61452c },
    { "crimson", stripped = 0x994463, fungus = true },
} do
    local family = wood[1]
    local log = family .. (wood.fungus and "_stem" or "_log")
    local all_bark = family .. (wood.fungus and "_hyphae" or "_wood")
    logs(log, all_bark, log, log .. "_top")
    local bare = "stripped_" .. log
    logs(bare, "stripped_" .. all_bark, common.stand_in(bare, "stripped_log", wood.stripped),
        common.stand_in(bare .. "_top", "stripped_log_top", wood.stripped))
    if not wood.fungus then
        shapes.leaves {
            name = family .. "_leaves", sound = "leaves", pass = "cutout", dims = 1,
            biome_tint = not wood.evergreen,
        }
    end

    local planks = family .. "_planks"
    karst.block { name = planks, sound = "wood" }
    for _, shape in ipairs { "slab", "stairs", "fence", "button", "pressure_plate" } do
        shapes[shape] { name = family .. "_" .. shape, sound = "wood", texture = planks }
    end
    shapes.gate { name = family .. "_fence_gate", sound = "wood", texture = planks }
    door(family, "wood")
end

door("iron", "metal")
shapes.bars { name = "iron_bars", sound = "metal", pass = "cutout" }

karst.block {
    name = "ladder",
    sound = "wood",
    pass = "cutout",
    form = "mounted",
    states = { facing = common.compass, waterlogged = common.off_on },
    climbable = true,
    support = function(state) return common.opposite[state.facing] end,
    model = function(state)
        return {
            boxes = { common.box(0, 0, 15, 16, 16, 15) },
            outline = { common.box(0, 0, 13, 16, 16, 16) },
            turn = common.turns[state.facing],
        }
    end,
}
