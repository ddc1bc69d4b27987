"""Soil, rock, plants and fluids."""
from random import Random

import numpy as np

from . import palette
from .canvas import (ROWS, SIZE, Picture, Shades, bands, bevel, cells, clouds, clustered, colour,
                     overlay, plain, shifted, sprinkle)


def mottle(rng: Random, across: int, down: int, shares: list[float]) -> Shades:
    """Patches of a few shades with ragged edges."""
    return clustered(bands(clouds(rng, across, down) + 0.45 * clouds(rng, SIZE, SIZE), shares))


def dirt(rng: Random) -> Picture:
    shades = mottle(rng, 6, 7, [0, 0, 3, 5, 2])
    clods = ["54 .1", "44. .11", "1", "54. 431 .1.", "21", "6 1", "45 11", "12"]
    return colour(sprinkle(rng, shades, 13, clods), palette.DIRT)


def grass_block_top(rng: Random) -> Picture:
    shades = mottle(rng, 6, 6, [0, 0, 3, 5, 2])
    blades = ["5 4 2", "4.4 .2.", ".4 42 1.", "4 2", "4. .4 .1", "2 1"]
    return colour(sprinkle(rng, shades, 20, blades), palette.GRASS)


def grass_block_side(rng: Random) -> Picture:
    """The turf hangs low, because a far hillside shows little but these faces."""
    fringe = np.array([7, 8, 7, 6, 7, 9, 8, 7, 7, 6, 7, 8, 9, 7, 6, 6])
    turf = mottle(rng, 8, 4, [0, 0, 0, 5, 4]) + (ROWS == 0) - 2 * (ROWS == fringe - 1)
    soil = dirt(rng)
    soil = overlay(soil, colour(plain(1), palette.DIRT), ROWS == fringe)
    return overlay(soil, colour(turf, palette.GRASS), ROWS < fringe)


def sand(rng: Random) -> Picture:
    shades = mottle(rng, 4, 8, [0, 0, 2.5, 6, 2])
    ripples = [".44. 2..2", "5", "444 .22", "1", "45", "44.. .222"]
    return colour(sprinkle(rng, shades, 12, ripples), palette.SAND)


def strata(rng: Random) -> Shades:
    layers = np.array([4, 4, 3, 3, 1, 3, 3, 2, 2, 0, 4, 3, 3, 2, 2, 1])
    sag = bands(clouds(rng, 4, 4), [3, 2])
    shades = clustered(layers[(ROWS - sag * (ROWS > 2) * (ROWS < 14)) % SIZE])
    return sprinkle(rng, shades, 8, ["++", "--", "+++"])


def gravel(rng: Random) -> Picture:
    pebbles = [".54. 5443 .331", "65 41", "43. 332 .10", "54 30", ".5. 543 .20", "32 20"]
    return colour(sprinkle(rng, mottle(rng, 8, 8, [0, 3, 5, 2]), 24, pebbles), palette.GRAVEL)


def clay(rng: Random) -> Picture:
    shades = mottle(rng, 4, 6, [0, 2, 6, 3])
    return colour(sprinkle(rng, shades, 6, ["44. .11", "333 .1.", "10"]), palette.CLAY)


def snow_block(rng: Random) -> Picture:
    shades = mottle(rng, 4, 6, [0, 0, 1.5, 5, 4])
    return colour(sprinkle(rng, shades, 8, [".55. 2..2", "5", "55 .2", "21"]), palette.SNOW)


def stone(rng: Random) -> Picture:
    shades = mottle(rng, 4, 8, [0, 0, 2.5, 6, 2.5])
    ledges = ["455.. .2112", ".44 221", "54 .2", "4444. ..221", "22", ".45. 21.."]
    return colour(sprinkle(rng, shades, 9, ledges), palette.STONE)


def speckled_rock(rng: Random, ramp: str) -> Picture:
    shades = mottle(rng, 6, 6, [0, 1, 4, 5, 2])
    return colour(sprinkle(rng, shades, 11, ["54 4.", "1. 11", "45", "10", ".4 42"]), ramp)


def andesite(rng: Random) -> Picture:
    return speckled_rock(rng, palette.ANDESITE)


def granite(rng: Random) -> Picture:
    return speckled_rock(rng, palette.GRANITE)


def calcite(rng: Random) -> Picture:
    shades = mottle(rng, 4, 5, [0, 0, 2, 5, 4])
    veins = ["..21 22.. 5...", "55", ".2 15", "22. ..2"]
    return colour(sprinkle(rng, shades, 7, veins), palette.CALCITE)


def deepslate(rng: Random) -> Picture:
    shades = mottle(rng, 3, 10, [0, 1, 4, 5, 1])
    plates = ["44544. .10011", "444 .10", ".4544 1001."]
    return colour(sprinkle(rng, shades, 8, plates), palette.DEEPSLATE)


def bedrock(rng: Random) -> Picture:
    shades = mottle(rng, 6, 8, [2, 3, 3, 2])
    return colour(sprinkle(rng, shades, 9, ["554 431 .00", "45 10", "4443 .100"]), palette.BEDROCK)


def obsidian(rng: Random) -> Picture:
    shards, inside = cells(rng, 7)
    shades = 1 + shards % 2 + np.maximum(bevel(inside < 0.7), 0)
    shades = np.where(inside < 0.7, 0, shades)
    return colour(sprinkle(rng, shades, 4, ["..4 .5. 4..", "43", ".4 4."]), palette.OBSIDIAN)


def water(rng: Random) -> Picture:
    shades = mottle(rng, 3, 8, [0, 3, 6, 2])
    crests = [".344. 3...3", "3443", "..33 33..", ".454. 3...."]
    return colour(sprinkle(rng, shades, 6, crests), palette.WATER)


def lava(rng: Random) -> Picture:
    """Low in contrast, or a pool would show every tile."""
    swirls = [".44. 4554 .4..", "44.. .455 ..4.", "21 12", ".5 56", "22. .11"]
    return colour(sprinkle(rng, mottle(rng, 5, 6, [0, 0, 3, 6, 2.5]), 9, swirls), palette.LAVA)


def ice(rng: Random) -> Picture:
    shades = bands(clouds(rng, 4, 4), [0, 2, 5, 3])
    shades = np.array([shifted(shades, -row, 0)[row] for row in range(SIZE)])
    glints = ["....4 ...5. ..5.. .4... 4....", ".4 4.", "..4 .5. 4..", "0.. .00"]
    return colour(sprinkle(rng, shades, 5, glints), palette.ICE)


PAINTERS = [dirt, grass_block_top, grass_block_side, sand, gravel, clay, snow_block, stone,
            andesite, granite, calcite, deepslate, bedrock, obsidian, water, lava, ice]
