"""Ores, the soils of the biomes, and the underworld."""
from random import Random

import numpy as np

from . import palette
from .canvas import (COLUMNS, ROWS, SIZE, Picture, Shades, bands, bevel, cells, clouds, colour,
                     overlay, plain, shifted, sprinkle)
from .nature import dirt, mottle, stone
from .sprites import layer

SEAMS = """
    ................ ..........32.... ..343....2210... .322210...00.... ..0110..........
    .......34....... ......3221...3.. .32..32210..210. .10...100....0.. ................
    ..........343... ...34....322210. ..32210...2110.. ...100.....00... .......21......."""

NUGGETS = """
    ................ ...43......3.... ..4321....421... ..3210.....10... ...00...........
    ........443..... .......43321.... ..3....32210..3. .421....100...1. ..10............
    ................ .....43....43... ....4321..4321.. .....210..3210.. ......0....00..."""

GEMS = """
    ................ ....4........... ...432.....43... ..43210...4321.. ...210.....10...
    ....0........... ........4....... .......432....3. ..43..43221...1. ..21...2210.....
    ........10...... ............4... ....4......432.. ...321.....210.. ....0.......0..."""


def ore(sprite: str, ramp: str) -> Picture:
    """The rock is stone's own, so a vein has no outline."""
    return layer(stone(Random("stone")), (0, 0), sprite, ramp)


def coal_ore(_: Random) -> Picture:
    return ore(SEAMS, palette.COAL)


def iron_ore(_: Random) -> Picture:
    return ore(SEAMS, palette.RAW_IRON)


def copper_ore(_: Random) -> Picture:
    picture = ore(NUGGETS, palette.COPPER)
    for at in ((4, 2), (9, 6), (2, 8), (12, 12), (5, 13)):
        picture = layer(picture, at, "21 10", palette.VERDIGRIS)
    return picture


def gold_ore(_: Random) -> Picture:
    return ore(NUGGETS, palette.GOLD)


def diamond_ore(_: Random) -> Picture:
    return ore(GEMS, palette.DIAMOND)


def red_sand(rng: Random) -> Picture:
    shades = mottle(rng, 4, 8, [0, 0, 2.5, 6, 2])
    ripples = [".44. 2..2", "5", "444 .22", "1", "44.. .222"]
    return colour(sprinkle(rng, shades, 12, ripples), palette.RED_SAND)


def mud(rng: Random) -> Picture:
    shades = mottle(rng, 4, 6, [0, 2, 6, 3])
    return colour(sprinkle(rng, shades, 8, [".44. 1001", "54 .1", "333 .11", "10"]), palette.MUD)


def coarse_dirt(rng: Random) -> Picture:
    shades = mottle(rng, 7, 7, [0, 2, 5, 4, 1])
    stones = ["66 00", "54 10", "6 0", "0", ".6 60 0.", "45 .0"]
    return colour(sprinkle(rng, shades, 20, stones), palette.DIRT)


def podzol_top(rng: Random) -> Picture:
    needles = ["4.. .4. ..1", "55 .1", ".4 4. 1.", "0", "444 ..1", "5 1"]
    return colour(sprinkle(rng, mottle(rng, 6, 6, [0, 2, 5, 3]), 20, needles), palette.PODZOL)


def capped(soil: Picture, cap: Picture, depths: str, shadow: str) -> Picture:
    """A cover that hangs down each column by one digit of the depths."""
    fringe = np.array([int(depth) for depth in depths])
    return overlay(overlay(soil, colour(plain(1), shadow), ROWS == fringe), cap, ROWS < fringe)


def podzol_side(rng: Random) -> Picture:
    return capped(dirt(rng), podzol_top(rng), "5654566545765445", palette.DIRT)


def grass_block_snow(rng: Random) -> Picture:
    depths = "7887667899877667"
    lip = ROWS == np.array([int(depth) - 1 for depth in depths])
    snow = np.where(lip, 1, mottle(rng, 4, 6, [0, 0, 1, 5, 4]))
    return capped(dirt(rng), colour(snow, palette.SNOW), depths, palette.DIRT)


def tufted(rng: Random) -> Shades:
    tufts = [".4. 432 .1.", "54 21", "4 1", ".44 331"]
    return sprinkle(rng, mottle(rng, 6, 6, [0, 2, 5, 3]), 16, tufts)


def moss_block(rng: Random) -> Picture:
    return colour(tufted(rng), palette.MOSS_BLOCK)


def packed_ice(rng: Random) -> Picture:
    shades = bands(clouds(rng, 4, 4), [0, 2, 5, 3])
    shades = np.array([shifted(shades, -row, 0)[row] for row in range(SIZE)])
    cracks = ["...4 ..40 .50. 40..", ".4 4.", "44.. 0054 ..00", "5"]
    return colour(sprinkle(rng, shades, 7, cracks), palette.PACKED_ICE)


def netherrack(rng: Random) -> Picture:
    lumps = [".54 431 10.", "45 10", "54. 331 .10", "1 0", "443 .10"]
    return colour(sprinkle(rng, mottle(rng, 7, 7, [0, 2, 5, 4]), 17, lumps), palette.NETHERRACK)


def basalt_side(rng: Random) -> Picture:
    flutes = np.array([4, 3, 2, 0, 4, 3, 3, 2, 1, 3, 2, 0, 4, 3, 2, 1])
    shades = flutes[(COLUMNS + bands(clouds(rng, 4, 2), [3, 2])) % SIZE]
    return colour(sprinkle(rng, shades, 9, ["+ + +", "- -", "-- ++"]), palette.BASALT)


def basalt_top(rng: Random) -> Picture:
    column, inside = cells(rng, 6)
    shades = 2 + column % 2 + bevel(inside < 0.9)
    return colour(np.where(inside < 0.9, 0, shades), palette.BASALT)


def magma(rng: Random) -> Picture:
    plate, inside = cells(rng, 8)
    crust = colour(1 + plate % 2 + bevel(inside < 0.9), palette.CRUST)
    return overlay(crust, colour(mottle(rng, 4, 4, [2, 3, 0, 3, 0, 1]), palette.LAVA), inside < 0.9)


def soul_sand(rng: Random) -> Picture:
    faces = [".444. 40403 33333 .303. .202.", "44 .1", "1 1", "454 0.0 .3. .0."]
    return colour(sprinkle(rng, mottle(rng, 5, 5, [0, 2, 6, 3]), 9, faces), palette.SOUL_SAND)


def crimson_nylium(rng: Random) -> Picture:
    return colour(tufted(rng), palette.NYLIUM)


def crimson_nylium_side(rng: Random) -> Picture:
    return capped(netherrack(rng), crimson_nylium(rng), "6756875648657546", palette.NETHERRACK)


def nether_wart_block(rng: Random) -> Picture:
    warts = [".33. 3432 2221 .00.", "43 20", ".3. 321 .0."]
    return colour(sprinkle(rng, mottle(rng, 6, 6, [1, 5, 3]), 14, warts), palette.WART)


def shroomlight(rng: Random) -> Picture:
    pores = [".44. 4554 4554 .33.", "54 43", ".4. 454 .3."]
    return colour(sprinkle(rng, mottle(rng, 5, 5, [1, 4, 5, 2]), 10, pores), palette.SHROOMLIGHT)


PAINTERS = [coal_ore, iron_ore, copper_ore, gold_ore, diamond_ore, red_sand, mud, coarse_dirt,
            podzol_top, podzol_side, grass_block_snow, moss_block, packed_ice, netherrack,
            basalt_side, basalt_top, magma, soul_sand, crimson_nylium, crimson_nylium_side,
            nether_wart_block, shroomlight]
