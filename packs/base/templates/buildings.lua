-- Huts and watchtowers. Their floors take the place of the turf.

local carve = require "templates.carve"

local function hut(wall, frame, roof)
    local made = karst.template {
        bottom = -1,
        foundation = 8,
        key = {
            _ = "air", c = "cobblestone", p = "oak_planks", w = wall, L = frame .. "_log",
            ["="] = frame .. "_log[axis=x]", ["|"] = frame .. "_log[axis=z]",
            g = "glass_pane[east=true,west=true]", G = "glass_pane[north=true,south=true]",
            d = "spruce_door[facing=north]", D = "spruce_door[facing=north,half=upper]",
            b = "red_bed[facing=north]", B = "red_bed[facing=north,part=head]",
            C = "chest[facing=west]", F = "furnace[facing=south]", T = "crafting_table",
            k = "bookshelf", o = "barrel[facing=up]", l = "lantern", P = "potted_poppy",
        },
        layers = {
            "ccccccc cpppppc cpppppc cpppppc cpppppc cpppppc ccccccc ..ccco. .......",
            "LcccccL cBk_TFc cb____c c____Cc c_____c co____c LccdccL ..___o. .......",
            "LwwgwwL w_P__cw G_____G w_____w G_____G wl____w LwgDgwL ..___.. .......",
            "L=====L |____c| |_____| |_____| |_____| |_____| L=====L ....... .......",
            ".wwwww. .____c. ._____. ._____. ._____. ._____. .wwwww. ....... .......",
            "..wgw.. ..___.. ..___.. ..___.. ..___.. ..___.. ..wgw.. ....... .......",
            "...w... ..._... ..._... ..._... ..._... ..._... ...w... ....... .......",
        },
    }
    made:set(2, -1, 3, "cobblestone")
    for step = 0, 3 do
        made:fill(step - 4, 2 + step, -5, step - 4, 2 + step, 3, roof .. "_stairs[facing=east]")
        made:fill(4 - step, 2 + step, -5, 4 - step, 2 + step, 3, roof .. "_stairs[facing=west]")
    end
    made:fill(0, 5, -5, 0, 5, 3, roof .. "_planks"):fill(0, 6, -5, 0, 6, 3, roof .. "_slab")
    return made:fill(2, 4, -3, 2, 7, -3, "cobblestone")
end

local function raise_shaft(tower, random, top)
    for y = -1, top do
        carve.disc(tower, 0, y, 0, y < 1 and 4.5 or 3.7, y < 1 and "cobblestone" or "stone_bricks")
        for _ = 1, y > 0 and 5 - y // 4 or 0 do
            local along, side = random(-2, 2), random(0, 1) * 6 - 3
            tower:set(along, y, side, "mossy_stone_bricks")
            tower:set(side, y, -along, "mossy_stone_bricks")
        end
        if y >= 0 then
            carve.disc(tower, 0, y, 0, 2.3, y % 6 == 5 and "spruce_planks" or "air")
        end
    end
    for y = 7, top - 3, 6 do
        tower:fill(-3, y, 0, 3, y + 1, 0, "air"):fill(0, y, 3, 0, y + 1, 3, "air")
    end
    tower:fill(0, 0, 3, 0, 1, 4, "air"):set(0, 2, 3, "chiseled_stone_bricks")
    tower:set(0, 0, 3, "spruce_door[facing=north]")
    tower:set(0, 1, 3, "spruce_door[facing=north,half=upper]")
end

local function crown_with_battlements(tower, top)
    carve.disc(tower, 0, top + 1, 0, 4.5, "stone_bricks")
    carve.disc(tower, 0, top + 1, 0, 3.7, false)
    for _, merlon in ipairs { { 4, 0 }, { 4, 2 }, { 4, -2 } } do
        local a, b = merlon[1], merlon[2]
        for _, at in ipairs { { a, b }, { -a, b }, { b, a }, { b, -a } } do
            tower:set(at[1], top + 2, at[2], "stone_bricks")
        end
    end
end

local function crown_with_spire(tower, top)
    for _, at in ipairs { { 3, 3 }, { -3, 3 }, { 3, -3 }, { -3, -3 } } do
        tower:fill(at[1], top, at[2], at[1], top + 4, at[2], "spruce_log")
    end
    local spire = { 5.4, 4.5, 3.7, 2.9, 2.3, 1.5, 1.5, 1, 0, 0 }
    carve.stack(tower, 0, top + 5, 0, spire, "red_terracotta")
end

local function tower(made, random, number)
    local top = number == 1 and 17 or 23
    raise_shaft(made, random, top)
    carve.disc(made, 0, top, 0, 4.5, "stone_bricks")
    crown_with_battlements(made, top)
    if number == 2 then
        crown_with_spire(made, top)
    end
    made:fill(0, 0, -2, 0, top, -2, "ladder[facing=south]")
    made:set(0, top + 1, 1, "chest[facing=north]"):set(1, top + 1, 1, "lantern")
end

return {
    huts = {
        hut("white_terracotta", "dark_oak", "spruce"),
        hut("birch_planks", "spruce", "dark_oak"),
        hut("white_concrete", "oak", "acacia"),
    },
    towers = carve.variants(2, 1, tower, 10),
}
