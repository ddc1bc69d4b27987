-- Great halls on pillars, over a sea of lava and under a solid roof.

local y, noise2, noise3 = karst.y, karst.noise2, karst.noise3
local LAVA, LID = 40, 224

local function shape(blend, patches)
    local halls = noise3 { wavelength = { 120, 64, 120 }, octaves = 3, gain = 0.42, salt = 1 }
    local shores = noise2 { wavelength = 210, octaves = 3, salt = 2 }
    local landing = blend.near_origin(90)

    -- Positive where it is open: most of all at mid height, and never at the floor or the roof.
    local floor = LAVA + blend.mix(shores * 60, 7, landing:min(0.7) / 0.7) + patches * 4
    local headroom = y
        :spline { { 40, 0.22 }, { 70, 0.2 }, { 115, 0.08 }, { 150, -0.15 }, { 190, -1.1 } }
    local space = halls + (headroom + landing * blend.ramp(y, 120, 70) * 1.2)

    -- Pillars flare where they meet the floor and the roof.
    local waist = y
        :spline { { 25, 0.27 }, { 50, 0.41 }, { 85, 0.48 }, { 120, 0.42 }, { 160, 0.24 } }
    local pillars = noise2 { wavelength = 64, salt = 3 } + patches * 0.1 - landing
    return (y - floor):min(waist - pillars):min(space):max(y - LID), pillars
end

local function build()
    local blend, growths = require "terrains.blend", require "templates.growths"
    local patches = noise2 { wavelength = 26, octaves = 2, salt = 4 }
    local regions = noise2 { wavelength = 380, octaves = 2, salt = 5 } + patches * 0.08
    local density, pillars = shape(blend, patches)
    local grove, waste = regions:above(0), regions:below(-0.12)
    local function hang(templates, spacing)
        return {
            templates = templates, seat = "ceiling", spacing = spacing, spacing_y = 48, min_y = 64,
            below_y = 190,
        }
    end
    local function stand(templates, spacing, chance)
        return {
            templates = templates, seat = "floor", spacing = spacing, spacing_y = 48, min_y = LAVA,
            below_y = 136, chance = chance,
        }
    end
    return {
        density = density,
        ground = "netherrack",
        sea = "lava",
        sea_level = LAVA,
        rules = {
            { block = "bedrock", min_y = LID - 4 },
            { block = "magma_block", max_depth = 2, below_y = LAVA + 1 },
            { block = "basalt", below_y = 176, where = pillars:above(0.36) },
            { block = "crimson_nylium", max_depth = 1, where = grove },
            { block = "soul_sand", max_depth = 3, where = waste },
        },
        bedrock = "bedrock",
        bedrock_level = 1,
        scatters = {
            hang(growths.stalactites, 19),
            hang(growths.glowstone, 36),
            stand(growths.spires, 17, blend.ramp(regions, 0, -0.15) * 0.7),
            stand(growths.crystals, 22, blend.ramp(regions, -0.1, -0.2) * 0.7),
            stand(growths.fungi, 16, blend.ramp(regions, 0, 0.1) * 0.7),
        },
        covers = {
            { block = "red_mushroom", on = { "crimson_nylium" }, chance = 0.015 },
            { block = "fire", on = { "netherrack" }, chance = 0.001 },
        },
        biomes = {
            { name = "crimson_forest", where = grove },
            { name = "ash_waste", where = waste },
            { name = "halls" },
        },
        air = { ambient = { 168, 150, 146 }, fog = { 84, 38, 30 } },
    }
end

karst.terrain { name = "underworld", build = build }
