-- A roofless chapel, a colonnade and a ring of standing stones, each in two kinds of stone.

local carve = require "templates.carve"

-- Takes the stones to build with, and gives a function that raises a weathered pile of them.
local function mason(ruin, random, stones)
    return function(x, z, from, to)
        for y = from, to do
            ruin:set(x, y, z, carve.pick(random, stones))
        end
    end
end

local function chapel(ruin, random, pile, stone)
    ruin:fill(-4, -1, -6, 4, -1, 6, stone.floor):fill(-3, 0, -5, 3, 2, 5, "air")
    for x = -4, 4 do
        pile(x, -6, 0, 10 - math.abs(x) - random(0, 1))
        pile(x, 6, 0, math.abs(x) - 2 - random(0, 1))
    end
    for z = -5, 5 do
        for x = -4, 4, 8 do
            pile(x, z, 0, (z % 3 == 0 and 4 or 2) - z // 2 + random(-1, 0))
        end
    end
    ruin:fill(-1, 3, -6, 1, 6, -6, false):set(0, 7, -6, false)
    ruin:fill(-4, 2, -4, 4, 3, -4, false)
    ruin:fill(-1, 0, -4, 1, 0, -4, stone.carved):set(3, 0, -5, "chest[facing=south]")
end

local function colonnade(ruin, random, pile, stone)
    ruin:fill(-5, -1, -7, 5, -1, 7, stone.floor):fill(-4, 0, -6, 4, 0, 6, stone.step)
    ruin:fill(-4, 1, -6, 4, 3, 6, "air")
    for z = -5, 4, 3 do
        for x = -3, 3, 6 do
            ruin:set(x, 1, z, stone.carved)
            pile(x, z, 2, z < 0 and 6 or random(1, 5))
        end
    end
    ruin:fill(-3, 7, -5, -3, 7, -1, stone.step):fill(3, 7, -5, 3, 7, -2, stone.step)
    for tier = 0, 2 do
        ruin:fill(tier * 1.5 - 4, 7 + tier, -5, 4 - tier * 1.5, 7 + tier, -5, stone.step)
    end
    ruin:set(0, 1, -4, "chest[facing=south]")
end

local function henge(ruin, random, pile, stone)
    for side = -6, 6, 12 do
        for along = -2, 1, 3 do
            pile(side, along, -1, 3)
            pile(along, side, -1, side < 0 and 3 or random(0, 2))
        end
        ruin:fill(side, 4, -2, side, 4, 1, stone.step)
        pile(side * 2 // 3, 4, -1, random(1, 2))
        pile(side * 2 // 3, -5, -1, random(1, 3))
    end
    ruin:fill(-2, 4, -6, 1, 4, -6, stone.step)
    ruin:fill(-1, -1, -1, 1, -1, 1, stone.floor):set(0, 0, 0, stone.carved)
end

local function ruins(seed, stone)
    local plans = { chapel, colonnade, henge }
    return carve.variants(#plans, seed, function(ruin, random, number)
        plans[number](ruin, random, mason(ruin, random, stone), stone)
    end, 8)
end

return {
    mossy = ruins(1, {
        "stone_bricks", "mossy_stone_bricks", "mossy_stone_bricks", "cracked_stone_bricks",
        floor = "mossy_cobblestone", step = "stone_bricks", carved = "chiseled_stone_bricks",
    }),
    sandy = ruins(2, {
        "cut_sandstone", "cut_sandstone", "sandstone",
        floor = "sandstone", step = "smooth_sandstone", carved = "chiseled_sandstone",
    }),
}
