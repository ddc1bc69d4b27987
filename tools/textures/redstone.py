"""Redstone parts, pistons and rails."""
from random import Random

import numpy as np

from . import palette
from .canvas import COLUMNS, ROWS, Picture, colour, overlay, sprinkle
from .furniture import boards
from .nature import mottle
from .sprites import CLEAR, layer, mirrored, quartered, whole


def redstone_dust_dot(_: Random) -> Picture:
    """A crossing, of which each wire shows a part. It is tinted by its power."""
    return whole("""
        .......32....... .......231...... ......142....... .......32....... .......23.......
        ......2332...... .1..1234432..1.. 3243234443323423 2332323443243232 ...1.233332...1.
        ......2221...... .......32....... .......241...... ......132....... .......23.......
        .......32.......""", palette.LINEN)


def lit_stick(head: str) -> Picture:
    stick = layer(CLEAR, (7, 9), "32 54 54 43 54 43 32", palette.TIMBER)
    return layer(stick, (6, 6), head, palette.REDSTONE)


def redstone_torch(_: Random) -> Picture:
    return lit_stick("3553 4554 3443")


def redstone_torch_off(_: Random) -> Picture:
    return lit_stick("0110 1211 0100")


def redstone_block(rng: Random) -> Picture:
    ring = np.maximum(abs(COLUMNS - 7.5), abs(ROWS - 7.5)).astype(np.int64)
    shades = np.array([1, 1, 1, 2, 2, 2, 3, 3])[ring] + (ring == 7) * np.sign(15 - ROWS - COLUMNS)
    return colour(sprinkle(rng, shades, 12, ["+", "++", "+. .+"]), palette.REDSTONE)


def caged_lamp(ramp: str) -> Picture:
    glass = whole(quartered(
        "00000000 02320122 03201233 02012344 00123455 01234556 02345566 02345666"), ramp)
    return layer(glass, (0, 0), quartered(
        "01111111 1...1... 1..1.... 1.1....1 11....1. 1....1.. 1...1... 1..1...."),
        palette.ROSEWOOD)


def redstone_lamp(_: Random) -> Picture:
    return caged_lamp(palette.DARK_AMBER)


def redstone_lamp_on(_: Random) -> Picture:
    return caged_lamp(palette.GLOWSTONE + " ffffff")


def plate(rng: Random, traces: str) -> Picture:
    slab = layer(colour(mottle(rng, 4, 6, [0, 0, 0, 0, 0, 5, 2]), palette.STONE), (0, 0),
                 quartered("33333333" + " 3......." * 7), palette.STONE)
    return layer(slab, (0, 1), mirrored(traces), palette.REDSTONE)


def repeater(rng: Random) -> Picture:
    return plate(rng, ".......1 " * 4 + "......11 .....1.2" + " .......2" * 8)


def comparator(rng: Random) -> Picture:
    return plate(rng, """
        .......1 .......1 .......1 .......2 ......2. .....2.. ....2... ....2... ....2...
        ....1... ....1... ....1222 .......2 .......2""")


def piston_top(rng: Random) -> Picture:
    return layer(colour(boards(rng, 6), palette.TIMBER), (0, 0), quartered(
        "2332.... 341..... 31...... 2......." + " ........" * 4), palette.STEEL)


def piston_top_sticky(rng: Random) -> Picture:
    return layer(piston_top(rng), (2, 2), """
        ....333..... ..3344333... .334433333.3 .34333333322 334333333332 333333333322
        .33333333322 .3333333332. 33333333322. 22.3333222.. ...22222.32. .....22..22.""",
                 palette.STALK)


def casing(rng: Random) -> Picture:
    shades = sprinkle(rng, mottle(rng, 6, 6, [0, 0, 4, 5]), 12, ["44 31", "54 .1", "43. .11"])
    return layer(colour(shades, palette.STONE), (0, 0), quartered("00000000" + " 0......." * 7),
                 palette.STONE)


def piston_side(rng: Random) -> Picture:
    head = overlay(casing(rng), colour(boards(rng, 6), palette.TIMBER), ROWS < 4)
    return layer(head, (0, 0), mirrored(
        "33...... 32...... 21...... 10...... 00000000" + " ......03" * 7 + " .....034 .....000"),
        palette.STEEL)


def piston_bottom(rng: Random) -> Picture:
    return layer(casing(rng), (4, 4), quartered("..00 .033 0321 0310"), palette.STEEL)


def panel(rng: Random, marks: str) -> Picture:
    dark = colour(mottle(rng, 4, 8, [0, 0, 0, 4, 5, 1]), palette.BASALT)
    frame = layer(dark, (0, 0), quartered("11111111" + " 1......." * 7), palette.BASALT)
    return layer(frame, (0, 1), mirrored(marks), palette.STONE)


def observer_front(rng: Random) -> Picture:
    face = panel(rng, """
        .5555555 .4434443 .3666663 .3.....3 .3.....3 .4555554 .3433343 .2222222 ........
        ..555555 ..4..... ..4..... ..333333""")
    return layer(face, (0, 4), mirrored(
        "..00000. ..00220." + " ........" * 5 + " ...00000 ...01111"), palette.COAL)


def observer_side(rng: Random) -> Picture:
    return panel(rng, ".5555555 .3333333 ........ ........" + " ...44444 ...00000 ........" * 3)


def observer_top(rng: Random) -> Picture:
    """The arrow points from the face to the back."""
    return panel(rng, """
        .5555555 .3333333 ........ ......45 ......45 ......45 ......45 ...55555 ....4555
        .....455 ......44 .......3""")


def observer_back(rng: Random) -> Picture:
    socket = panel(rng, "........ " * 4 + ".....455 .....4.. .....3.. .....3.. .....3.. .....222")
    return layer(socket, (6, 6), "0110 1321 1221 0110", palette.REDSTONE)


def rail(_: Random) -> Picture:
    sleepers = layer(CLEAR, (1, 1), "45544554455544 23322333223332 . . " * 4, palette.TIMBER)
    return layer(sleepers, (2, 0), "31........31 41........41 " * 8, palette.STEEL)


def activator_rail(rng: Random) -> Picture:
    return layer(rail(rng), (4, 0), "1......1 2..21..2 2..11..2 1......1 " * 4, palette.REDSTONE)


def rail_corner(_: Random) -> Picture:
    """Joins the south side to the east."""
    east, south = 15.5 - COLUMNS, 15.5 - ROWS
    radius, angle = np.hypot(east, south), np.arctan2(south, east)
    off_sleeper = radius * np.sin(angle % (np.pi / 6) - np.pi / 12)
    sleepers = overlay(CLEAR, colour(np.where(off_sleeper > 0, 5, 3), palette.TIMBER),
                       (abs(off_sleeper) < np.minimum(1, radius / 9)) & (radius < 15.5))
    ring = radius.astype(np.int64)
    return overlay(sleepers, colour(np.where(ring % 2, 4, 2), palette.STEEL),
                   np.isin(ring, (2, 3, 12, 13)))


PAINTERS = [redstone_dust_dot, redstone_torch, redstone_torch_off, redstone_block, redstone_lamp,
            redstone_lamp_on, repeater, comparator, piston_top, piston_top_sticky, piston_side,
            piston_bottom, observer_front, observer_side, observer_top, observer_back, rail,
            activator_rail, rail_corner]
