-- Real ground, from the picture given to `karst new --heightmap`. A block is taken for a metre, so
-- the sea is near y = 0 and the snow line is that of the Alps.

local y, noise2 = karst.y, karst.noise2
local SEA = 4

local function build()
    local blend, trees = require "terrains.blend", require "templates.trees"
    local ribs = noise2 { wavelength = 110, octaves = 5, gain = 0.56, ridged = true, salt = 1 }
    local swathes = noise2 { wavelength = 700, octaves = 4, gain = 0.6, salt = 2 }
    local patches = noise2 { wavelength = 36, octaves = 4, gain = 0.65, salt = 3 }

    -- The detail that the picture is too coarse to hold: none on level ground, and most on cliffs.
    local slope = karst.heightmap:slope()
    local roughness = slope:spline { { 0, 0 }, { 0.15, 0.04 }, { 0.6, 0.11 }, { 1.2, 0.3 } }
        * (karst.heightmap_scale - 2):clamp(0, 100)
    local height = karst.heightmap + (ribs - 0.5 + patches * 0.25) * roughness

    local steepness = slope * (0.7 + ribs * 0.6) + patches * 0.2
    local altitude = height + swathes * 500 + patches * 160

    -- The steepest ground that each cover clings to, by altitude.
    local snow = altitude:spline { { 2350, -1 }, { 2550, 0.55 }, { 3000, 1 }, { 4300, 1.4 } }
    local meadow = altitude:spline { { 1500, 1.1 }, { 2000, 0.8 }, { 2300, 0.45 }, { 2500, -1 } }
    local scree = altitude:spline { { 1700, -1 }, { 2100, 0.68 } }

    -- Woods favour the slopes. Higher up they turn to spruce, and then thin out.
    local woods = blend.ramp(swathes + patches * 0.12 + slope:min(0.4) * 0.7, 0.1, 0.16)
        * blend.ramp(altitude, 2000, 1750)
    local high, turf = blend.ramp(altitude, 700, 1200), { "grass_block" }

    return {
        density = y - height,
        ground = "stone",
        sea = "water",
        sea_level = SEA,
        rules = {
            { block = "sand", max_depth = 4, below_y = SEA + 1 },
            { block = "snow_block", max_depth = 4, where = steepness:below(snow) },
            { block = "grass_block", max_depth = 1, where = steepness:below(meadow) },
            { block = "dirt", max_depth = 4, where = steepness:below(meadow) },
            { block = "gravel", max_depth = 4, where = steepness:below(scree) },
            { block = "andesite", max_depth = 12, where = (ribs + patches * 0.4):above(0.6) },
        },
        bedrock = "bedrock",
        bedrock_level = 1,
        scatters = {
            { templates = trees.oaks, spacing = 9, on = turf, chance = woods * (1 - high) * 0.8 },
            { templates = trees.spruces, spacing = 8, on = turf, chance = woods * high * 0.8 },
        },
        covers = {
            { block = "oxeye_daisy", on = turf, chance = blend.ramp(patches, -0.2, -0.34) * 0.1 },
            { block = "grass", on = turf, chance = blend.ramp(patches, 0.08, 0.3) * 0.2 },
        },
        biomes = {
            { name = "mountains", where = height:above(2300) },
            { name = "forest", where = woods:above(0.8) },
            { name = "plains", where = height:above(SEA) },
            { name = "ocean" },
        },
        tint = blend.tint(1.1 + swathes * 0.5, 1.04, 0.95, {
            { high, 0.95, 0.94, 1.15 },
            { blend.ramp(altitude, 1800, 2300), 1.4, 0.98, 1.1 },
        }),
    }
end

karst.terrain { name = "heightmap", build = build }
karst.terrain { name = "smooth_heightmap", build = require "terrains.smoothed" (build) }
