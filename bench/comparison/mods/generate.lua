-- Times the generation of 640 x 240 x 640 blocks, then fills of 100^3 across the surface.

local CHUNK = 80 -- Minetest generates cubes this wide, one of which starts at -32
local chunks = vector.new(8, 3, 8)
local low = vector.new(-4, -1, -4) * CHUNK - vector.new(32, 32, 32)
local high = low + chunks * CHUNK - vector.new(1, 1, 1)

local function report(topic, value)
    minetest.log("action", ("BENCH %s %f"):format(topic, value))
end

-- By the fastest way that a mod has, with light.
local function time_fill(topic, node)
    local from, to = vector.new(0, -20, 0), vector.new(99, 79, 99)
    local content = minetest.get_content_id(node)
    local start = minetest.get_us_time()
    local map = minetest.get_voxel_manip(from, to)
    local least, most = map:get_emerged_area()
    local area, cells = VoxelArea:new { MinEdge = least, MaxEdge = most }, map:get_data()
    for z = from.z, to.z do
        for y = from.y, to.y do
            for index = area:index(from.x, y, z), area:index(to.x, y, z) do
                cells[index] = content
            end
        end
    end
    map:set_data(cells)
    map:write_to_map(true)
    report(topic, (minetest.get_us_time() - start) / 1000)
    assert(minetest.get_node(to).name == node)
end

local function time_fills()
    for _ = 1, 5 do
        time_fill("stone_ms", "default:stone")
        time_fill("air_ms", "air")
    end
    minetest.request_shutdown()
end

local generated = 0
minetest.register_on_generated(function() generated = generated + 1 end)

minetest.after(0, function()
    local start = minetest.get_us_time()
    minetest.emerge_area(low, high, function(_, _, remaining)
        if remaining == 0 then
            assert(generated == chunks.x * chunks.y * chunks.z)
            report("mblocks_s", generated * CHUNK ^ 3 / (minetest.get_us_time() - start))
            minetest.after(0.5, time_fills)
        end
    end)
end)
