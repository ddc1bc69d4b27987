-- Seas, rivers, a dozen kinds of country and great ranges, over tunnels and caverns.

local OPTIONS = {
    -- How far the ground may stray from its height, where it is rugged.
    { name = "gradient", default = 48, min = 0, max = 192 },
    -- Roughly how far the highest summits stand above the sea.
    { name = "mountain_height", default = 2250, min = 0, max = 10000 },
    -- How much of the underground is hollow, as a multiple of the usual.
    { name = "caves", default = 1, min = 0, max = 4 },
}

local function build(options)
    -- Each step adds the fields that it makes to `land`, for later steps and other packs.
    local land = { sea_level = 128 }
    for _, step in ipairs { "regions", "heights", "climate", "caves" } do
        require("terrains.default." .. step)(land, options)
    end
    return {
        fields = land,
        density = land.density,
        ground = "stone",
        sea = "water",
        sea_level = land.sea_level,
        frozen = land.frozen,
        ice = "ice",
        rules = require "terrains.default.surface" (land),
        carvers = { { where = land.caves, min_y = 5, below_y = 176 } },
        lava = "lava",
        lava_level = 12,
        bedrock = "bedrock",
        bedrock_level = 1,
        scatters = require "terrains.default.scatters" (land),
        covers = require "terrains.default.covers" (land),
        biomes = land.biomes,
        tint = land.tint,
    }
end

karst.terrain { name = "default", options = OPTIONS, build = build }
karst.terrain { name = "smooth", options = OPTIONS, build = require "terrains.smoothed" (build) }
