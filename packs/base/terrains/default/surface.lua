-- Which block the ground is made of, by biome, slope and height. The first rule that holds wins.

local y = karst.y

-- The strata of the badlands, upwards from the sea: each block, and the heights that it spans. A
-- distant cliff is all of the block that lies 8 deep, so the bright ones stop short of that.
local STRATA = {
    { "white_terracotta", depth = 7, 13, 15, 35, 37, 58, 60, 82, 85 },
    { "yellow_terracotta", depth = 7, 19, 20, 44, 47, 74, 76 },
    { "red_terracotta", 9, 12, 23, 26, 39, 41, 52, 55, 68, 72, 88, 92 },
    { "orange_terracotta", 0, 9, 15, 19, 27, 35, 47, 52, 60, 68, 76, 82 },
}

local function add_badlands(land, add)
    local inside = (land.badlands + land.patches * 0.5):above(0.5)
    local steepness = land.mesas:slope()
    add { block = "red_sand", max_depth = 1, where = inside:max(steepness:below(0.45)) }
    for _, stratum in ipairs(STRATA) do
        local points = {}
        for i = 2, #stratum do
            local edge, sign = land.sea_level + stratum[i], i % 2 == 0 and 1 or -1
            table.insert(points, { edge - 0.75, sign })
            table.insert(points, { edge - 0.25, -sign })
        end
        add {
            block = stratum[1], max_depth = stratum.depth, min_y = land.sea_level,
            where = inside:max(y:spline(points)),
        }
    end
    add { block = "terracotta", min_y = land.sea_level, where = inside }
end

local function add_limestone(land, add)
    local steepness = land.towers:slope() + land.patches * 9
    local cliffs = land.towers:above(3)
    add { block = "grass_block", max_depth = 1, where = cliffs:max(steepness:below(2)) }
    add { block = "moss_block", max_depth = 1, where = cliffs:max(land.over_plain) }
    add { block = "moss_block", max_depth = 9, where = cliffs:max(steepness:below(4.5)) }
    local stained = (land.patches + land.hills):below(-0.04)
    add { block = "andesite", min_y = land.sea_level, where = cliffs:max(stained) }
    add { block = "calcite", min_y = land.sea_level, where = cliffs }
    add { block = "grass_block", max_depth = 1, wet = false, where = land.crags:above(9.5) }
    add { block = "calcite", max_depth = 10, where = land.crags:above(0.6) }
end

local function add_heights(land, add)
    -- The steepest ground that each cover clings to, by altitude.
    local steepness = land.mountains:slope() + land.patches * 0.3
    local altitude = land.altitude + land.cold * 250
    local snow = altitude:spline { { 560, -1 }, { 680, 0.9 }, { 1000, 1.8 }, { 1500, 2.6 } }
    local turf = altitude:spline { { 100, 1.6 }, { 400, 1.25 }, { 560, 0.8 }, { 660, -1 } }
    local bare = (land.peaks + land.patches * 30 - land.rugged * 90):above(44)
        :min(steepness:above(turf):max(land.mountains:above(20)))
    local veined = land.hills:above(0.08 + land.patches * 0.4)
    add { block = "snow_block", max_depth = 8, where = steepness:below(snow) }
    add { block = "andesite", max_depth = 8, where = bare:max(veined) }
    add { block = "stone", max_depth = 4, where = bare }
    add { block = "stone", min_depth = 2, max_depth = 4, where = land.rugged:above(0.3) }
end

local function add_lowlands(land, add)
    local patches, height = land.patches, land.height
    local oasis = land.valley * height:spline { { 2, 1 }, { 5, 0 } }
    local desert = (land.arid + patches * 0.5 - oasis * 1.2):above(0.5)
    local swamp = (land.swamp + patches):above(0.5)
    local beach = height:below(1 + patches * 2.5 - land.karst * 1.5)
    add { block = "gravel", max_depth = 3, where = (height + patches * 26):below(-16) }
    add { block = "mud", max_depth = 3, wet = true, where = swamp }
    add { block = "grass_block", max_depth = 1, where = swamp }
    add { block = "snow_block", max_depth = 2, wet = false, where = land.frost:below(-0.012) }
    add { block = "grass_block[snowy=true]", max_depth = 1, wet = false, where = land.frost }
    add { block = "gravel", max_depth = 3, where = beach:max(land.cold:above(0.6 + patches)) }
    add { block = "sand", max_depth = 4, where = beach:min(desert) }
    add { block = "sandstone", max_depth = 12, where = desert }
    add { block = "podzol", max_depth = 1, where = (land.taiga * patches):above(0.1) }
    add { block = "grass_block", max_depth = 1, wet = false }
    add { block = "dirt", max_depth = 4, where = land.mouths:below(8) }
    add { block = "deepslate", below_y = 32, where = y:below(8 + land.hills * 60) }
end

return function(land)
    local rules = {}
    local function add(rule)
        table.insert(rules, rule)
    end
    add_badlands(land, add)
    add_limestone(land, add)
    add_heights(land, add)
    add_lowlands(land, add)
    return rules
end
