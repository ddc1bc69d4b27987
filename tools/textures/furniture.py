"""What stands in a house: storage, lights, cloth and music."""
from random import Random

import numpy as np

from . import palette
from .canvas import COLUMNS, ROWS, Picture, Shades, colour, overlay, sprinkle, stamp
from .nature import mottle
from .sprites import CLEAR, layer, mirrored, quartered, whole


def boards(rng: Random, shade: int) -> Shades:
    """Four boards that lie across, about one shade of timber."""
    grain = mottle(rng, 3, 16, [1.5, 6, 2]) + shade - 1
    return np.where(ROWS % 4 == 3, shade - 2, grain)


def lantern(_: Random) -> Picture:
    """At the left are the cap, the side and the top; at the right, the links it hangs by."""
    frame = whole("""
        .4443........... .2221......343.. 455443.....3.2.. 3....2.....3.2.. 3....2.....221..
        3....2.......... 3....1.......... 2....1.......... 333221.....3.2.. 444443.....3.2..
        433332.....3.2.. 432232.....221.. 432232.......... 433332.......... 322222..........""",
                  palette.CAST_IRON)
    return layer(frame, (1, 3), "2332 3543 4664 4654 3443", palette.FLAME)


def chain(_: Random) -> Picture:
    """Two strips, which cross so that each shows the links that the other hides."""
    link = "443 3.2 3.2 3.1 3.1 221 ... ... "
    strip = layer(CLEAR, (0, 1), link * 2, palette.CAST_IRON)
    return layer(strip, (3, 5), link * 2, palette.CAST_IRON)


def chest_top(rng: Random) -> Picture:
    wood = colour(np.roll(boards(rng, 4), 2, 0), palette.CHEST)
    return layer(wood, (1, 1), quartered("1111111" + " 1......" * 6), palette.CHEST)


def chest_side(rng: Random) -> Picture:
    """The latch is in the top left corner, which the box leaves unused."""
    shades = mottle(rng, 3, 16, [0, 0, 0, 2, 6, 2])
    shades += np.array([0, 0, 0, 1, 0, -1, 0, 0, 1, 0, -1, 1, 0, 0, -1, 0])[ROWS]
    frame = np.isin(ROWS, (2, 7, 15)) | np.isin(COLUMNS, (1, 14))
    shades = np.where(ROWS == 6, 0, np.where(frame, 1, shades))
    return layer(colour(shades, palette.CHEST), (0, 0), "4432 3321", palette.STEEL)


def barrel_side(rng: Random) -> Picture:
    staves = boards(rng, 4).T - np.isin(ROWS, (0, 4, 13, 15))
    hoops = np.where(np.isin(ROWS, (2, 11)), 4 + (COLUMNS % 4 == 1), 2)
    return overlay(colour(staves, palette.TIMBER), colour(hoops, palette.CAST_IRON),
                   np.isin(ROWS, (2, 3, 11, 12)))


def barrel_top(rng: Random) -> Picture:
    lid = layer(colour(boards(rng, 4), palette.TIMBER), (0, 0), quartered(
        "23343343 35555555 35211111 451....." + " 351....." * 4), palette.TIMBER)
    return layer(lid, (9, 6), ".11. 1001 1001 .55.", palette.TIMBER)


def bookshelf(_: Random) -> Picture:
    shelf = "4000000000000003 " * 6
    picture = whole(f"6776667766677665 {shelf} 6677766677666765 4454444544445443 {shelf}"
                    "5565556655556554", palette.TIMBER)
    tall, short, thin = "32 41 21 21 21 10", "32 21 21 41 10", "3 2 2 2 1"
    for x, floor, spine, leather in (
            (1, 7, tall, 0), (3, 7, short, 1), (5, 7, thin, 3), (6, 7, tall, 2),
            (8, 7, "32.. 21.. .21. .21. ..10", 4), (12, 7, thin, 0), (13, 7, tall, 1),
            (1, 15, short, 2), (3, 15, "3 " + thin, 4), (4, 15, tall, 3), (6, 15, short, 0),
            (8, 15, tall, 1), (11, 15, "3433 1411", 2), (11, 13, "332 111", 0)):
        picture = layer(picture, (x, floor - len(spine.split())), spine, palette.BOOKS[leather])
    return picture


def crafting_table_top(_: Random) -> Picture:
    return whole(quartered(
        "11123333 16624555 16245444 22422222 34526626 35426526 35422222 35426626"), palette.CHEST)


def workbench(rng: Random) -> Picture:
    return layer(colour(boards(rng, 6), palette.TIMBER), (0, 0), mirrored(
        "33444444 22333333 11111111 32444444" + " 32......" * 10 + " 32333333 21111111"),
        palette.TIMBER)


def crafting_table_front(rng: Random) -> Picture:
    """A saw and a hammer."""
    handles = layer(workbench(rng), (3, 4), """
        111...... 1.1...... 111...... .......1. .......1. .......1. .......1. .......0.""",
                    palette.TIMBER)
    saw = layer(handles, (3, 7), "1432 143. 1432 143. 142. 13..", palette.STEEL)
    return layer(saw, (8, 5), "34432 11100", palette.STEEL)


def crafting_table_side(rng: Random) -> Picture:
    """Tongs and a set square."""
    tongs = layer(workbench(rng), (3, 5), ".4.3. .3.2. ..2.. .1.1. 1...1 1...1 0...0",
                  palette.CAST_IRON)
    return layer(tongs, (9, 5), "4442 4100 31.. 41.. 31.. 41.. 20..", palette.STEEL)


def cabinet(rng: Random) -> Picture:
    return layer(colour(mottle(rng, 3, 12, [0, 0, 0, 3, 5]), palette.ROSEWOOD), (0, 0), quartered(
        "01111111 15555555" + " 15......" * 6), palette.ROSEWOOD)


def note_block(rng: Random) -> Picture:
    grille = layer(cabinet(rng), (2, 2), "212121212121 121212121212 " * 6, palette.ROSEWOOD)
    return layer(grille, (4, 4), """
        ..44443. ..33332. ..3...2. ..3...2. ..3...2. 443.432. 321.321.""", palette.GOLD)


def jukebox_side(rng: Random) -> Picture:
    grille = layer(cabinet(rng), (3, 3), mirrored(
        "...00 .0040" + " 04040" * 6 + " 03030 55555"), palette.ROSEWOOD)
    return layer(grille, (3, 13), "3........3", palette.GOLD)


def jukebox_top(rng: Random) -> Picture:
    record = layer(cabinet(rng), (2, 2), quartered(
        "....00 ..0022 .02200 .02002 020020 020200"), palette.CAST_IRON)
    label = layer(record, (6, 6), ".33. 3442 3422 .22.", palette.REDSTONE)
    return layer(label, (10, 2), "..43 ..32 ..3. ..3. .3.. 42..", palette.STEEL)


def flower_pot(rng: Random) -> Picture:
    shades = mottle(rng, 5, 8, [0, 0, 0, 0, 5, 2])
    stamp(shades, (4, 10), "55555555 55555554 22222222 ........ ........ 33333333")
    stamp(shades, (5, 5), "555554 5....4 5....4 5....4 5....4")
    return layer(colour(shades, palette.BRICK), (6, 6), "0000 0121 0212 0121", palette.DIRT)


def blanket(rng: Random) -> Picture:
    """A quilt, white so that it takes any dye."""
    seams = ((COLUMNS + ROWS) % 8 == 3) | ((COLUMNS - ROWS) % 8 == 4)
    shades = np.where(seams, 2, 3 + np.roll(seams, 1, 0))
    return colour(sprinkle(rng, shades, 6, ["-"]), palette.LINEN)


def banner(_: Random) -> Picture:
    return layer(CLEAR, (2, 0), mirrored("""
        233233 344344 314344 314344 314341 314314 314141 314141 314314 314341 314344 314341
        31441. 3111.. 313... 22...."""), palette.LINEN)


def fire_0(_: Random) -> Picture:
    return whole("""
        .......1........ ......11....1... ..1...12....1... ..1..122...11... .11..1221..121..
        .121.12321.121.. .121123321.1221. 122212343212321. 1232234432223221 1233234543233321
        2343345543334432 2344345654344432 2445455654455442 3455556665556543 3456666666666543
        2345566666655432""", palette.FLAME)


def campfire_log_lit(rng: Random) -> Picture:
    """Embers in ash."""
    embers = colour(mottle(rng, 7, 7, [3, 3, 2, 1]), palette.FLAME)
    return overlay(colour(mottle(rng, 6, 6, [2, 3, 2, 1]), palette.COAL), embers,
                   mottle(rng, 8, 8, [3, 2]) > 0)


def slime_block(_: Random) -> Picture:
    jelly = whole(quartered(
        "33333333 31111111 31111111 31100000 31102222 31102222 31102222 31102222"), palette.SLIME)
    return layer(layer(jelly, (1, 1), "444 4.. 4..", palette.SLIME), (5, 5), "44 4.", palette.SLIME)


PAINTERS = [lantern, chain, chest_top, chest_side, barrel_side, barrel_top, bookshelf,
            crafting_table_top, crafting_table_front, crafting_table_side, note_block, jukebox_side,
            jukebox_top, flower_pot, blanket, banner, fire_0, campfire_log_lit, slime_block]
