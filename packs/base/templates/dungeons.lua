-- A pillared vault with two cells off it, and passages that may meet a cave.

local carve = require "templates.carve"
local STONES = { "mossy_cobblestone", "cracked_stone_bricks", "mossy_stone_bricks" }

local function room(dungeon, random, x, z, half_x, half_z, height)
    dungeon:fill(x - half_x, -1, z - half_z, x + half_x, height, z + half_z, "stone_bricks")
    for _ = 1, half_x * half_z * 4 do
        local along_x, along_z = x + random(-half_x, half_x), z + random(-half_z, half_z)
        local stone = carve.pick(random, STONES)
        dungeon:fill(along_x, -1, along_z, along_x, random(-1, 2), along_z, stone)
    end
    half_x, half_z = half_x - 1, half_z - 1
    dungeon:fill(x - half_x, 0, z - half_z, x + half_x, height - 1, z + half_z, "air")
end

return carve.variants(2, 1, function(dungeon, random, number)
    local half = 4 + number
    room(dungeon, random, 0, 0, 5, half, 5)
    for side = -1, 1, 2 do
        room(dungeon, random, side * 8, 0, 3, 3, 3)
        dungeon:fill(side * 5, 0, -1, side * 5, 2, 1, "iron_bars[north=true,south=true]")
        dungeon:fill(side * 5, 0, 0, side * 5, 1, 0, "air")
        dungeon:set(side * 10, 0, 1, side < 0 and "chest[facing=east]" or "barrel[facing=up]")
        for z = -2, 2, 4 do
            dungeon:fill(side * 2, 0, z, side * 2, 4, z, "chiseled_stone_bricks")
        end
    end
    dungeon:fill(0, 0, -15, 1, 2, 15, "air")
    dungeon:set(0, 4, 0, "chain"):set(0, 3, 0, "lantern[hanging=true]")
    dungeon:set(-3, 0, 1 - half, "chest[facing=south]"):set(4, 0, half - 1, "cauldron")
    dungeon:fill(3, 0, 1 - half, 4, 1, 1 - half, "bookshelf")
end)
