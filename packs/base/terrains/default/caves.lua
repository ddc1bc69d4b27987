-- A tunnel runs along the line where two noises are both near 0. Caverns are tunnels that swell, so
-- they always have a way in; only they reach down to the lava.

local y, noise2, noise3 = karst.y, karst.noise2, karst.noise3

return function(land, options)
    local a = noise3 {
        wavelength = { 92, 56, 92 }, octaves = 2, lacunarity = 4, gain = 0.14, salt = 8,
    }
    local b = noise3 { wavelength = { 76, 48, 76 }, salt = 9 }
    local swell = noise2 { wavelength = 56, salt = 10 }:spline { { -0.1, 0 }, { 0.3, 1 } }
    local narrow, wide = 0.005 * options.caves, 0.022 * options.caves
    local girth = y:spline { { 12, 0 }, { 24, narrow } }
        + swell * y:spline { { 5, 0 }, { 22, wide }, { 70, wide }, { 112, 0 } }

    -- They narrow to nothing under the surface, but for a few mouths on dry land.
    land.mouths = noise2 { wavelength = 90, salt = 6 }:spline { { 0.26, 0 }, { 0.4, 20 } }
    local ground = land.height - land.towers - land.mesas
    local roof = land.sea_level - 5 + ground:min(30)
        + land.mouths * ground:spline { { 3, 0 }, { 9, 1 } }
    land.caves = (a * a + b * b):below(girth:min((roof - y) * 0.0007))
end
