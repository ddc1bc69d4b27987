-- The wide world: where the oceans, the ranges and each kind of country lie.

local blend = require "terrains.blend"
local noise2, squared_distance = karst.noise2, blend.squared_distance
local ease, ramp = blend.ease, blend.ramp

local function raise_ranges(land, options)
    local oceans = noise2 { wavelength = 13000, octaves = 4, salt = 13 }
    local belts = noise2 { wavelength = 21000, octaves = 2, gain = 0.35, salt = 14 }
    local crests = noise2 { wavelength = 4200, octaves = 4, ridged = true, salt = 16 }

    -- They leave the land round the origin alone, and favour places that can be seen from there.
    local in_sight = squared_distance
        :spline { { 3000 ^ 2, 0 }, { 6000 ^ 2, 0.07 }, { 16000 ^ 2, 0 } }
    local shelf = oceans + in_sight * 0.6
    land.uplift = (belts:abs() - in_sight)
        :spline { { 0, 1 }, { 0.1, 0.85 }, { 0.2, 0.15 }, { 0.28, 0 } }
        * shelf:spline { { -0.2, 0 }, { -0.08, 0.3 }, { 0.06, 0.9 }, { 0.4, 1.15 } }
        * land.away * land.provinces:spline { { -0.5, 0.5 }, { 0.4, 1.1 } }
    land.mountains = land.uplift * options.mountain_height * (crests + land.ridges * 0.055)
        :spline { { 0, 0 }, { 0.3, 0.155 }, { 0.7, 0.58 }, { 1.05, 1 } }
    land.shelf = shelf:spline { { -0.4, -1 }, { -0.12, -0.25 }, { -0.03, 0.1 }, { 0.1, 0.22 } }
        * land.away
end

return function(land, options)
    land.away = squared_distance:spline { { 1100 ^ 2, 0 }, { 2000 ^ 2, 0.12 }, { 5000 ^ 2, 1 } }

    -- Noises of every size, which many features share.
    land.provinces = noise2 { wavelength = 3600, octaves = 2, gain = 0.4, salt = 15 }
    land.coasts = noise2 { wavelength = 800, octaves = 5, salt = 1 }
    land.ridges = noise2 { wavelength = 300, octaves = 6, gain = 0.48, ridged = true, salt = 4 }
    land.groves = noise2 { wavelength = 280, octaves = 2, salt = 12 }
    land.hills = noise2 { wavelength = 120, octaves = 4, gain = 0.38, salt = 3 }
    land.patches = noise2 { wavelength = 30, octaves = 3, gain = 0.6, salt = 5 }
    raise_ranges(land, options)

    -- Limestone country is rare, but for a ring that is a short walk from the origin.
    local limestone = noise2 { wavelength = 2100, salt = 20 } + land.coasts * 0.12
        + squared_distance:spline {
            { 250 ^ 2, -0.7 }, { 450 ^ 2, 0 }, { 800 ^ 2, 0.14 }, { 1900 ^ 2, 0.14 },
            { 3200 ^ 2, 0 },
        } + land.shelf:min(0) * 0.5 - land.uplift * 0.6
    land.karst = ease(limestone, 0.27, 0.37)

    -- That country and the origin are mild.
    local extremes = ramp(limestone, 0.36, 0.12) * (1 - blend.near_origin(700))
    local fray = land.hills * 0.04 + land.groves * 0.05
    land.heat = noise2 { wavelength = 3400, octaves = 2, gain = 0.4, salt = 21 } * extremes + fray
    land.damp = noise2 { wavelength = 1500, octaves = 2, salt = 22 } - fray
    land.alpine = ramp(land.mountains, 100, 600)

    local lowland = ramp(land.mountains, 260, 60)
    local arid = ease(land.heat - land.damp:max(0) * 0.6, 0.17, 0.25) * lowland
    land.badlands = arid * ramp(land.provinces + fray, 0.02, 0.1)
    land.desert = arid - land.badlands
    land.arid = arid
    land.swamp = ease(land.damp, 0.19, 0.31) * ramp(land.heat, -0.14, -0.06) * extremes
        * ramp(land.mountains, 40, 5) * (1 - arid)
end
