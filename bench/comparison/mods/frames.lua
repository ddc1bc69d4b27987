-- On the client: reports the count of frames and the time, twice a second.

local frames, reported = 0, 0

minetest.register_globalstep(function()
    frames = frames + 1
    local now = minetest.get_us_time() / 1e6
    if now >= reported + 0.5 then
        reported = now
        minetest.log("action", ("BENCH frames [%d, %f]"):format(frames, now))
    end
end)
