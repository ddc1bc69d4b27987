-- Grass and flowers. Each costs quads, so they grow in drifts and leave most of the ground clear.

local ramp = require("terrains.blend").ramp
local TURF, LITTER = { "grass_block" }, { "grass_block", "podzol" }

return function(land)
    local lush, sparse = ramp(land.patches, 0.08, 0.3), ramp(land.patches, -0.2, -0.34)
    local blooms = sparse * (land.meadow + land.karst)
    local warm_hued = blooms * ramp(land.hills, 0, 0.1)
    local cool_hued = blooms * ramp(land.hills, 0, -0.1)
    local sea = land.sea_level
    return {
        { block = "poppy", on = TURF, chance = warm_hued * 0.22 },
        { block = "dandelion", on = TURF, chance = warm_hued * 0.1 + 0.0015 },
        { block = "cornflower", on = TURF, chance = cool_hued * 0.14 },
        { block = "oxeye_daisy", on = TURF, chance = cool_hued * 0.16 + 0.001 },
        { block = "pink_tulip", on = TURF, chance = sparse * land.forest * 0.1 },
        { block = "blue_orchid", on = TURF, chance = lush * land.swamp * 0.05 },
        { block = "fern", on = LITTER, chance = lush * land.cold:max(land.karst) * 0.12 },
        { block = "brown_mushroom", on = { "podzol" }, chance = 0.008 },
        { block = "red_mushroom", on = { "podzol" }, chance = 0.004 },
        { block = "grass", on = TURF, chance = lush * 0.2 + 0.008 },
        { block = "dead_bush", on = { "sand", "red_sand" }, chance = land.arid * 0.004 },
        {
            block = "lily_pad", on = { "water" }, min_y = sea, below_y = sea + 1,
            chance = land.swamp * ramp(land.height, -4, -2) * 0.05,
        },
    }
end
