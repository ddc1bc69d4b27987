"""Grasses, flowers, fungi and crops."""
from random import Random

import numpy as np

from . import palette
from .canvas import COLUMNS, ROWS, Picture, colour, sprinkle
from .sprites import CLEAR, layer, quartered, standing, whole


def grass(_: Random) -> Picture:
    return standing(0, """
        ......5......... ......4....5.... ..5...4....4.... ..4...34..44..5. ..44..34..3...4.
        ...3.5.3.43..43. 5..3.4.3.32..3.. .4.33423.32.33.. .33.232323.332.4 ..3223222323223.
        ..2112112101211.""", palette.BLADES)


def fern(_: Random) -> Picture:
    return standing(0, """
        .......5........ .......45....... ......543....... .......345...... .....5432.......
        .54....2345...5. ..434.432...544. .5.32..234.434.. ..4323432..32.4. ....32.23432343.
        .54..2.2..22.... ..43321212.3345. ....221112322... ......1011......""", palette.FERN)


def dead_bush(_: Random) -> Picture:
    return standing(1, """
        ......4....... ..4...3...4... ..3...3..43..4 4.33..23.3...3 .3.2...232..32
        .322...22..22. ...22..2..22.. ....22.2.12.34 .43..1211222.. ..22211.1.....
        ......11...... ......10......""", palette.PLANKS)


def flower(stalk: str, at: tuple[int, int], bloom: str, ramp: str) -> Picture:
    return layer(standing(4, stalk, palette.STALK), at, bloom, ramp)


def dandelion(_: Random) -> Picture:
    return flower("...2.... ...2..4. 4..2.43. 33.232.. .2312... ..11....", (5, 5),
                  ".343. 34432 34321 23211 .110.", palette.DANDELION)


def poppy(_: Random) -> Picture:
    return flower("....2... ....2... ...2..4. 4..2.43. 33.232.. .232.... ...1....", (5, 3),
                  ".44.43. 4433332 4330322 3301021 .22211. ..111..", palette.POPPY)


def cornflower(_: Random) -> Picture:
    return flower("...2.... ...2.... ...2..4. .4.2.3.. .3.23... ..32.... ...2.3.. ...12...", (4, 2),
                  ".4.4.3. ..433.. 4430232 .32021. 3.221.1 ..1.1..", palette.CORNFLOWER)


def oxeye_daisy(_: Random) -> Picture:
    daisy = flower("...2.... ...2.... 4..2.... 33.2..4. .232.33. ...232.. ...1....", (4, 2),
                   "..3.3.. .33332. 333.232 .3...2. 332.221 .22211. ..2.1..", palette.DAISY)
    return layer(daisy, (6, 4), ".4. 432 .1.", palette.DANDELION)


def blue_orchid(_: Random) -> Picture:
    stalk = """.....2.. ....2... ....2... .2..2... ..2.2... ...22... ...2.... 4..2..4. 33.2.33.
               .23232.. ..212..."""
    return flower(stalk, (2, 2), """
        ......4.3... .....43432.. ......202... .4.3..1.1... 43432....... .202....4.3.
        .1.1...3402. ........21..""", palette.ORCHID)


def pink_tulip(_: Random) -> Picture:
    return flower("...2.... 4..2.... 4..2..4. 33.2..3. 33.2.33. .322.32. .23232.. ..212...", (5, 3),
                  "4.4.3 43432 43321 33221 .210.", palette.TULIP)


def mushroom(at: tuple[int, int], cap: str, ramp: str) -> Picture:
    return layer(standing(6, ".10. .21. .32. 2321", palette.MUSHROOM_STEM), at, cap, ramp)


def red_mushroom(_: Random) -> Picture:
    return mushroom((4, 7), "..3432.. .343222. 33222421 24221111 .110041.", palette.TOADSTOOL)


def brown_mushroom(_: Random) -> Picture:
    return mushroom((3, 9), "...4443... .44433332. 2332222211 .00....00.", palette.CAP)


def cactus_side(rng: Random) -> Picture:
    ribs = np.array([1, 1, 3, 4, 2, 1, 3, 4, 3, 2, 1, 3, 4, 2, 1, 1])[COLUMNS]
    picture = colour(sprinkle(rng, ribs, 7, ["- -", "- - -"]), palette.CACTUS)
    for x, top in ((3, 1), (7, 4), (12, 2)):
        for y in range(top, 16, 5):
            picture = layer(picture, (x, y), "5 0", palette.CACTUS)
    return picture


def cactus_top(_: Random) -> Picture:
    across, down = abs(COLUMNS - 7.5), abs(ROWS - 7.5)
    shades = np.array([4, 4, 3, 2, 3, 3, 2, 1])[np.maximum(across, down).astype(np.int64)]
    picture = colour(shades - (across == down), palette.CACTUS)
    return layer(picture, (3, 3), """
        ....5..... .......... .......... .......... ....5....5 5....5.... ..........
        .......... .......... .....5....""", palette.CACTUS)


def lily_pad(_: Random) -> Picture:
    return layer(CLEAR, (1, 1), """
        ....44444..... ..444333344... .44332332332.. .433323233332. 43233323332331
        43322333223331 4333324233.... 4322244....... 43333242334... 43322333223341
        .323332333231. .23332332331.. ..112332311... ....11111.....""", palette.FERN)


def sugar_cane(_: Random) -> Picture:
    picture = CLEAR
    for at in ((2, 0), (7, 3), (12, 6)):
        picture = layer(picture, at, "54 32 32 32 32 32 21 10 " * 2, palette.CANE)
    for at, leaf in (((4, 5), ".3 3. 2."), ((0, 13), "3. 32 .2"), ((9, 0), "..3 32. 2.."),
                     ((10, 11), "3. .2 .2"), ((14, 3), ".3 3. 2."), ((5, 9), "3. .2")):
        picture = layer(picture, at, leaf, palette.CANE)
    return picture


def vine(_: Random) -> Picture:
    picture = CLEAR
    for x in (1, 7, 12):
        picture = layer(picture, (x, 0), "1. 1. 1. .1 .1 1. 1. 1. " * 2, palette.FERN)
    for at in ((0, 1), (2, 6), (0, 11), (5, 0), (8, 4), (5, 8), (7, 12), (12, 1), (13, 7), (10, 9),
               (12, 13)):
        picture = layer(picture, at, "54. 432 .21", palette.FERN)
    return picture


def cobweb(_: Random) -> Picture:
    threads = "1......1 .2...112 ..211..2 ..13...2 ..1.3223 .1..23.3 .1..2.33 12223333"
    return whole(quartered(threads), palette.DAISY)


def wheat(_: Random) -> Picture:
    """Younger crops show only the top of this."""
    picture = CLEAR
    for x, y in ((0, 2), (3, 0), (6, 3), (9, 1), (13, 2)):
        stalk = ".2. " * 3 + ".1. " * (7 - y)
        picture = layer(picture, (x, y), ".5. 45. .43 43. .32 32. " + stalk, palette.STRAW)
    return picture


def carrots_stage3(_: Random) -> Picture:
    """Younger crops show only the top of this."""
    picture = CLEAR
    for x, y in ((0, 5), (10, 6), (5, 4)):
        picture = layer(picture, (x, y), "..4.. 4.3.4 .434. 3.2.3 .323. 2.2.2 .212. ..1.. ..1..",
                        palette.STALK)
        picture = layer(picture, (x + 1, 13), "321 321 210", palette.CARROT)
    return picture


def sweet_berry_bush_stage1(_: Random) -> Picture:
    return standing(0, """
        ......4..4...... ...4..34.3..4... ...34.2343.43... .4..3432.3432.4. .343.32343.2343.
        ..2343.232343.2. 43.2321343.2234. .3432.2132134..3 ..21243121232343 .34.1232.21.212.
        ..2321.1121343.. ....1211.1122... ......0110...... .......00.......""", palette.FERN)


def sweet_berry_bush_stage3(rng: Random) -> Picture:
    picture = sweet_berry_bush_stage1(rng)
    for at in ((3, 5), (8, 4), (12, 7), (6, 8), (1, 9), (10, 11), (4, 12)):
        picture = layer(picture, at, "42 21", palette.POPPY)
    return picture


PAINTERS = [grass, fern, dead_bush, dandelion, poppy, cornflower, oxeye_daisy, blue_orchid,
            pink_tulip, red_mushroom, brown_mushroom, cactus_side, cactus_top, lily_pad, sugar_cane,
            vine, cobweb, wheat, carrots_stage3, sweet_berry_bush_stage1, sweet_berry_bush_stage3]
