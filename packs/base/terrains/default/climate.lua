-- What grows where, what colour it is, and what each place is called.

local blend = require "terrains.blend"
local ramp = blend.ramp

local function colour_grass(land)
    local tint = blend.tint(1.12 + land.groves * 0.3, 1.04, 0.95, {
        { land.forest, 0.92, 0.98, 0.9 },
        { land.autumn, 1.95, 0.98, 0.62 },
        { ramp(land.heat - land.damp * 0.3, 0.05, 0.2), 1.48, 1.05, 1 },
        { land.cold:max(land.alpine * 0.7), 0.92, 0.9, 1.3 },
        { land.swamp, 0.92, 0.74, 0.72 },
        { land.karst, 0.95, 0.98, 0.85 },
    })
    -- Rivers keep their banks green.
    tint.red = tint.red - land.valley * land.arid * 0.6
    return tint
end

return function(land)
    -- It is colder higher up.
    land.altitude = land.height + land.patches * 26 + land.coasts * 300 + land.hills * 80
    land.cold = ramp(land.heat, -0.08, -0.17)
    land.frost = land.heat + land.patches * 0.025 + 0.27 -- negative where snow lies
    land.frozen = land.frost + land.patches * 0.03 + ramp(land.height, -4, -30) * 0.09

    local open = (1 - land.arid) * (1 - land.swamp) * (1 - land.karst)
    local wooded = ramp(land.damp + land.groves * 0.3 - blend.near_origin(110) * 0.6, 0.02, 0.1)
    local low = ramp(land.mountains + land.hills * 120, 190, 70)
    local glades = ramp(land.hills, -0.3, -0.16)
    land.forest = wooded * open * (1 - land.cold) * low
    land.woods = land.forest * glades
    -- Not from `forest`, or the clearing at the spawn would be a green disc in a golden wood.
    land.autumn = ramp(land.damp + land.groves * 0.3, 0.02, 0.1) * open * (1 - land.cold) * low
        * ramp(land.provinces - land.groves * 0.5, -0.2, -0.34)
    land.savanna = ramp(land.heat, 0.09, 0.15) * open * (1 - wooded) * low
    land.taiga = land.cold * ramp(land.groves, 0.3, 0.12)
        * land.frost:spline { { -0.07, 0.015 }, { 0, 1 } }
    land.conifers = land.taiga:max((1 - low) * ramp(land.groves + land.damp, -0.15, 0.05))
        * ramp(land.altitude, 480, 330) * glades
    land.meadow = open * (1 - land.forest) * (1 - land.cold)

    land.tint = colour_grass(land)

    -- Each is named only well inside its border, so that `locate` leads to a fair sample of it.
    land.biomes = {
        { name = "ocean", where = land.height:below(-16):max(land.shelf:below(-0.2)) },
        { name = "river", where = land.height:below(-2):max(land.valley:above(0.8)) },
        { name = "lake", where = land.height:below(-6):max(land.shelf:above(-0.02)) },
        { name = "mountains", where = land.mountains:above(350) },
        { name = "karst", where = land.karst:above(0.9):max(land.towers:above(20)) },
        { name = "swamp", where = land.swamp:above(0.97):max(land.height:above(-2)) },
        { name = "shore", where = land.height:below(1.5) },
        { name = "badlands", where = land.badlands:above(0.9) },
        { name = "desert", where = land.desert:above(0.9) },
        { name = "tundra", where = land.frost:below(-0.08) },
        { name = "taiga", where = land.taiga:above(0.8) },
        { name = "forest", where = land.forest:above(0.8) },
        { name = "savanna", where = land.savanna:above(0.8) },
        { name = "plains", where = land.meadow:above(0.8) },
    }
end
