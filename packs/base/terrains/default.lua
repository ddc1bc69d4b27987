-- Seas, plains, hills and ridges, over tunnels and caverns.

local y, noise2, noise3 = karst.y, karst.noise2, karst.noise3
local SEA = 128

local continent = noise2 { wavelength = 900, octaves = 6, salt = 1 }
local relief = noise2 { wavelength = 520, octaves = 2, salt = 2 }
local hills = noise2 { wavelength = 130, octaves = 4, gain = 0.45, salt = 3 }
local ridges = noise2 { wavelength = 260, octaves = 5, ridged = true, salt = 4 }
local patches = noise2 { wavelength = 24, octaves = 2, salt = 5 }

local base = continent:spline { { -0.45, -34 }, { -0.2, -12 }, { -0.11, 0 }, { 0, 7 }, { 0.4, 22 } }
local inland = continent:spline { { -0.14, 0 }, { 0.06, 1 } }
local hilliness = relief:spline { { -0.25, 9 }, { 0.1, 44 } }
local mountains = relief:spline { { 0.05, 0 }, { 0.38, 1 } } * inland
local peaks = mountains * ridges:spline { { 0, 10 }, { 0.55, 50 }, { 1, 135 } }
local height = SEA + base + hills * hilliness + peaks

local ragged = height + patches * 14
local shore = height:below(SEA + 2 + patches * 3)

local a = noise3 { wavelength = { 80, 48, 80 }, salt = 10 }
local b = noise3 { wavelength = { 80, 48, 80 }, salt = 11 }
local caves = (a * a + b * b):below(0.01)

karst.terrain {
    name = "default",
    density = y - height,
    ground = "stone",
    sea = "water",
    sea_level = SEA,
    rules = {
        { block = "snow_block", max_depth = 2, where = ragged:above(SEA + 100) },
        { block = "stone", max_depth = 4, where = ragged:above(SEA + 60) },
        { block = "sand", max_depth = 4, where = shore },
        { block = "grass_block", max_depth = 1 },
        { block = "dirt", max_depth = 4 },
    },
    carvers = { { where = caves, min_y = 8, below_y = 120 } },
    lava = "lava",
    lava_level = 11,
    bedrock = "bedrock",
    bedrock_level = 1,
}
