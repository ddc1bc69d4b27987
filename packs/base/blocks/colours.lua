local block = karst.block

-- Glass. Dims are the light lost in the sky, red, green and blue channels.

block { name = "glass", pass = "blended" }
for _, stain in ipairs {
    { "white", 1 },
    { "red", { 1, 1, 9, 9 } },
    { "orange", { 1, 1, 4, 10 } },
    { "yellow", { 1, 1, 1, 9 } },
    { "green", { 1, 8, 1, 8 } },
    { "cyan", { 1, 9, 1, 1 } },
    { "blue", { 1, 9, 6, 1 } },
    { "purple", { 1, 3, 9, 1 } },
} do
    block { name = stain[1] .. "_stained_glass", pass = "blended", dims = stain[2] }
end
