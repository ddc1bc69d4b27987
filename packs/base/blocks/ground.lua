-- Soils, snow, ice and ores.
local block = karst.block

for _, name in ipairs {
    "dirt", "coarse_dirt", "mud", "clay", "moss_block", "sand", "red_sand", "gravel", "snow_block",
    "packed_ice", "coal_ore", "iron_ore", "copper_ore", "gold_ore", "diamond_ore",
} do
    block { name = name }
end

local function turf(name, side, top)
    block {
        name = name,
        states = { snowy = { false, true } },
        texture = function(state)
            if state.snowy then
                return { all = "grass_block_snow", up = "snow_block", down = "dirt" }
            end
            return { all = side, up = top, down = "dirt" }
        end,
    }
end

turf("grass_block", "grass_block_side", "grass_block_top")
turf("podzol", "podzol_side", "podzol_top")

block { name = "ice", pass = "blended", dims = { 1, 2, 1, 1 } }
block {
    name = "snow",
    states = { layers = { 1, 2, 3, 4, 5, 6, 7, 8 } },
    texture = "snow_block",
    support = "down",
    model = function(state) return { boxes = { { to = { 16, 2 * state.layers, 16 } } } } end,
}

-- The underworld

block { name = "netherrack" }
block { name = "soul_sand" }
block { name = "nether_wart_block" }
block { name = "basalt", texture = { all = "basalt_side", up = "basalt_top", down = "basalt_top" } }
block {
    name = "crimson_nylium",
    texture = { all = "crimson_nylium_side", up = "crimson_nylium", down = "netherrack" },
}
block { name = "magma_block", texture = "magma", glow = { 6, 3, 1 } }
block { name = "shroomlight", glow = { 15, 12, 8 } }
