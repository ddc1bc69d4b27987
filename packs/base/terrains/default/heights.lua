-- The shape of the land, as it is seen on foot. Heights are in blocks above the sea.

local blend = require "terrains.blend"
local y, noise2, noise3 = karst.y, karst.noise2, karst.noise3
local mix, near_origin, ramp = blend.mix, blend.near_origin, blend.ramp

-- Coasts, plains and hills, and what deserts, swamps and limestone make of them.
local function roll_country(land)
    local relief = noise2 { wavelength = 640, octaves = 2, gain = 0.3, salt = 2 }
        + land.away * land.provinces:spline { { -0.2, -0.45 }, { 0.3, -0.05 } }
    local continent = land.coasts + land.shelf + land.arid * 0.12 + land.karst * 0.1
    local lowland = continent:spline {
        { -1.2, -70 }, { -0.5, -38 }, { -0.24, -14 }, { -0.13, 0 }, { -0.02, 6 }, { 0.4, 16 },
    }
    land.inland = continent:spline { { -0.3, 0 }, { -0.16, 0.2 }, { 0.06, 0.9 }, { 0.2, 1 } }

    local level = land.karst:max(land.swamp):max(land.arid * 0.8)
    local rolling = land.hills
        :spline { { -0.5, -0.25 }, { -0.1, -0.06 }, { 0.15, 0.2 }, { 0.5, 0.5 } }
        * relief:spline { { -0.36, 12 }, { -0.24, 18 }, { -0.04, 44 }, { 0.1, 46 } }
    land.fells = relief:spline { { -0.02, 0 }, { 0.1, 0.06 }, { 0.42, 0.9 }, { 0.6, 1 } }
        * land.inland * (1 - near_origin(320)) * (1 - level:max(land.arid))
    land.peaks = land.fells
        * land.ridges:spline { { -0.1, 10 }, { 0.4, 44 }, { 0.7, 92 }, { 1, 150 } }
    local upland = lowland + rolling * (1 - level:max(near_origin(130)) * 0.8) + land.peaks
    -- Hollows that only just reach the sea's level sink a little, into ponds.
    upland = upland + upland:spline { { -10, 0 }, { 0, -2.5 }, { 2, -1.4 }, { 5, 0 } }

    local dunes = noise2 { wavelength = { 70, 130 }, ridged = true, salt = 23 } + land.hills * 0.5
    upland = upland
        + dunes:spline { { 0, 0 }, { 0.6, 3 }, { 1.2, 12 } } * land.desert * land.inland
    upland = mix(upland, upland:min(2.8 + land.hills * 3), land.karst)
    return mix(upland, upland:min(land.patches * 4 + land.hills * 2), land.swamp)
end

-- A river follows one contour of its noise: not 0, which is all that noise is from far away. It
-- dwindles to a dry valley on high ground.
local function cut_rivers(land, upland)
    local course = noise2 { wavelength = 620, octaves = 4, gain = 0.42, salt = 7 }
    land.valley = (course - land.away * 0.09):abs()
        :spline { { 0.004, 1 }, { 0.02, 0.74 }, { 0.07, 0.2 }, { 0.15, 0 } }
        * land.fells:spline { { 0.1, 1 }, { 0.55, 0 } }
    return upland - land.valley * (upland + 4):max(0)
end

-- Towers of limestone stand on a level plain, and small crags of it break the turf elsewhere.
local function raise_limestone(land)
    local knobs = noise2 { wavelength = 44, salt = 11 }
    land.stacks = noise2 { wavelength = 96, salt = 24 } + knobs * 0.24 + land.patches * 0.085
        + land.karst * 0.9 - 0.94 - ramp(land.valley, 0.3, 1) * 0.3
    land.towers = land.stacks:spline {
        { 0.06, 0 }, { 0.13, 0.04 }, { 0.18, 0.16 }, { 0.27, 0.5 }, { 0.38, 0.8 }, { 0.52, 1.04 },
        { 0.8, 1.25 },
    } * (118 + land.groves * 110)

    land.cragginess = land.groves:spline { { -0.05, -0.6 }, { 0.35, -0.03 } } - land.fells
        - land.alpine - land.valley - near_origin(80) - land.karst - land.swamp - land.arid
    land.crags = (knobs + land.patches * 0.5 + land.cragginess)
        :spline { { 0.24, 0 }, { 0.27, 1.5 }, { 0.33, 9.5 }, { 0.42, 12 }, { 0.7, 15 } }
end

-- Scree, a cliff and a bench, three times over.
local function raise_mesas(land)
    land.buttes = land.groves + land.hills * 0.33 + land.patches * 0.06 - land.valley * 0.4
        + land.badlands * land.inland:spline { { 0, 0 }, { 0.5, 0.9 } } - 0.9
    land.mesas = land.buttes:spline {
        { -0.07, 0 }, { 0.01, 7 }, { 0.035, 26 }, { 0.11, 28 }, { 0.14, 32 }, { 0.165, 53 },
        { 0.29, 55 }, { 0.31, 58 }, { 0.335, 78 }, { 0.6, 80 },
    }
end

-- Positive in the passages that pierce some of the towers. They taper as the towers do, so that
-- they seldom leave a summit hanging.
local function arches(land)
    local across = noise2 { wavelength = 230, salt = 25 } * 13 + (1 - land.karst) * 30
    return (1 + land.patches * 0.3 - across * across) - (y - land.sea_level) / 44
end

return function(land, options)
    local natural = cut_rivers(land, roll_country(land))
    raise_limestone(land)
    raise_mesas(land)

    -- Rugged country is bluffs, which 3D noise raises and undercuts. That noise is costly, so its
    -- reach is exactly 0 everywhere else.
    local wildness = noise2 { wavelength = 760, salt = 27 } + land.groves * 0.2
        + options.gradient * 0.0012
    land.rugged = blend.ease(wildness, 0.36, 0.46) * ramp(land.inland, 0.1, 0.4)
        * ramp(land.karst + land.swamp + land.arid + land.valley + near_origin(260), 0.5, 0.1)
        * ramp(land.mountains + land.fells * 400, 200, 60)
    local reach = land.rugged * options.gradient
    local bulges = noise3 { wavelength = { 60, 66, 60 }, octaves = 2, gain = 0.3, salt = 26 }
        :spline { { -0.6, -0.3 }, { -0.03, -0.22 }, { 0.1, 0.3 }, { 0.6, 0.44 } }

    -- Players start on dry land, with a view.
    local knoll = near_origin(190) * (19 + land.hills * 6 - natural):max(0)
    -- Mountain sides would otherwise be even stairs.
    local ledges = land.patches
        :spline { { -0.4, -7 }, { -0.12, -5 }, { 0.02, 1 }, { 0.16, 2 }, { 0.4, 8 } }
    local plain = natural + knoll + land.mountains
    land.height = plain + land.crags + land.towers + land.mesas
        + ledges * land.alpine + land.rugged * 14

    local surface = land.sea_level + land.height + reach * bulges
    land.over_plain = y - (land.sea_level + 1 + plain)
    land.density = (y - surface):max(arches(land):min(land.over_plain))
end
