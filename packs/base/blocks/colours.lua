-- Glass, and the families that come in many colours.
local shapes = require "blocks.shapes"
local block = karst.block

block { name = "terracotta", texture = "white_terracotta", tint = 0xad6d4c }
block { name = "glass", pass = "blended" }
shapes.pane { name = "glass_pane", texture = "glass", pass = "blended" }

for _, dye in ipairs(require "blocks.dyes") do
    local name = dye.name
    block { name = name .. "_wool", texture = "white_wool", tint = dye.cloth }
    shapes.carpet { name = name .. "_carpet", texture = "white_wool", tint = dye.cloth }
    block { name = name .. "_concrete", texture = "white_concrete", tint = dye.concrete }
    block { name = name .. "_terracotta", texture = "white_terracotta", tint = dye.terracotta }

    local glass = { name = "white_stained_glass", tint = dye.cloth }
    name = name .. "_stained_glass"
    block { name = name, texture = glass, pass = "blended", dims = dye.dims }
    shapes.pane { name = name .. "_pane", texture = glass, pass = "blended", dims = dye.dims }
end

-- Every mix of nine levels of red, green and blue, and the greys between them.
local levels = { 0xff, 0xe0, 0xc0, 0xa0, 0x80, 0x60, 0x40, 0x20, 0x00 }
local palette = {}
for _, red in ipairs(levels) do
    for _, green in ipairs(levels) do
        for _, blue in ipairs(levels) do
            palette[#palette + 1] = ("%06x"):format(red << 16 | green << 8 | blue)
        end
    end
end
for grey = 0x10, 0xf0, 0x20 do
    palette[#palette + 1] = ("%06x"):format(grey * 0x010101)
end

block {
    name = "color",
    states = { rgb = palette },
    tint = function(state) return tonumber(state.rgb, 16) end,
}
