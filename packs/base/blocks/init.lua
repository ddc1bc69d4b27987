-- The inventory shows groups in the order that they are first named.
for _, title in ipairs {
    "Ground", "Stone", "Wood", "Colours", "Plants", "Lights", "Furniture", "Redstone", "Fluids",
} do
    karst.group { title = title }
end

-- Water comes first, since other blocks stand in it.
for _, part in ipairs {
    { "fluids", "Fluids" }, { "stones", "Stone" }, { "woods", "Wood" }, { "colours", "Colours" },
    { "lights", "Lights" }, { "ground", "Ground" }, { "plants", "Plants" },
    { "furniture", "Furniture" }, { "workshop", "Furniture" }, { "redstone", "Redstone" },
} do
    karst.group { title = part[2] }
    require("blocks." .. part[1])
end
