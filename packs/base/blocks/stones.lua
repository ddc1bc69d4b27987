-- Rock, bricks, and the slabs, stairs and walls that are cut from them.
local common = require "blocks.common"
local shapes = require "blocks.shapes"

local SLAB, STEPS, WALLS = { "slab" }, { "slab", "stairs" }, { "slab", "stairs", "wall" }

-- A block and what is cut from it: stone_bricks gives stone_brick_slab.
local function stone(name, cuts, texture)
    texture = texture or name
    karst.block { name = name, texture = texture }
    local plural = name:sub(-6) == "bricks" or name:sub(-5) == "tiles"
    local stem = plural and name:sub(1, -2) or name:sub(-6) == "_block" and name:sub(1, -7) or name
    for _, cut in ipairs(cuts or {}) do
        shapes[cut] { name = stem .. "_" .. cut, texture = texture }
    end
end

local function capped(side, cap, bottom)
    return { all = side, up = cap, down = bottom or cap }
end

stone("stone", { "slab", "stairs", "button", "pressure_plate" })
stone "smooth_stone"
shapes.slab {
    name = "smooth_stone_slab",
    texture = capped("smooth_stone_slab_side", "smooth_stone"),
}
for _, name in ipairs {
    "cobblestone", "mossy_cobblestone", "stone_bricks", "mossy_stone_bricks", "bricks",
    "mud_bricks", "cobbled_deepslate", "polished_deepslate", "deepslate_bricks", "deepslate_tiles",
    "red_nether_bricks", "prismarine",
} do
    stone(name, WALLS)
end
stone "cracked_stone_bricks"
stone "chiseled_stone_bricks"
stone("nether_bricks", { "slab", "stairs", "wall", "fence" })
stone("prismarine_bricks", STEPS)
stone("dark_prismarine", STEPS)

for _, name in ipairs { "andesite", "diorite", "granite" } do
    stone(name, WALLS)
    stone("polished_" .. name, STEPS)
end

for _, name in ipairs { "sandstone", "red_sandstone" } do
    local top = name .. "_top"
    stone(name, WALLS, capped(name, top, common.stand_in(name .. "_bottom", top)))
    stone("smooth_" .. name, STEPS, top)
    stone("cut_" .. name, SLAB, capped("cut_" .. name, top))
    stone("chiseled_" .. name, nil, capped("chiseled_" .. name, top))
end

stone("quartz_block", STEPS,
    capped("quartz_block_side", common.stand_in("quartz_block_top", "quartz_block_side")))
stone("smooth_quartz", STEPS, "quartz_block_bottom")
stone "quartz_bricks"
shapes.pillar {
    name = "quartz_pillar",
    texture = common.pillar("quartz_pillar",
        common.stand_in("quartz_pillar_top", "quartz_block_side")),
}

shapes.pillar {
    name = "deepslate",
    texture = common.pillar("deepslate", common.stand_in("deepslate_top", "deepslate")),
}
stone "calcite"
stone "obsidian"
karst.block { name = "bedrock", unbreakable = true }
