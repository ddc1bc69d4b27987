karst.terrain { name = "void" }
