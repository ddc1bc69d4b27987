local block = karst.block

-- Rock

for _, name in ipairs { "stone", "andesite", "granite", "calcite", "deepslate", "obsidian" } do
    block { name = name }
end
block { name = "bedrock", unbreakable = true }

-- Building

for _, name in ipairs { "cobblestone", "mossy_cobblestone", "stone_bricks", "bricks" } do
    block { name = name }
end
block { name = "sandstone" }
