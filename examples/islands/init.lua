karst.block { name = "moonstone", texture = "calcite", glow = { 6, 9, 13 } }

local tree = karst.template()
local leaves = { block = "birch_leaves", replaces = "open" }
tree:fill(-2, 4, -1, 2, 6, 1, leaves):fill(-1, 4, -2, 1, 6, 2, leaves)
tree:fill(-1, 7, -1, 1, 8, 1, leaves):fill(0, 0, 0, 0, 6, 0, "birch_log")

-- An island lies wherever `bulk` is positive: a low dome, on a deep and ragged keel.
local bulk = karst.noise2 { wavelength = 260, octaves = 3, gain = 0.4 } - 0.14
local crags = karst.noise2 { wavelength = 24, octaves = 2 }
local level = 300 + karst.noise2 { wavelength = 900 } * 130
local top, keel = level + bulk * 36, level - bulk * (300 + crags * 170)
local woods = karst.noise2 { wavelength = 110 }

karst.terrain {
    name = "islands",
    density = karst.y:below(top):max(karst.y:above(keel)),
    ground = "stone",
    sea = "water",
    sea_level = 40,
    rules = {
        { block = "grass_block", max_depth = 1 },
        { block = "dirt", max_depth = 3 },
        { block = "moonstone", where = crags:above(0.3) },
    },
    scatters = { { templates = { tree }, spacing = 8, chance = (woods * 5):clamp(0.02, 0.8) } },
    covers = { { block = "cornflower", on = { "grass_block" }, chance = 0.01 } },
    tint = { red = 1.3 + woods },
}
