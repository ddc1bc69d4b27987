"""Masonry, wood, glass and lights."""
from random import Random

import numpy as np

from . import palette
from .canvas import (COLUMNS, ROWS, SIZE, Picture, Shades, bevel, cells, clouds, colour, drawn,
                     overlay, plain, sprinkle, stamp)
from .nature import mottle

COBBLES = """
    1455431.14554310 4544433156444321 4443332154433321 3333221043333221
    1222110.12222110 .0011455410011.0 4541.564443.1455 4432154443321564
    3332144333321544 3321.33332221443 221.0122221.0133 10145410010.45.1
    .15644431.156431 0544433321544332 0333332210333221 .0122211.0.1210."""

PANE = """
    5555555555555554 5000000000000003 5000020000000003 5000201000000003
    5002010000000003 5020100000000003 5001000000000003 5000000000000003
    5000000000000003 5000000000000003 5000000000000003 5000000000001003
    5000000000010003 5000000000100003 5000000000000003 4333333333333333"""

RIM = (np.minimum(ROWS, COLUMNS) == 0) | (np.maximum(ROWS, COLUMNS) == SIZE - 1)


def cobbles(rng: Random) -> Shades:
    return sprinkle(rng, drawn(COBBLES.replace(".", "1")), 6, ["-", "+"])


def cobblestone(rng: Random) -> Picture:
    return colour(cobbles(rng), palette.STONE)


def mossy_cobblestone(rng: Random) -> Picture:
    shades = cobbles(rng)
    moss = clouds(rng, 4, 4) + 0.3 * clouds(rng, SIZE, SIZE) - 0.04 * shades
    return overlay(colour(shades, palette.STONE), colour((shades + 1) // 2, palette.MOSS),
                   moss > np.quantile(moss, 0.6))


def courses(width: int, height: int) -> tuple[Shades, Shades]:
    """A running bond: each pixel's brick, and 1 where there is mortar."""
    along = (COLUMNS + ROWS // height * (width // 2)) % SIZE
    mortar = (ROWS % height == height - 1) | (along % width == width - 1)
    return ROWS // height * (SIZE // width) + along // width, mortar.astype(np.int64)


def stone_bricks(rng: Random) -> Picture:
    _, mortar = courses(16, 8)
    shades = mottle(rng, 4, 8, [0, 0, 0, 5, 3]) + bevel(mortar > 0)
    sprinkle(rng, shades, 5, ["--", "-. .-", "++"])
    return colour(np.where(mortar, 0, shades), palette.STONE)


def bricks(rng: Random) -> Picture:
    brick, mortar = courses(8, 4)
    shades = np.array([3, 2, 2, 3, 3, 3, 2, 3])[brick] + bevel(mortar > 0)
    sprinkle(rng, shades, 9, ["--", "++"])
    joints = colour(mottle(rng, 6, 6, [2, 5, 2]), palette.MORTAR)
    return overlay(colour(shades, palette.BRICK), joints, mortar > 0)


def oak_planks(rng: Random) -> Picture:
    shades = mottle(rng, 3, SIZE, [0, 0, 1.2, 5, 3]) + (ROWS % 4 == 0)
    shades = np.where(ROWS % 4 == 3, mottle(rng, 4, 4, [1, 2]), shades)
    for board, end in enumerate((11, 3, 14, 6)):
        stamp(shades, (end, board * 4), "15 14 14")
    return colour(shades, palette.PLANKS)


def glass(_: Random) -> Picture:
    return colour(drawn(PANE), palette.GLASS)


def stained_glass(dye: str) -> Picture:
    dark, deep, pure, light, glint = dye.split()
    return colour(drawn(PANE), f"{pure}78 {light}90 {glint}a8 {dark}dc {deep}dc {pure}dc")


def glowstone(rng: Random) -> Picture:
    crystal, inside = cells(rng, 10)
    shades = 2 + (inside * 0.85).astype(np.int64) + (crystal % 3 == 0) + bevel(inside < 0.6)
    return colour(np.where(inside < 0.6, crystal % 2, shades), palette.GLOWSTONE)


def lamp(dye: str) -> Picture:
    across, down = abs(COLUMNS - 7.5), abs(ROWS - 7.5)
    shades = 4 - np.digitize(np.hypot(across, down), [2.9, 5.1, 7.2]).astype(np.int64)
    shades -= across + down == 8
    frame = plain(1) + (np.minimum(ROWS, COLUMNS) == 0) - (np.maximum(ROWS, COLUMNS) == SIZE - 1)
    return overlay(colour(shades, dye), colour(frame, palette.LAMP_FRAME),
                   RIM | (across + down > 11))


def torch(_: Random) -> Picture:
    shades = plain(0)
    stamp(shades, (6, 4), "6776 6776 5665 4554 .11. .32. .32. .22. .32. .32. .21. .21.")
    return colour(shades, palette.TORCH)


def torch_top(_: Random) -> Picture:
    shades = plain(0)
    stamp(shades, (6, 6), "6666 6776 6776 6666")
    return colour(shades, palette.TORCH)


PAINTERS = [cobblestone, mossy_cobblestone, stone_bricks, bricks, oak_planks, glass, glowstone,
            torch, torch_top]
