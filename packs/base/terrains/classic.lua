-- Hills and lakes from y = 128 up, over an underground that one noise leaves half hollow.

local land = karst.noise2 { wavelength = 256, octaves = 5, salt = 1 }
local height = land:spline { { -0.45, 129 }, { -0.1, 139 }, { 0.1, 147 }, { 0.5, 186 } }

karst.terrain {
    name = "classic",
    density = karst.y - height,
    ground = "stone",
    sea = "water",
    sea_level = 139,
    rules = {
        { block = "dirt", min_y = 129, max_depth = 4, wet = true },
        { block = "grass_block", min_y = 129, max_depth = 1 },
        { block = "dirt", min_y = 129, max_depth = 4 },
    },
    carvers = {
        { where = karst.noise3 { wavelength = 32, salt = 2 }, min_y = 1, below_y = 129 },
    },
    lava = "lava",
    lava_level = 25,
    bedrock = "bedrock",
    bedrock_level = 1,
}
