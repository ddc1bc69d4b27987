"""Stone that has been cut, carved, polished or laid."""
from functools import partial
from random import Random
from typing import Callable

import numpy as np

from . import palette
from .canvas import (COLUMNS, ROWS, SIZE, Painter, Picture, Shades, bevel, cells, clouds, colour,
                     drawn, overlay, sprinkle, stamp)
from .nature import mottle, speckled_rock, strata

COBBLES = """
    1455431.14554310 4544433156444321 4443332154433321 3333221043333221
    1222110.12222110 .0011455410011.0 4541.564443.1455 4432154443321564
    3332144333321544 3321.33332221443 221.0122221.0133 10145410010.45.1
    .15644431.156431 0544433321544332 0333332210333221 .0122211.0.1210."""

# The left halves of carvings, from the top down to the middle. A # is cut away.
ROSETTE = "........ ........ ..###### ..#..... ..#....# ..#...#. ..#..#.. ..#.#..#"
SUN = "........ ........ ######## ........ .#..#..# .#...#.. .#....## .#.##.#."


def cobbles(rng: Random) -> Shades:
    return sprinkle(rng, drawn(COBBLES.replace(".", "1")), 6, ["-", "+"])


def mossy(rng: Random, shades: Shades, bare: float) -> Picture:
    moss = clouds(rng, 4, 4) + 0.3 * clouds(rng, SIZE, SIZE) - 0.04 * shades
    return overlay(colour(shades, palette.STONE), colour((shades + 1) // 2, palette.MOSS),
                   moss > np.quantile(moss, bare))


def mossy_cobblestone(rng: Random) -> Picture:
    return mossy(rng, cobbles(rng), 0.6)


def courses(width: int, height: int) -> tuple[Shades, Shades]:
    """A running bond: each pixel's brick, and 1 where there is mortar."""
    along = (COLUMNS + ROWS // height * (width // 2)) % SIZE
    mortar = (ROWS % height == height - 1) | (along % width == width - 1)
    return ROWS // height * (SIZE // width) + along // width, mortar.astype(np.int64)


def ashlar(rng: Random, width: int = 16, height: int = 8) -> Shades:
    _, mortar = courses(width, height)
    shades = mottle(rng, 4, 8, [0, 0, 0, 5, 3]) + bevel(mortar > 0)
    return np.where(mortar, 0, sprinkle(rng, shades, 5, ["--", "-. .-", "++"]))


def mossy_stone_bricks(rng: Random) -> Picture:
    return mossy(rng, ashlar(rng), 0.68)


def cracked_stone_bricks(rng: Random) -> Picture:
    shades = ashlar(rng)
    stamp(shades, (3, 0), "05.... 105... .1005. ..1.05 .15.1. .1..05 ....1.")
    stamp(shades, (10, 8), "...05 ..015 1005. .51.. ..05. ..15. .05..")
    return colour(sprinkle(rng, shades, 4, ["1 5", "21"]), palette.STONE)


def brickwork(rng: Random) -> Shades:
    brick, mortar = courses(8, 4)
    shades = np.array([3, 2, 2, 3, 3, 3, 2, 3])[brick] + bevel(mortar > 0)
    return np.where(mortar, 0, sprinkle(rng, shades, 9, ["--", "++"]))


def bricks(rng: Random) -> Picture:
    wall = colour(brickwork(rng), palette.BRICK)
    return overlay(wall, colour(mottle(rng, 6, 6, [2, 5, 2]), palette.MORTAR), courses(8, 4)[1] > 0)


def tiles(rng: Random, size: int) -> Shades:
    joints = (ROWS % size == size - 1) | (COLUMNS % size == size - 1)
    tones = np.array([[rng.choice((2, 3, 3)) for _ in range(SIZE)] for _ in range(SIZE)])
    shades = tones[ROWS // size, COLUMNS // size] + np.maximum(bevel(joints), 0)
    return np.where(joints, 0, sprinkle(rng, shades, 8, ["--", "+"]))


def smooth(rng: Random) -> Shades:
    return sprinkle(rng, mottle(rng, 4, 6, [0, 0, 0, 6, 3]), 5, ["44", "2", "444"])


def dressed(shades: Shades, height: int = SIZE) -> Shades:
    """Gives each block of this height a lit edge and a shaded one."""
    lit = (ROWS % height == 0) | (COLUMNS == 0)
    shaded = (ROWS % height == height - 1) | (COLUMNS == SIZE - 1)
    return np.where(lit & shaded, 3, np.where(lit, 5, np.where(shaded, 1, shades)))


def polished(rng: Random) -> Shades:
    return dressed(sprinkle(rng, smooth(rng), 6, ["..4 .4. 4..", "22", ".5 4."]))


def carved(design: str, rng: Random) -> Shades:
    rows = [row + row[::-1] for row in design.split()]
    cut = np.array([list(row) for row in rows + rows[::-1]]) == "#"
    return dressed(np.where(cut, 0, smooth(rng) + np.maximum(bevel(cut), 0)))


def fluted(_: Random) -> Shades:
    return drawn("5412541254125431 " * SIZE)


def diorite(rng: Random) -> Picture:
    return speckled_rock(rng, palette.DIORITE)


def prismarine(rng: Random) -> Picture:
    shard, inside = cells(rng, 11)
    shades = np.where(inside < 0.5, 1, 3 + bevel(inside < 0.5) + (shard % 4 == 0))
    return overlay(colour(shades, palette.PRISMARINE), colour(shades, palette.PRISMARINE_BLUE),
                   shard % 3 == 1)


def in_ramp(pattern: Callable[[Random], Shades], ramp: str) -> Painter:
    return lambda rng: colour(pattern(rng), ramp)


PAINTERS = [mossy_cobblestone, mossy_stone_bricks, cracked_stone_bricks, bricks, diorite,
            prismarine]
FAMILIES = {
    "cobblestone": in_ramp(cobbles, palette.STONE),
    "stone_bricks": in_ramp(ashlar, palette.STONE),
    "chiseled_stone_bricks": in_ramp(partial(carved, ROSETTE), palette.STONE),
    "smooth_stone": in_ramp(lambda rng: dressed(smooth(rng)), palette.SMOOTH_STONE),
    "smooth_stone_slab_side": in_ramp(lambda rng: dressed(smooth(rng), 8), palette.SMOOTH_STONE),
    "polished_andesite": in_ramp(polished, palette.ANDESITE),
    "polished_diorite": in_ramp(polished, palette.DIORITE),
    "polished_granite": in_ramp(polished, palette.GRANITE),
    "polished_deepslate": in_ramp(polished, palette.DEEPSLATE),
    "cobbled_deepslate": in_ramp(cobbles, palette.DEEPSLATE),
    "deepslate_bricks": in_ramp(ashlar, palette.DEEPSLATE),
    "deepslate_tiles": in_ramp(partial(tiles, size=4), palette.DEEPSLATE),
    "mud_bricks": in_ramp(partial(ashlar, width=8), palette.MUD_BRICK),
    "nether_bricks": in_ramp(brickwork, palette.NETHER_BRICK),
    "red_nether_bricks": in_ramp(brickwork, palette.RED_NETHER_BRICK),
    "prismarine_bricks": in_ramp(partial(ashlar, width=8), palette.PRISMARINE),
    "dark_prismarine": in_ramp(partial(tiles, size=8), palette.DARK_PRISMARINE),
    "quartz_block_side": in_ramp(polished, palette.QUARTZ),
    "quartz_block_bottom": in_ramp(smooth, palette.QUARTZ),
    "quartz_bricks": in_ramp(ashlar, palette.QUARTZ),
    "quartz_pillar": in_ramp(fluted, palette.QUARTZ),
}
for name, sand in (("sandstone", palette.SAND), ("red_sandstone", palette.RED_SAND)):
    FAMILIES[name] = in_ramp(strata, sand)
    FAMILIES[f"{name}_top"] = in_ramp(smooth, sand)
    FAMILIES[f"cut_{name}"] = in_ramp(lambda rng: dressed(smooth(rng), 8), sand)
    FAMILIES[f"chiseled_{name}"] = in_ramp(partial(carved, SUN), sand)
