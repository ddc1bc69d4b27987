-- Seas, rivers, plains, hills and ridges, over tunnels and caverns.

local x, y, z, noise2, noise3 = karst.x, karst.y, karst.z, karst.noise2, karst.noise3
local SEA = 128

-- The land. Heights are in blocks above the sea.

local continent = noise2 { wavelength = 800, octaves = 5, salt = 1 }
local relief = noise2 { wavelength = 520, octaves = 2, gain = 0.4, salt = 2 }
local hills = noise2 { wavelength = 110, octaves = 4, gain = 0.4, salt = 3 }
local ridges = noise2 { wavelength = 230, octaves = 5, gain = 0.45, ridged = true, salt = 4 }
local patches = noise2 { wavelength = 26, octaves = 2, salt = 5 }
local course = noise2 { wavelength = 620, octaves = 4, gain = 0.42, salt = 7 }

local lowland = continent:spline {
    { -0.5, -38 }, { -0.24, -14 }, { -0.13, 0 }, { -0.02, 7 }, { 0.4, 20 },
}
local inland = continent:spline { { -0.24, 0 }, { -0.14, 0.15 }, { 0.02, 0.9 }, { 0.1, 1 } }
local rolling = hills:spline { { -0.5, -0.25 }, { -0.1, -0.06 }, { 0.15, 0.22 }, { 0.5, 0.5 } }
    * relief:spline { { -0.32, 12 }, { -0.2, 18 }, { 0, 52 }, { 0.1, 56 } }
local ranges = relief:spline { { -0.04, 0 }, { 0.06, 0.06 }, { 0.36, 0.92 }, { 0.55, 1 } } * inland
local peaks = ranges * ridges:spline { { 0, 14 }, { 0.5, 46 }, { 0.75, 96 }, { 1, 150 } }
local upland = lowland + rolling + peaks

-- A river follows the line where its noise is 0. It dwindles to a dry valley among the ranges.
local valley = course:abs():spline { { 0.004, 1 }, { 0.02, 0.74 }, { 0.07, 0.2 }, { 0.15, 0 } }
    * ranges:spline { { 0.1, 1 }, { 0.55, 0 } }
local natural = upland - valley * (upland + 4):max(0)

-- Where players start, any sea bed rises to make an island.
local home = (x * x + z * z):spline { { 0, 1 }, { 50 ^ 2, 0.7 }, { 110 ^ 2, 0.15 }, { 170 ^ 2, 0 } }
local height = natural + home * (6 + hills * 6 - natural):max(0)

-- The caves. A tunnel runs along the line where two noises are both near 0. Caverns are tunnels
-- that swell, so they always have a way in; only they reach down to the lava.

local a = noise3 {
    wavelength = { 92, 56, 92 }, octaves = 2, lacunarity = 4, gain = 0.14, salt = 8,
}
local b = noise3 { wavelength = { 76, 48, 76 }, salt = 9 }
local swell = noise2 { wavelength = 56, salt = 10 }:spline { { -0.1, 0 }, { 0.3, 1 } }
local girth = y:spline { { 12, 0 }, { 24, 0.005 } }
    + swell * y:spline { { 5, 0 }, { 22, 0.021 }, { 70, 0.021 }, { 112, 0 } }

-- They narrow to nothing under the surface, but for a few mouths on dry land.
local mouths = noise2 { wavelength = 90, salt = 6 }:spline { { 0.26, 0 }, { 0.4, 20 } }
local roof = SEA - 5 + height:min(30) + mouths * height:spline { { 3, 0 }, { 9, 1 } }
local caves = (a * a + b * b):below(girth:min((roof - y) * 0.0007))

local ragged = height + patches * 16
local bare = peaks + patches * 26

karst.terrain {
    name = "default",
    density = y - (SEA + height),
    ground = "stone",
    sea = "water",
    sea_level = SEA,
    rules = {
        { block = "snow_block", max_depth = 3, where = ragged:above(104) },
        { block = "stone", max_depth = 4, where = bare:above(44):max(ragged:above(40)) },
        { block = "gravel", max_depth = 3, where = ragged:below(-16) },
        { block = "sand", max_depth = 4, where = height:below(1 + patches * 2.5) },
        { block = "grass_block", max_depth = 1, wet = false },
        { block = "dirt", max_depth = 4 },
        { block = "deepslate", below_y = 32, where = y:below(26 + patches * 12) },
    },
    carvers = { { where = caves, min_y = 5, below_y = 176 } },
    lava = "lava",
    lava_level = 12,
    bedrock = "bedrock",
    bedrock_level = 1,
}
