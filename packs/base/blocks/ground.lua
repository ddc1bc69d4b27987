-- Soils, snow, ice, ores and what is made of them.
local common = require "blocks.common"
local block, box = karst.block, common.box

local function turf(name, side, top)
    block {
        name = name,
        sound = function(state) return state.snowy and "snow" or "grass" end,
        states = { snowy = common.off_on },
        texture = function(state)
            if state.snowy then
                return { all = "grass_block_snow", up = "snow_block", down = "dirt" }
            end
            return { all = side, up = top, down = "dirt" }
        end,
    }
end

turf("grass_block", { name = "grass_block_side", biome_tint = true },
    { name = "grass_block_top", biome_tint = true })
turf("podzol", "podzol_side", "podzol_top")

for _, soil in ipairs {
    { "dirt", "soil" }, { "coarse_dirt", "gravel" }, { "mud", "mud" }, { "clay", "soil" },
    { "moss_block", "grass" }, { "snow_block", "snow" }, { "packed_ice", "glass" },
} do
    block { name = soil[1], sound = soil[2] }
end
for _, name in ipairs { "coal_ore", "iron_ore", "copper_ore", "gold_ore", "diamond_ore" } do
    block { name = name }
end
for _, name in ipairs { "sand", "red_sand", "gravel" } do
    block { name = name, sound = name == "gravel" and "gravel" or "sand", falls = true }
end

block {
    name = "farmland",
    sound = "soil",
    states = { moisture = common.range(0, 7) },
    texture = function(state)
        local soil = state.moisture == 7 and common.stand_in("farmland_moist", "farmland", 0x988c90)
            or common.stand_in("farmland", "farmland", 0xe8e0dc)
        return { all = "dirt", up = soil }
    end,
}

block { name = "ice", sound = "glass", pass = "blended", dims = { 1, 2, 1, 1 } }

local function is_dusting(state) return state.layers == 1 end

block {
    name = "snow",
    sound = "snow",
    states = { layers = common.range(1, 8) },
    texture = "snow_block",
    support = "down",
    passable = is_dusting,
    replaceable = is_dusting,
    model = function(state)
        local depth = 2 * state.layers
        return {
            boxes = { box(0, 0, 0, 16, depth, 16, { omit = { "down" } }) },
            collision = depth > 2 and { box(0, 0, 0, 16, depth - 2, 16) } or nil,
        }
    end,
}

-- The underworld

block { name = "netherrack" }
block { name = "soul_sand", sound = "sand" }
block { name = "nether_wart_block", sound = "mud" }
block {
    name = "basalt",
    form = "axis",
    states = { axis = common.axes },
    texture = common.pillar("basalt_side", "basalt_top"),
}
block {
    name = "crimson_nylium",
    texture = { all = "crimson_nylium_side", up = "crimson_nylium", down = "netherrack" },
}
block { name = "magma_block", texture = "magma", glow = { 6, 3, 1 } }
block { name = "shroomlight", sound = "mud", glow = { 15, 12, 8 } }

for _, ingot in ipairs {
    { "iron_block", 0xe4e6ec }, { "gold_block", 0xffd84a }, { "copper_block", 0xe08858 },
    { "diamond_block", 0x74f0e4 }, { "emerald_block", 0x48d878 },
    { "lapis_block", 0x3458b8, sound = "stone" }, { "coal_block", 0x28282c, sound = "stone" },
} do
    local texture = common.stand_in(ingot[1], "polished_diorite", ingot[2])
    block { name = ingot[1], sound = ingot.sound or "metal", texture = texture }
end
