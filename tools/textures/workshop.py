"""The tools of trades and of the farm."""
from random import Random

import numpy as np

from . import palette
from .canvas import COLUMNS, ROWS, Picture, colour, overlay, sprinkle, stamp
from .furniture import boards
from .nature import mottle, obsidian
from .sprites import CLEAR, layer, mirrored, quartered, whole


def furnace_side(_: Random) -> Picture:
    return whole("""
        1222122221222121 2554145541455431 2443144331443321 1332033220332210 1100110011001101
        2145541455414541 1144331443314331 1033220332203220 1110011100110011 2666666666666652
        2555545555545541 2454444544444441 2444444444344431 2443444344443431 1333333333333321
        0111011110111010""", palette.STONE)


def furnace_front(rng: Random) -> Picture:
    arches = layer(furnace_side(rng), (2, 2), mirrored("""
        ..5666 .5.... .4.... .3.... .55666 ...... ...... ...... ...222 ..2... .2....
        .2.... .2...."""), palette.STONE)
    return layer(arches, (4, 3), mirrored(
        "0000 0011 1122 .... .... .... .... .... .000 0000 0011 1232"), palette.COAL)


def furnace_front_on(rng: Random) -> Picture:
    fire = layer(furnace_front(rng), (4, 11), "..1..2.. .23.132. 13533541 35665653", palette.FLAME)
    return layer(fire, (5, 5), "001100", palette.FLAME)


def anvil(rng: Random) -> Picture:
    """Hammered iron."""
    shades = mottle(rng, 5, 6, [0, 0, 2, 6, 1.5]) + (ROWS == 0)
    return colour(sprinkle(rng, shades, 7, ["22 44", "2 4", "44"]), palette.CAST_IRON)


def anvil_top(rng: Random) -> Picture:
    shades = sprinkle(rng, mottle(rng, 8, 3, [0, 0, 0, 0, 2, 5, 2]), 5, ["6 6 6", "4. .4"])
    stamp(shades, (3, 0), quartered("33333" + " 3...." * 7))
    stamp(shades, (7, 2), "11 16")
    return colour(shades, palette.CAST_IRON)


def cauldron_side(rng: Random) -> Picture:
    return layer(anvil(rng), (0, 0), mirrored("""
        55555555 44444444 11111111 3....... 3.5..5.. 3.1..1.. 3....... 3....... 3.......
        3....... 2....... 22222222 11111111 3442.... 2331.... 1221...."""), palette.CAST_IRON)


def brewing_stand(_: Random) -> Picture:
    """The rod runs down the middle. The arm on its left holds a bottle; the right one is bare."""
    arms = layer(CLEAR, (2, 3), mirrored("..333. .3...2 .2.... .2...."), palette.CAST_IRON)
    rod = layer(arms, (7, 2), "43 32 21 32 32 21 32 43 32 21 32 32 21 10", palette.GOLD)
    bottle = layer(rod, (1, 7), ".444. ..3.. .4.3. 4...3 4...2 3...2 .322.", palette.DAISY)
    return layer(bottle, (2, 9), ".4. 432 321 210", palette.POTION)


def composter_side(rng: Random) -> Picture:
    slats = np.where(ROWS % 4 == 3, 0, boards(rng, 4) + (ROWS % 4 == 0))
    posts = layer(colour(slats, palette.TIMBER), (0, 0), "542..........254 " * 16, palette.TIMBER)
    return layer(posts, (0, 1), "... .1............1. ... ... " * 4, palette.TIMBER)


def loom_frame(rng: Random, inside: str) -> Picture:
    return layer(colour(boards(rng, 6), palette.TIMBER), (0, 0), mirrored(inside), palette.TIMBER)


def loom_front(rng: Random) -> Picture:
    frame = loom_frame(rng, "76777777 75333333" + " 75000000" * 10 +
                       " 75666666 75333333 65111111 54111111")
    warp = layer(frame, (3, 2), "4.4.4.4.4. 3.3.3.3.3. " * 3, palette.LINEN)
    cloth = layer(warp, (3, 8), "323232323 242424242 323232323 111111111", palette.BOOKS[0])
    return layer(cloth, (6, 5), ".56665. 4433344", palette.TIMBER)


def loom_top(rng: Random) -> Picture:
    frame = loom_frame(rng, "76777777 75555555" + " 75111111" * 12 + " 75666666 54444444")
    warp = layer(frame, (3, 2), "3.3.3.3.3. " * 12, palette.LINEN)
    return layer(warp, (2, 9), "344444444443 233333333332 122222222221", palette.BOOKS[0])


def loom_side(rng: Random) -> Picture:
    frame = loom_frame(rng, "76777777 75333333" + " 753....." * 10 +
                       " 75666666 75333333 65111111 54111111")
    wheel = quartered("..11 .1.2 1..2 1220")
    return layer(frame, (4, 3), wheel, palette.TIMBER)


def open_book(_: Random) -> Picture:
    """The spread fills the top 10 rows, and the cover the rest."""
    cover = colour(2 - (ROWS % 5 == 0), palette.BOOKS[0])
    return layer(cover, (1, 1), """
        34444321344443 30010321301003 34444321344443 30100321300103 34444321344443
        30001321301443 34444321344443 22222211222222""", palette.PAPER)


def enchanting_table_top(rng: Random) -> Picture:
    cloth = layer(obsidian(rng), (0, 0), quartered("""
        ....1222 ....2333 ...12344 ..123422 12234222 23342223 23422232 23422322"""),
                  palette.BOOKS[0])
    return layer(cloth, (0, 0), quartered(
        "332..... 341..... 21......" + " ........" * 5), palette.DIAMOND)


def enchanting_table_side(rng: Random) -> Picture:
    cloth = layer(obsidian(rng), (0, 4), mirrored(
        "...23333 ...22222 ...42222 ....4222 .....442 .......4"), palette.BOOKS[0])
    return layer(cloth, (0, 4), mirrored("432..... 321..... 10......"), palette.DIAMOND)


def farmland(rng: Random) -> Picture:
    ridges = mottle(rng, 8, 8, [0, 1, 3, 2]) + np.array([1, 1, 0, -1])[COLUMNS % 4]
    return colour(sprinkle(rng, ridges, 14, ["54 10", "4 1", "33 .1"]), palette.DIRT)


def hay_block_side(rng: Random) -> Picture:
    stalks = np.array([4, 3, 2, 4, 3, 3, 2, 4, 3, 2, 3, 4, 2, 3, 4, 2])[COLUMNS]
    straw = sprinkle(rng, stalks, 22, ["+ + +", "- - -", "+ +"]) - np.isin(ROWS, (5, 13))
    twine = colour(np.where(np.isin(ROWS, (3, 11)), 3 + COLUMNS % 2, 1), palette.BRICK)
    return overlay(colour(straw, palette.STRAW), twine, np.isin(ROWS, (3, 4, 11, 12)))


def hay_block_top(rng: Random) -> Picture:
    ends = ["5 1", "4 0", "54 .1", "45 1."]
    return colour(sprinkle(rng, mottle(rng, 8, 8, [0, 1, 4, 5]), 28, ends), palette.STRAW)


PAINTERS = [furnace_side, furnace_front, furnace_front_on, anvil, anvil_top, cauldron_side,
            brewing_stand, composter_side, loom_front, loom_top, loom_side, open_book,
            enchanting_table_top, enchanting_table_side, farmland, hay_block_side, hay_block_top]
