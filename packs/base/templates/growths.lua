-- What stands and hangs in the underworld.

local carve = require "templates.carve"

-- A spike that starts two blocks inside the rock. `direction` is 1 for up and -1 for down.
local function spikes(block, direction, length)
    local rock = { block = block, replaces = "open" }
    return carve.variants(4, length, function(spike, random)
        local reach = random(length // 2, length)
        for step = -2, reach do
            carve.disc(spike, 0, step * direction, 0, 2.4 * (reach - step) / reach, rock)
        end
    end)
end

return {
    stalactites = spikes("netherrack", -1, 18),
    spires = spikes("basalt", 1, 12),
    crystals = carve.variants(4, 3, function(cluster, random)
        carve.stack(cluster, 0, -2, 0, { 2.3, 2.3, 1.5 }, "obsidian")
        for _ = 1, 3 do
            local x, z = random(-1, 1), random(-1, 1)
            cluster:fill(x, 0, z, x, random(2, 6), z, "cyan_lamp")
        end
    end),
    glowstone = carve.variants(4, 1, function(cluster, random)
        local glow = { block = "glowstone", replaces = "open" }
        carve.stack(cluster, 0, -2, 0, { 1, 1.5, 2.3, 2.3 }, glow)
        for _ = 1, 4 do
            local x, z = random(-1, 1), random(-1, 1)
            cluster:fill(x, -random(3, 6), z, x, 0, z, glow)
        end
    end),
    fungi = carve.variants(5, 2, function(fungus, random, number)
        local cap, stem = { block = "nether_wart_block", replaces = "open" }, random(4, 9)
        local radius = number > 2 and 3.7 or 2.9
        carve.stack(fungus, 0, stem, 0, { radius, radius, radius - 0.8, 1.5 }, cap)
        carve.disc(fungus, 0, stem, 0, radius - 1.4, false)
        fungus:set(1, stem, 0, "shroomlight"):set(-1, stem + 2, 2, "shroomlight")
        fungus:fill(0, 0, 0, 0, stem, 0, "crimson_stem")
    end),
}
