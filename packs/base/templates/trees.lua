-- Crowns are solid and rounded: ragged ones cost several times the quads.

local carve = require "templates.carve"
local disc, line, stack, variants = carve.disc, carve.line, carve.stack, carve.variants
local trees = {}

local function wood(family)
    return family .. "_log", { block = family .. "_leaves", replaces = "open" }
end

local CROWNS = {
    { 2.3, 2.3, 1.5, 1 },
    { 2.3, 3.2, 3.2, 2.3, 1.5 },
    { 2.9, 3.7, 3.7, 2.9, 1.5 },
}

trees.oaks = variants(8, 1, function(tree, random, number)
    local log, leaves = wood "oak"
    local size = number <= 2 and 1 or number <= 6 and 2 or 3
    local bare = random(2, 3) + size
    stack(tree, 0, bare, 0, CROWNS[size], leaves)
    if number >= 5 then
        local x, y, z = random(3, 4), bare - random(0, 1), random(-2, 2)
        stack(tree, x, y, z, { 2.3, 2.3, 1.5 }, leaves)
        line(tree, 0, y - 2, 0, x, y, z, "oak_wood")
    end
    if size == 3 then
        stack(tree, -2, bare + 3, random(-2, 2), { 2.3, 2.3, 2.3, 1.5 }, leaves)
    end
    tree:fill(0, 0, 0, 0, bare + 1, 0, log)
end)

trees.birches = variants(5, 2, function(tree, random, number)
    local log, leaves = wood "birch"
    local bare = random(3, 6)
    local crown = { 1.5, 2.3, 2.3, 1.5, 1.5, 1 }
    for _ = 1, number % 3 do
        table.insert(crown, 2, 2.3)
    end
    stack(tree, 0, bare, 0, crown, leaves)
    tree:fill(0, 0, 0, 0, bare + 2, 0, log)
end)

trees.spruces = variants(6, 3, function(tree, random, number)
    local log, leaves = wood "spruce"
    local bare, tiers = random(2, 4), 2 + (number + 1) // 2
    local crown = {}
    for tier = tiers, 1, -1 do
        table.insert(crown, ({ 1, 1.5, 2.3, 2.9, 3.2 })[tier])
        table.insert(crown, ({ 0, 1, 1.5, 2.3, 2.3 })[tier])
        if tier > 1 and number % 2 == 0 then
            table.insert(crown, ({ 0, 1, 1, 1.5, 1.5 })[tier])
        end
    end
    table.insert(crown, 0)
    stack(tree, 0, bare, 0, crown, leaves)
    tree:fill(0, 0, 0, 0, bare, 0, log)
end)

trees.dark_oaks = variants(4, 4, function(tree, random)
    local log, leaves = wood "dark_oak"
    local bare = random(5, 8)
    stack(tree, 0, bare, 0, { 4.5, 5.4, 4.5, 2.9 }, leaves)
    stack(tree, random(2, 3), bare + 1, random(1, 3), { 3.7, 3.7, 3.7, 2.3 }, leaves)
    tree:fill(0, -1, 0, 1, bare, 1, log)
    tree:fill(-1, -1, 0, -1, random(0, 1), 0, log)
    line(tree, 1, bare - 3, 1, 3, bare, 3, log)
end, 2)

trees.acacias = variants(4, 5, function(tree, random)
    local log, leaves = wood "acacia"
    local fork = random(2, 3)
    for _, side in ipairs { 1, -1 } do
        local x, y, z = side * random(2, 3), fork + 4 + side * random(1, 2) // 2, random(-2, 2)
        stack(tree, x, y + 1, z, side > 0 and { 3.7, 2.3 } or { 2.9, 1.5 }, leaves)
        line(tree, 0, fork, 0, x, y, z, "acacia_wood")
    end
    tree:fill(0, 0, 0, 0, fork, 0, log)
end)

trees.swamp_oaks = variants(4, 6, function(tree, random)
    local log, leaves = wood "oak"
    local bare = random(4, 6)
    stack(tree, 0, bare, 0, { 4.5, 3.7, 2.3 }, leaves)
    for _, strand in ipairs { { 4, 1 }, { -4, -1 }, { 2, -4 }, { -1, 4 }, { 3, 3 }, { -3, -3 } } do
        tree:fill(strand[1], bare - random(1, 3), strand[2], strand[1], bare, strand[2], leaves)
    end
    tree:fill(0, -1, 0, 0, bare, 0, log)
    tree:fill(1, -1, 0, 1, 0, 0, "oak_wood")
end, 2)

trees.jungle_trees = variants(4, 7, function(tree, random)
    local log, leaves = wood "jungle"
    local bare = random(7, 13)
    stack(tree, 0, bare, 0, { 3.7, 3.7, 2.3 }, leaves)
    local y = bare - random(3, 4)
    stack(tree, 3, y, 1, { 2.3, 1.5 }, leaves)
    line(tree, 0, y - 2, 0, 3, y, 1, "jungle_wood")
    tree:fill(0, 0, 0, 0, bare, 0, log)
end)

-- They reach below their site, to hug a slope.
trees.bushes = variants(3, 8, function(tree, _, number)
    local log, leaves = wood "jungle"
    local crowns = { { 1.5, 2.3, 2.3, 1.5 }, { 2.3, 2.9, 2.9, 2.3 }, { 1.5, 2.9, 2.9, 2.9, 1.5 } }
    stack(tree, 0, -1, 0, crowns[number], leaves)
    tree:set(0, 0, 0, log)
end)

trees.palms = variants(3, 9, function(tree, random)
    local log, leaves = wood "jungle"
    local top = random(6, 9)
    tree:fill(0, 0, 0, 0, top // 2, 0, log)
    tree:fill(1, top // 2, 0, 1, top, 0, log)
    disc(tree, 1, top + 1, 0, 1.5, leaves)
    tree:fill(-2, top + 1, 0, 4, top + 1, 0, leaves):fill(1, top + 1, -3, 1, top + 1, 3, leaves)
    for side = -1, 1, 2 do
        tree:set(1 + 4 * side, top, 0, leaves):set(1, top, 4 * side, leaves)
        tree:set(1 + 2 * side, top, 2, leaves):set(1 + 2 * side, top, -2, leaves)
    end
end)

trees.cacti = variants(3, 10, function(cactus, _, number)
    cactus:fill(0, 0, 0, 0, number, 0, "cactus")
end)

return trees
