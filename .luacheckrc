std = "lua54"
read_globals = { "karst" }
max_line_length = 100
files["bench"] = { std = "luajit", read_globals = { "minetest", "vector", "VoxelArea" } }
