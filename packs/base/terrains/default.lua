-- Seas, rivers, plains, hills and mountains, over tunnels and caverns.

local x, y, z, noise2, noise3 = karst.x, karst.y, karst.z, karst.noise2, karst.noise3
local SEA = 128

-- Players start at the origin.
local squared_distance = x * x + z * z

-- Falls from 1 at the origin to 0 at this radius.
local function near_origin(radius)
    local squared = radius ^ 2
    return squared_distance:spline {
        { 0, 1 }, { 0.1 * squared, 0.7 }, { 0.45 * squared, 0.15 }, { squared, 0 },
    }
end

-- The wide world: oceans, and belts of mountains. Heights are in blocks above the sea.

local oceans = noise2 { wavelength = 13000, octaves = 4, salt = 13 }
local belts = noise2 { wavelength = 21000, octaves = 2, gain = 0.35, salt = 14 }
local regions = noise2 { wavelength = 3600, octaves = 2, gain = 0.4, salt = 15 }
local crests = noise2 { wavelength = 4200, octaves = 4, ridged = true, salt = 16 }
local ridges = noise2 { wavelength = 300, octaves = 6, gain = 0.48, ridged = true, salt = 4 }

-- It leaves the land round the origin alone, and favours mountains that can be seen from there.
local away = squared_distance:spline { { 1100 ^ 2, 0 }, { 2000 ^ 2, 0.12 }, { 5000 ^ 2, 1 } }
local in_sight = squared_distance:spline { { 3000 ^ 2, 0 }, { 6000 ^ 2, 0.07 }, { 16000 ^ 2, 0 } }

local shelf = oceans + in_sight * 0.6
local uplift = (belts:abs() - in_sight)
    :spline { { 0, 1 }, { 0.1, 0.85 }, { 0.2, 0.15 }, { 0.28, 0 } }
    * shelf:spline { { -0.2, 0 }, { -0.08, 0.3 }, { 0.06, 0.9 }, { 0.4, 1.15 } }
local mountains = away * uplift * regions:spline { { -0.5, 0.5 }, { 0.4, 1.1 } }
    * (crests + ridges * 0.055):spline { { 0, 0 }, { 0.3, 350 }, { 0.7, 1300 }, { 1.05, 2250 } }

-- The land, as it is seen on foot.

local coasts = noise2 { wavelength = 800, octaves = 5, salt = 1 }
local relief = noise2 { wavelength = 640, octaves = 2, gain = 0.3, salt = 2 }
    + away * regions:spline { { -0.2, -0.45 }, { 0.3, -0.05 } }
local hills = noise2 { wavelength = 120, octaves = 4, gain = 0.38, salt = 3 }
local patches = noise2 { wavelength = 30, octaves = 3, gain = 0.6, salt = 5 }
local course = noise2 { wavelength = 620, octaves = 4, gain = 0.42, salt = 7 }

local continent = coasts
    + away * shelf:spline { { -0.4, -1 }, { -0.12, -0.25 }, { -0.03, 0.1 }, { 0.1, 0.22 } }
local lowland = continent:spline {
    { -1.2, -70 }, { -0.5, -38 }, { -0.24, -14 }, { -0.13, 0 }, { -0.02, 6 }, { 0.4, 16 },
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

-- A river follows one contour of its noise: not 0, which is all that noise is from far away. It
-- dwindles to a dry valley on high ground.
local valley = (course - away * 0.09):abs()
    :spline { { 0.004, 1 }, { 0.02, 0.74 }, { 0.07, 0.2 }, { 0.15, 0 } }
    * ranges:spline { { 0.1, 1 }, { 0.55, 0 } }
local natural = upland - valley * (upland + 4):max(0)

-- Limestone crags break through the turf, in scattered groups.
local alpine = mountains:spline { { 100, 0 }, { 600, 1 } }
local cragginess = noise2 { wavelength = 280, salt = 12 }:spline { { -0.05, -0.6 }, { 0.35, 0 } }
    - ranges - alpine - valley - near_origin(50)
local crags = (noise2 { wavelength = 44, salt = 11 } + patches * 0.5 + cragginess)
    :spline { { 0.24, 0 }, { 0.27, 1.5 }, { 0.33, 9.5 }, { 0.42, 12 }, { 0.7, 15 } }

local island = near_origin(170) * (6 + hills * 6 - natural):max(0)
-- Mountain sides would otherwise be even stairs.
local ledges = patches:spline { { -0.4, -7 }, { -0.12, -5 }, { 0.02, 1 }, { 0.16, 2 }, { 0.4, 8 } }
local height = natural + island + crags + mountains + ledges * alpine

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

-- The steepest ground that each cover clings to, by altitude.
local steepness = mountains:slope() + patches * 0.3
local altitude = ragged + coasts * 300 + hills * 80
local snow = altitude:spline { { 560, -1 }, { 680, 0.9 }, { 1000, 1.8 }, { 1500, 2.6 } }
local turf = altitude:spline { { 100, 1.3 }, { 400, 0.95 }, { 560, 0.55 }, { 660, -1 } }
local bare = (peaks + patches * 30):above(32):min(steepness:above(turf))

karst.terrain {
    name = "default",
    density = y - (SEA + height),
    ground = "stone",
    sea = "water",
    sea_level = SEA,
    rules = {
        { block = "snow_block", max_depth = 3, where = steepness:below(snow) },
        { block = "andesite", max_depth = 8, where = bare:max(hills:above(0.08 + patches * 0.4)) },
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
