local block = karst.block

block { name = "oak_planks" }
block { name = "oak_log", texture = { up = "oak_log_top", down = "oak_log_top" } }
block { name = "oak_leaves", pass = "cutout", dims = 2 }
