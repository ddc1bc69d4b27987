"""Glass, lights, and the pale pictures that dyes tint."""
from functools import partial
from random import Random

import numpy as np

from . import palette
from .canvas import (COLUMNS, ROWS, SIZE, Picture, bevel, cells, colour, drawn, overlay, plain,
                     sprinkle, stamp)
from .nature import mottle

PANE = """
    5555555555555554 5000000000000003 5000020000000003 5000201000000003
    5002010000000003 5020100000000003 5001000000000003 5000000000000003
    5000000000000003 5000000000000003 5000000000000003 5000000000001003
    5000000000010003 5000000000100003 5000000000000003 4333333333333333"""

RIM = (np.minimum(ROWS, COLUMNS) == 0) | (np.maximum(ROWS, COLUMNS) == SIZE - 1)


def glass(_: Random) -> Picture:
    return colour(drawn(PANE), palette.GLASS)


def white_stained_glass(_: Random) -> Picture:
    return colour(drawn(PANE), palette.STAINED_GLASS)


def white_wool(rng: Random) -> Picture:
    """Columns of knitted stitches."""
    stitches = np.tile([[4, 2, 2, 4], [3, 4, 3, 2], [4, 3, 2, 3], [2, 4, 4, 2]], (4, 4))
    return colour(stitches + mottle(rng, 5, 5, [1, 5, 2]) - 1, palette.WOOL)


def white_concrete(rng: Random) -> Picture:
    shades = mottle(rng, 7, 7, [0, 0, 1, 6, 2])
    return colour(sprinkle(rng, shades, 9, ["1", "5", "2"]), palette.PLASTER)


def white_terracotta(rng: Random) -> Picture:
    shades = mottle(rng, 4, 9, [0, 0, 3, 5, 2])
    return colour(sprinkle(rng, shades, 8, ["11", "455", "211", "0"]), palette.PLASTER)


def color(rng: Random) -> Picture:
    """All but white, so that a block has the colour that it is named for."""
    return colour(mottle(rng, 8, 8, [1, 3]), "fafafa ffffff")


def glowstone(rng: Random) -> Picture:
    crystal, inside = cells(rng, 10)
    shades = 2 + (inside * 0.85).astype(np.int64) + (crystal % 3 == 0) + bevel(inside < 0.6)
    return colour(np.where(inside < 0.6, crystal % 2, shades), palette.GLOWSTONE)


def lamp(dye: str, _: Random) -> Picture:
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


PAINTERS = [glass, white_stained_glass, white_wool, white_concrete, white_terracotta, color,
            glowstone, torch, torch_top]
FAMILIES = {f"{name}_lamp": partial(lamp, dye) for name, dye in palette.DYES.items()}
