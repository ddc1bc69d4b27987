local carve = require "templates.carve"
local rocks = {}

-- Each is a short wander, which stays within two blocks of its site.
function rocks.veins(ore, size)
    local block = { block = ore, replaces = "ground" }
    return carve.variants(3, size, function(vein, random)
        local at = { 0, 0, 0 }
        for _ = 1, size * 3 // 2 do
            vein:set(at[1], at[2], at[3], block)
            local axis = random(1, 3)
            at[axis] = math.max(-2, math.min(2, at[axis] + random(0, 1) * 2 - 1))
        end
    end)
end

rocks.boulders = carve.variants(5, 1, function(boulder, random, number)
    local layers = number > 3 and { 2.3, 2.3, 2.3, 1.5 } or { 1.5, 1.5, 1 }
    carve.stack(boulder, 0, -1, 0, layers, number % 2 == 0 and "andesite" or "mossy_cobblestone")
    local spur = { 1.5, 1.5, number > 2 and 1 or 0 }
    carve.stack(boulder, random(1, 2), -1, random(0, 1), spur, "stone")
end, 3)

return rocks
