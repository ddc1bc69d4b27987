local common = require "blocks.common"
local block = common.sounding "glass"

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
    def.sound = "wood"
    def.passable = true
    def.glow = { 14, 12, 9 }
    block(def)
end

local torch_boxes = {
    { from = { 7, 0, 7 }, to = { 9, 8, 9 } },
    { from = { 6.5, 8, 6.5 }, to = { 9.5, 12, 9.5 } },
}

torch {
    name = "wall_torch",
    states = { facing = common.compass },
    support = function(state) return common.opposite[state.facing] end,
    model = function(state)
        local turn = common.turns[state.facing]
        return { boxes = torch_boxes, tilt = 20, move = { 0, 3, 7 }, turn = turn }
    end,
}
torch {
    name = "torch",
    support = "down",
    model = { boxes = torch_boxes },
    placed_as = "wall_torch",
}
