-- Generates the most wooded square near the origin, and saves it as forest.mts.

local SIDE = tonumber(minetest.settings:get("forest_side"))
local CHUNK, BOTTOM, TOP = 80, -16, 111 -- Minetest generates cubes, one of which starts at -32

local function is_wooded(x, z)
    local y = minetest.get_spawn_level(x, z)
    local biome = y and minetest.get_biome_data { x = x, y = y, z = z }.biome
    return biome and minetest.get_biome_name(biome):find("ous_forest$")
end

-- Samples crowd in the south-west corner, where the eye will be.
local function woodedness(west, south)
    local count, step = 0, SIDE / 64
    for x = 2, 7 do
        for z = 2, 7 do
            count = count + (is_wooded(west + x * x * step, south + z * z * step) and 1 or 0)
        end
    end
    return count
end

local function find_forest()
    local best, most = nil, -1
    for x = -8 * SIDE - 32, 8 * SIDE, 2 * CHUNK do
        for z = -8 * SIDE - 32, 8 * SIDE, 2 * CHUNK do
            local count = woodedness(x, z)
            if count > most then
                best, most = vector.new(x, BOTTOM, z), count
            end
        end
    end
    return best
end

-- Of the treetops in that corner.
local function highest_near(low)
    for y = TOP, BOTTOM, -1 do
        for x = low.x, low.x + CHUNK do
            for z = low.z, low.z + CHUNK do
                if minetest.get_node { x = x, y = y, z = z }.name ~= "air" then
                    return y - BOTTOM
                end
            end
        end
    end
end

minetest.after(0, function()
    local low = find_forest()
    local high = vector.new(low.x + SIDE - 1, TOP, low.z + SIDE - 1)
    minetest.emerge_area(low, high, function(_, _, remaining)
        if remaining == 0 then
            local file = minetest.get_worldpath() .. "/forest.mts"
            assert(minetest.create_schematic(low, high, nil, file))
            minetest.log("action", ("BENCH treetops %d"):format(highest_near(low)))
            minetest.request_shutdown()
        end
    end)
end)
