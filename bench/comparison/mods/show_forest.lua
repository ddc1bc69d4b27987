-- Puts forest.mts in an empty world, and holds the player's eye still above it.

local FILE = minetest.get_worldpath() .. "/forest.mts"
local HEIGHT, EYE_HEIGHT = 128, 1.5

local function angle(name)
    return math.rad(tonumber(minetest.settings:get(name)))
end

minetest.register_on_joinplayer(function(player)
    player:set_physics_override { gravity = 0 }
    player:set_properties { eye_height = EYE_HEIGHT }
    player:hud_set_flags { hotbar = false, wielditem = false, crosshair = false, healthbar = false }
    player:set_pos(minetest.setting_get_pos("forest_eye") - vector.new(0, EYE_HEIGHT, 0))
    player:set_look_horizontal(-angle("forest_yaw"))
    player:set_look_vertical(-angle("forest_pitch"))
end)

minetest.after(0, function()
    local side = tonumber(minetest.settings:get("forest_side"))
    local high = vector.new(side - 1, HEIGHT - 1, side - 1)
    minetest.emerge_area(vector.zero(), high, function(_, _, remaining)
        minetest.log("action", "BENCH chunk 1")
        if remaining == 0 then
            assert(minetest.place_schematic(vector.zero(), FILE))
        end
    end)
end)
