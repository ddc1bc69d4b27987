-- The sixteen colours: a tint for cloth, one for concrete and one for terracotta, and the light
-- that stained glass takes from the sky, red, green and blue channels.
local dyes = {}

for _, row in ipairs {
    { "white", 0xfbf9f2, 0xeae9e4, 0xe0c3b0, 1 },
    { "light_gray", 0xb0aea8, 0x9a9891, 0x987c70, 2 },
    { "gray", 0x5d6168, 0x4c5057, 0x4f3e38, 3 },
    { "black", 0x292830, 0x1d1d24, 0x33251f, 5 },
    { "brown", 0x8a5b39, 0x724a2d, 0x62432f, { 2, 2, 4, 8 } },
    { "red", 0xc5372f, 0xaa2f2b, 0xa44c39, { 1, 1, 9, 9 } },
    { "orange", 0xf78a27, 0xec7519, 0xba6632, { 1, 1, 4, 10 } },
    { "yellow", 0xfdd63f, 0xf8c22b, 0xd09c3a, { 1, 1, 1, 9 } },
    { "lime", 0x8ccc38, 0x76b92c, 0x7c8a44, { 1, 4, 1, 9 } },
    { "green", 0x578530, 0x4b712c, 0x586237, { 1, 8, 1, 8 } },
    { "cyan", 0x21a1a8, 0x1c8a96, 0x5f6c6e, { 1, 9, 1, 1 } },
    { "light_blue", 0x5bbdea, 0x3ea0d8, 0x817f9e, { 1, 5, 2, 1 } },
    { "blue", 0x3d52b8, 0x3441a2, 0x564c72, { 1, 9, 6, 1 } },
    { "purple", 0x8c3fc0, 0x7533a8, 0x835268, { 1, 3, 9, 1 } },
    { "magenta", 0xd156c0, 0xb940aa, 0xa8657d, { 1, 1, 8, 1 } },
    { "pink", 0xf9a0bb, 0xe67fa2, 0xb96360, { 1, 1, 4, 2 } },
} do
    dyes[#dyes + 1] = {
        name = row[1], cloth = row[2], concrete = row[3], terracotta = row[4], dims = row[5],
    }
end

return dyes
