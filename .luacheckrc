std = "lua54"
read_globals = { "karst" }
max_line_length = 100
