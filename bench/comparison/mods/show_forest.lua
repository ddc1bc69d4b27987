-- Puts forest.mts in an empty world, and holds the player's eye still above it.

local FILE = minetest.get_worldpath() .. "/forest.mts"
local HEIGHT, EYE_HEIGHT = 128, 1.5

-- The server does not send far blocks that it once saw or saved as plain air. So the player waits
-- elsewhere, and nothing is saved.
local placed = false

local function angle(name)
    return math.rad(tonumber(minetest.settings:get(name)))
end

minetest.register_on_joinplayer(function(player)
    player:set_properties { eye_height = EYE_HEIGHT }
    player:hud_set_flags { hotbar = false, wielditem = false, crosshair = false, healthbar = false }
end)

-- Until the client has caught up, it may fall a little or turn the player back.
minetest.register_globalstep(function()
    local feet = minetest.setting_get_pos("forest_eye") - vector.new(0, EYE_HEIGHT, 0)
    for _, player in ipairs(minetest.get_connected_players()) do
        local down = -angle("forest_pitch")
        if placed and (player:get_pos():distance(feet) > 0.05
            or math.abs(player:get_look_vertical() - down) > 0.01) then
            player:set_pos(feet)
            player:set_look_horizontal(-angle("forest_yaw"))
            player:set_look_vertical(down)
        end
    end
end)

minetest.after(0, function()
    local side = tonumber(minetest.settings:get("forest_side"))
    local high = vector.new(side - 1, HEIGHT - 1, side - 1)
    minetest.emerge_area(vector.zero(), high, function(_, _, remaining)
        minetest.log("action", "BENCH chunk 1")
        if remaining == 0 then
            assert(minetest.place_schematic(vector.zero(), FILE))
            placed = true
        end
    end)
end)
