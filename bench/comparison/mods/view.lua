-- Holds the player still in the air, and reports each piece of new land.

minetest.register_on_joinplayer(function(player)
    player:set_physics_override { gravity = 0 }
    player:set_pos(minetest.setting_get_pos("static_spawnpoint"))
    player:set_look_horizontal(0)
    player:set_look_vertical(0)
end)

minetest.register_on_generated(function()
    minetest.log("action", "BENCH chunk 1")
end)
