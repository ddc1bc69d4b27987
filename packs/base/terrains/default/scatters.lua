-- Ores, trees, boulders and buildings. Later ones are placed over earlier ones.

local buildings = require "templates.buildings"
local dungeons = require "templates.dungeons"
local rocks = require "templates.rocks"
local ruins = require "templates.ruins"
local trees = require "templates.trees"
local blend = require "terrains.blend"
local ramp = blend.ramp

local SOIL = { "grass_block", "grass_block[snowy=true]", "snow_block", "podzol", "moss_block" }
local SAND = { "sand", "red_sand" }

local ORES = {
    { "coal_ore", size = 14, spacing = 22, min_y = 64, below_y = 256 },
    { "copper_ore", size = 10, spacing = 24, min_y = 56, below_y = 120 },
    { "iron_ore", size = 8, spacing = 20, min_y = 16, below_y = 160 },
    { "gold_ore", size = 7, spacing = 24, min_y = 8, below_y = 56 },
    { "diamond_ore", size = 5, spacing = 20, min_y = 4, below_y = 24 },
}

local function add_ores(add)
    for _, ore in ipairs(ORES) do
        add {
            templates = rocks.veins(ore[1], ore.size), seat = "buried", spacing = ore.spacing,
            spacing_y = ore.spacing, min_y = ore.min_y, below_y = ore.below_y,
        }
    end
end

local function add_plants(land, add)
    local function plant(templates, spacing, chance, soil)
        add {
            templates = templates, spacing = spacing, chance = chance, on = soil or SOIL,
            wet = false,
        }
    end
    local dark = ramp(land.damp, 0.16, 0.22) * (1 - land.autumn)
    local pale = ramp(land.groves, -0.08, -0.2):max(land.autumn) * (1 - dark)
    local lone = land.meadow * (1 - land.savanna) * ramp(land.altitude, 300, 200)
        * (ramp(land.hills, 0.15, 0.35) * 0.05 + 0.006)
    plant(trees.oaks, 9, land.woods * (1 - dark - pale) * 0.72 + lone)
    plant(trees.birches, 7, land.woods * (pale * 0.7 + 0.05))
    plant(trees.dark_oaks, 12, land.woods * dark * 0.7)
    plant(trees.spruces, 8, land.conifers * 0.8)
    plant(trees.acacias, 26, land.savanna * 0.4)
    plant(trees.swamp_oaks, 14, land.swamp * 0.6)
    local skirts = land.stacks:spline { { -0.1, 0 }, { 0.06, 0.8 }, { 0.14, 0.8 }, { 0.18, 0 } }
    plant(trees.jungle_trees, 12, skirts)
    plant(trees.bushes, 7, ramp(land.stacks, 0.1, 0.4) * 0.9)
    plant(trees.palms, 13, land.arid * ramp(land.valley, 0.3, 0.6) * 0.6)
    plant(trees.cacti, 15, land.arid * ramp(land.hills, -0.1, 0.2) * 0.45, SAND)
    local stony = land.cold * 0.3 + ramp(land.groves, 0.05, 0.3) * 0.2 + 0.02
    plant(rocks.boulders, 34, stony * (1 - land.alpine))
end

local function add_buildings(land, add)
    -- They keep clear of cliffs, water and the mouths of caves, and want level ground.
    local site = ramp(land.stacks, -0.05, -0.15) * ramp(land.cragginess, -0.2, -0.3)
        * ramp(land.buttes, -0.1, -0.16) * ramp(land.rugged + land.mouths + land.alpine, 0.02, 0)
        * ramp(land.height, 1.5, 2.5) * ramp(blend.squared_distance, 40 ^ 2, 50 ^ 2)
    local clearing = site * ramp(land.woods + land.conifers, 0.2, 0.05)
    local level = land.height:slope():below(0.14)
    -- They share their sites, and divide them by a noise, so that no two ever meet.
    local function build(name, templates, chance, soil, share)
        add {
            name = name, templates = templates, spacing = 110, salt = 1, chance = chance, on = soil,
            where = share and share:max(level) or level, wet = false,
        }
    end
    build("ruin", ruins.sandy, site * land.arid * 0.3, SAND)
    build("ruin", ruins.mossy, clearing * 0.7, SOIL, land.patches:below(-0.08))
    build("hut", buildings.huts, clearing * 0.7, SOIL, land.patches:abs():below(0.08))
    build("tower", buildings.towers, clearing * 0.5, SOIL, land.patches:above(0.08))
    add {
        name = "dungeon", templates = dungeons, seat = "buried", spacing = 150, min_y = 30,
        below_y = 100, where = karst.y:below(land.sea_level - 24 + land.height),
    }
end

return function(land)
    local scatters = {}
    local function add(scatter)
        table.insert(scatters, scatter)
    end
    add_ores(add)
    add_plants(land, add)
    add_buildings(land, add)
    return scatters
end
