-- Glass, and the families that come in many colours.
local shapes = require "blocks.shapes"
local block = karst.block

local dyes = require "blocks.dyes"

local function dyed(define, family, stuff, shade)
    local sound = stuff == "wool" and "cloth" or "stone"
    for _, dye in ipairs(dyes) do
        local texture = {
            name = "white_" .. stuff, tint = dye[shade], resource = dye.name .. "_" .. stuff,
        }
        define { name = dye.name .. "_" .. family, sound = sound, texture = texture }
    end
end

local function stained(define, family)
    define { name = family, sound = "glass", texture = "glass", pass = "blended" }
    for _, dye in ipairs(dyes) do
        define {
            name = dye.name .. "_stained_" .. family,
            sound = "glass",
            texture = {
                name = "white_stained_glass",
                tint = dye.cloth,
                resource = dye.name .. "_stained_glass",
            },
            pass = "blended",
            dims = dye.dims,
        }
    end
end

dyed(block, "wool", "wool", "cloth")
dyed(shapes.carpet, "carpet", "wool", "cloth")
dyed(block, "concrete", "concrete", "concrete")
block {
    name = "terracotta",
    texture = { name = "white_terracotta", tint = 0xad6d4c, resource = "terracotta" },
}
dyed(block, "terracotta", "terracotta", "terracotta")
stained(block, "glass")
stained(shapes.pane, "glass_pane")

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

karst.group { title = "Palette", every_state = true }
block {
    name = "color",
    states = { rgb = palette },
    tint = function(state) return tonumber(state.rgb, 16) end,
}
