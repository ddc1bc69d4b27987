-- Seas, rivers, plains, hills and ridges, over tunnels and caverns.

local x, y, z, noise2, noise3 = karst.x, karst.y, karst.z, karst.noise2, karst.noise3
local SEA = 128

-- The land. Heights are in blocks above the sea.

local continent = noise2 { wavelength = 800, octaves = 5, salt = 1 }
local relief = noise2 { wavelength = 640, octaves = 2, gain = 0.3, salt = 2 }
local hills = noise2 { wavelength = 120, octaves = 4, gain = 0.38, salt = 3 }
local ridges = noise2 { wavelength = 300, octaves = 6, gain = 0.48, ridged = true, salt = 4 }
local patches = noise2 { wavelength = 30, octaves = 3, gain = 0.6, salt = 5 }
local course = noise2 { wavelength = 620, octaves = 4, gain = 0.42, salt = 7 }

-- Falls from 1 at the origin, where players start, to 0 at this radius.
local function near_origin(radius)
    local squared = (x * x + z * z) / radius ^ 2
    return squared:spline { { 0, 1 }, { 0.1, 0.7 }, { 0.45, 0.15 }, { 1, 0 } }
end

local lowland = continent:spline {
    { -0.5, -38 }, { -0.24, -14 }, { -0.13, 0 }, { -0.02, 6 }, { 0.4, 16 },
}
local inland = continent:spline { { -0.3, 0 }, { -0.16, 0.2 }, { 0.06, 0.9 }, { 0.2, 1 } }
local rolling = hills:spline { { -0.5, -0.25 }, { -0.1, -0.06 }, { 0.15, 0.2 }, { 0.5, 0.5 } }
    * relief:spline { { -0.36, 12 }, { -0.24, 18 }, { -0.04, 44 }, { 0.1, 46 } }
local ranges = relief:spline { { -0.02, 0 }, { 0.1, 0.06 }, { 0.42, 0.9 }, { 0.6, 1 } }
    * inland * (1 - near_origin(320))
local peaks = ranges * ridges:spline { { -0.1, 10 }, { 0.4, 44 }, { 0.7, 92 }, { 1, 150 } }
local upland = lowland + rolling + peaks
-- Hollows that only just reach the sea's level sink a little, into ponds.
upland = upland + upland:spline { { -10, 0 }, { 0, -2.5 }, { 2, -1.4 }, { 5, 0 } }

-- A river follows the line where its noise is 0. It dwindles to a dry valley among the ranges.
local valley = course:abs():spline { { 0.004, 1 }, { 0.02, 0.74 }, { 0.07, 0.2 }, { 0.15, 0 } }
    * ranges:spline { { 0.1, 1 }, { 0.55, 0 } }
local natural = upland - valley * (upland + 4):max(0)

-- Limestone crags break through the turf, in scattered groups.
local cragginess = noise2 { wavelength = 280, salt = 12 }:spline { { -0.05, -0.6 }, { 0.35, 0 } }
    - ranges - valley - near_origin(50)
local crags = (noise2 { wavelength = 44, salt = 11 } + patches * 0.5 + cragginess)
    :spline { { 0.24, 0 }, { 0.27, 1.5 }, { 0.33, 9.5 }, { 0.42, 12 }, { 0.7, 15 } }

local island = near_origin(170) * (6 + hills * 6 - natural):max(0)
local height = natural + island + crags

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

local ragged = height + patches * 26
local bare = (peaks + patches * 30):above(30):max(ragged:above(26))

karst.terrain {
    name = "default",
    density = y - (SEA + height),
    ground = "stone",
    sea = "water",
    sea_level = SEA,
    rules = {
        { block = "snow_block", max_depth = 3, where = ragged:above(86) },
        { block = "stone", max_depth = 4, where = bare },
        { block = "grass_block", max_depth = 1, wet = false, where = crags:above(9.5) },
        { block = "calcite", max_depth = 10, where = crags:above(0.6) },
        { block = "gravel", max_depth = 3, where = ragged:below(-16) },
        { block = "sand", max_depth = 4, where = height:below(1 + patches * 2.5) },
        { block = "grass_block", max_depth = 1, wet = false },
        { block = "dirt", max_depth = 4, where = mouths:below(8) },
        { block = "deepslate", below_y = 32, where = y:below(26 + patches * 12) },
    },
    carvers = { { where = caves, min_y = 5, below_y = 176 } },
    lava = "lava",
    lava_level = 12,
    bedrock = "bedrock",
    bedrock_level = 1,
}
