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
block { name = "oak_planks" }
block { name = "oak_log", texture = { up = "oak_log_top", down = "oak_log_top" } }
block { name = "oak_leaves", pass = "cutout", dims = 2 }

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

-- Lights

block { name = "glowstone", glow = { 15, 14, 11 } }
for _, lamp in ipairs {
    { "white", { 15, 15, 15 } },
    { "red", { 15, 4, 3 } },
    { "orange", { 15, 10, 3 } },
    { "yellow", { 15, 14, 4 } },
    { "green", { 4, 15, 5 } },
    { "cyan", { 3, 14, 15 } },
    { "blue", { 3, 6, 15 } },
    { "purple", { 12, 4, 15 } },
} do
    block { name = lamp[1] .. "_lamp", glow = lamp[2] }
end

local function torch(def)
    def.texture = { all = "torch", up = "torch_top" }
    def.passable = true
    def.glow = { 14, 12, 9 }
    block(def)
end

local torch_boxes = {
    { from = { 7, 0, 7 }, to = { 9, 8, 9 } },
    { from = { 6.5, 8, 6.5 }, to = { 9.5, 12, 9.5 } },
}
local turns = { north = 0, east = 90, south = 180, west = 270 }
local behind = { north = "south", east = "west", south = "north", west = "east" }

torch {
    name = "wall_torch",
    states = { facing = { "north", "south", "west", "east" } },
    support = function(state) return behind[state.facing] end,
    model = function(state)
        return { boxes = torch_boxes, tilt = 20, move = { 0, 3, 7 }, turn = turns[state.facing] }
    end,
}
torch {
    name = "torch",
    support = "down",
    model = { boxes = torch_boxes },
    placed_as = "wall_torch",
}

-- Fluids

local function fluid(def)
    def.fluid = def.name
    def.states = { level = { 0, 1, 2, 3, 4, 5, 6, 7, 8 } }
    def.level = function(state) return state.level end
    def.passable = true
    block(def)
end

fluid { name = "water", pass = "blended", dims = { 1, 3, 2, 1 } }
fluid { name = "lava", glow = { 15, 10, 5 }, dims = 15 }
