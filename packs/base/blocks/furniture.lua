-- What stands in a house: lights, fires, storage, music and cloth.
local common = require "blocks.common"
local block, box, cross = common.sounding "wood", common.box, common.cross
local compass, off_on, turns = common.compass, common.off_on, common.turns

-- Lights and fires

local FIRELIGHT = { 15, 12, 8 }

block {
    name = "lantern",
    sound = "metal",
    form = "lantern",
    states = { hanging = off_on, waterlogged = off_on },
    pass = "cutout",
    glow = { 15, 13, 9 },
    support = function(state) return state.hanging and "up" or "down" end,
    model = function(state)
        local y = state.hanging and 1 or 0
        local lid = { 0, 9, 6, 15 }
        local body = box(5, y, 5, 11, y + 7, 11,
            { uv = { all = { 0, 2, 6, 9 }, up = lid, down = lid } })
        local cap = box(6, y + 7, 6, 10, y + 9, 10,
            { uv = { all = { 1, 0, 5, 2 }, up = { 1, 10, 5, 14 } }, omit = { "down" } })
        local ring, link = cross(3, 9, 11, { 11, 1, 14, 3 })
        if state.hanging then
            ring = box(6.5, 10, 8, 9.5, 14, 8, { turn = 45, uv = { 11, 1, 14, 5 } })
            link = box(6.5, 10, 8, 9.5, 16, 8, { turn = 135, uv = { 11, 8, 14, 14 } })
        end
        return { boxes = { body, cap, ring, link }, outline = { body, cap } }
    end,
}

block {
    name = "chain",
    sound = "metal",
    form = "axis",
    states = { axis = common.axes, waterlogged = off_on },
    pass = "cutout",
    model = function(state)
        local one, other = cross(3, 0, 16, { 0, 0, 3, 16 })
        other.uv = { 3, 0, 6, 16 }
        return common.aimed(({ x = "east", y = "up", z = "north" })[state.axis],
            { boxes = { one, other }, outline = { box(6.5, 0, 6.5, 9.5, 16, 9.5) } })
    end,
}

local flames = { cross(16, 0, 16) }
for turn = 0, 270, 90 do
    common.add(flames, box(0, 0, 15, 16, 14, 15, { tilt = 12, pivot = { 8, 0, 15 }, turn = turn,
        uv = { 0, 0, 16, 16 } }))
end

block {
    name = "fire",
    sound = "cloth",
    states = {
        age = common.range(0, 15), north = off_on, south = off_on, west = off_on, east = off_on,
        up = off_on,
    },
    texture = "fire_0",
    pass = "cutout",
    glow = FIRELIGHT,
    passable = true,
    replaceable = true,
    model = { boxes = flames, outline = { box(0, 0, 0, 16, 1, 16) } },
}

local function firewood(x, y, turn)
    local ends = { 6, 6, 10, 10 }
    local bark = { name = "oak_log", turn = 90 }
    return box(x, y, 0, x + 4, y + 4, 16, {
        turn = turn,
        texture = { all = "oak_log", west = bark, east = bark, north = "oak_log_top",
            south = "oak_log_top" },
        uv = { north = ends, south = ends },
    })
end

block {
    name = "campfire",
    form = "away",
    states = { facing = compass, lit = common.on_off, signal_fire = off_on, waterlogged = off_on },
    texture = "fire_0",
    pass = "cutout",
    glow = function(state) return state.lit and FIRELIGHT or 0 end,
    model = function(state)
        local hearth = { name = "campfire_log_lit", emissive = state.lit,
            tint = state.lit and 0xffffff or 0x485058 }
        local boxes = {
            firewood(1, 0, 0), firewood(11, 0, 0), firewood(1, 3, 90), firewood(11, 3, 90),
            box(5, 0, 0, 11, 1, 16, { texture = hearth, omit = { "west", "east" } }),
        }
        if state.lit then
            common.add(boxes, cross(14, 1, 16, { 0, 0, 16, 16 }))
        end
        return { boxes = boxes, outline = { box(0, 0, 0, 16, 7, 16) }, turn = turns[state.facing] }
    end,
}

-- Storage

-- The halves of a double chest reach to their shared side, and have no frame there.
local function chest_model(state)
    local west, east = state.type == "right" and 0 or 1, state.type == "left" and 16 or 15
    local left, right = west == 0 and 2 or 1, east == 16 and 14 or 15
    local lid = { left, 1, right, 15 }
    local body = box(west, 0, 1, east, 14, 15, {
        texture = { all = "chest_side", up = "chest_top", down = "chest_top" },
        uv = { south = { left, 2, right, 16 }, north = { right, 2, left, 16 }, up = lid },
        omit = { west == 0 and "west" or east == 16 and "east" or nil },
    })
    local middle = ({ single = 8, left = 16, right = 0 })[state.type]
    local latch = box(math.max(middle - 1, 0), 7, 0, math.min(middle + 1, 16), 11, 1,
        { texture = "chest_side", uv = { 0, 0, 4, 2 }, omit = { "south" } })
    return { boxes = { body, latch }, outline = { body }, turn = turns[state.facing] }
end

block {
    name = "chest",
    form = "facing",
    states = { facing = compass, type = { "single", "left", "right" }, waterlogged = off_on },
    texture = "chest_top",
    model = chest_model,
}
block { name = "trapped_chest", like = "chest", texture = "chest_top" }

block {
    name = "barrel",
    form = "facing",
    states = { facing = common.directions, open = off_on },
    texture = function(state)
        local lid = state.open and common.stand_in("barrel_top_open", "barrel_top", 0x706860)
        return common.pointing(state.facing, lid or "barrel_top", "barrel_side",
            common.stand_in("barrel_bottom", "barrel_top"))
    end,
}
block { name = "bookshelf", texture = { up = "oak_planks", down = "oak_planks" } }

-- Music

block {
    name = "jukebox",
    states = { has_record = off_on },
    texture = { all = "jukebox_side", up = "jukebox_top" },
}
block {
    name = "note_block",
    states = {
        instrument = {
            "harp", "basedrum", "snare", "hat", "bass", "flute", "bell", "guitar", "chime",
            "xylophone", "iron_xylophone", "cow_bell", "didgeridoo", "bit", "banjo", "pling",
            "zombie", "skeleton", "creeper", "dragon", "wither_skeleton", "piglin", "custom_head",
        },
        note = common.range(0, 24),
        powered = off_on,
    },
}

-- Cloth

local WOOD = "oak_planks"

local function bed_model(state)
    local head = state.part == "head"
    local z = head and 0 or 14
    local boxes = {
        box(0, 0, z, 2, 3, z + 2, { texture = WOOD, omit = { "up" } }),
        box(14, 0, z, 16, 3, z + 2, { texture = WOOD, omit = { "up" } }),
        box(0, 3, 0, 16, 5, 16, { texture = WOOD, omit = { "up" } }),
        box(0, 5, head and 9 or 0, 16, 9, 16, { omit = { "down" } }),
    }
    if head then
        local linen = { texture = "white_wool", omit = { "down" } }
        common.add(boxes, box(0, 5, 0, 16, 12, 1, { texture = WOOD, omit = { "down" } }),
            box(0, 5, 1, 16, 8, 7, linen), box(0, 5, 7, 16, 9, 9, linen),
            box(3, 8, 1.5, 13, 10, 6.5, linen))
    end
    return { boxes = boxes, outline = { box(0, 0, 0, 16, 9, 16) }, turn = turns[state.facing] }
end

local function pennant(z, bottom)
    return box(2, bottom, z, 14, 15, z, { uv = { 2, 0, 14, 16 } }),
        box(1, 15, z - 0.5, 15, 16, z + 0.5, { texture = WOOD })
end

local SHAPES = {
    bed = {
        form = "bed",
        states = { facing = compass, part = { "foot", "head" }, occupied = off_on },
        model = bed_model,
    },
    wall_banner = {
        form = "mounted",
        states = { facing = compass },
        passable = true,
        support = function(state) return common.opposite[state.facing] end,
        model = function(state)
            return { boxes = { pennant(15.25, 0) }, outline = { box(1, 0, 14, 15, 16, 16) },
                turn = turns[state.facing] }
        end,
    },
    banner = {
        form = "facing",
        states = { rotation = common.range(0, 15) },
        passable = true,
        support = "down",
        model = function(state)
            local pole = box(7.5, 0, 7.5, 8.5, 16, 8.5, { texture = WOOD, omit = { "down" } })
            return { boxes = { pole, pennant(7, 2) }, turn = state.rotation * 22.5 - 180 }
        end,
    },
}

local function dyed(kind, def)
    local first
    for _, dye in ipairs(require "blocks.dyes") do
        local own = first and { like = first } or SHAPES[kind]
        own.name = dye.name .. "_" .. kind
        own.tint = dye.cloth
        own.sound, own.texture, own.pass = "cloth", def.texture, def.pass
        own.placed_as = def.placed_as and dye.name .. "_" .. def.placed_as
        block(own)
        first = first or own.name
    end
end

dyed("bed", { texture = "blanket" })
dyed("wall_banner", { texture = "banner", pass = "cutout" })
dyed("banner", { texture = "banner", pass = "cutout", placed_as = "wall_banner" })
