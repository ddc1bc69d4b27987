"""The woods: bark, rings, planks and leaves."""
from functools import partial
from random import Random
from typing import Callable, Iterable

import numpy as np

from . import palette
from .canvas import (COLUMNS, ROWS, SIZE, Painter, Picture, Shades, colour, overlay, plain,
                     sprinkle, stamp)
from .nature import mottle


def furrowed(rng: Random) -> Shades:
    shades = mottle(rng, 8, 3, [0, 0, 3, 5, 3])
    furrows = ["1. 04 05 04 14 .1", ".1 14 04 04 1.", "1. 14 04 .1 .1", "14 15 1."]
    return sprinkle(rng, shades, 11, furrows)


def scaly(rng: Random) -> Shades:
    scales = ["154 043 033 .11", "14 04 03 .1", "45. 431 330 10.", "1 0 1"]
    return sprinkle(rng, mottle(rng, 8, 4, [0, 1, 5, 4]), 15, scales)


def papery(rng: Random) -> Shades:
    scars = ["21002 ..12.", "212", ".22. 1001", "22", "2112", "33"]
    return sprinkle(rng, mottle(rng, 5, 6, [0, 0, 0, 1, 5, 4]), 8, scars)


def ringed(rng: Random) -> Shades:
    rings = ["45544. .10011", ".444 1101", "4454 .11.", "66. .66", "544.. 10011"]
    return sprinkle(rng, mottle(rng, 4, 8, [0, 0, 3, 5, 1]), 12, rings)


def veined(rng: Random) -> Shades:
    veins = [".4 .5 46 5. 5. 4.", "4. 5. 64 .5 .4", "0 0 0 1", "4 5 4"]
    return sprinkle(rng, mottle(rng, 8, 3, [0, 3, 5, 2]), 11, veins)


BARKS = {"oak": furrowed, "spruce": scaly, "birch": papery, "jungle": ringed, "acacia": furrowed,
         "dark_oak": furrowed, "crimson": veined}

ACROSS, DOWN = abs(COLUMNS - 7.5), abs(ROWS - 7.5)
EDGE = np.maximum(ACROSS, DOWN) > 7


def log(wood: str, rng: Random) -> Picture:
    return colour(BARKS[wood](rng), palette.BARKS[wood])


def rings(rng: Random) -> Shades:
    ring = ((ACROSS ** 4 + DOWN ** 4) ** 0.25).astype(np.int64)
    return sprinkle(rng, np.array([1, 4, 4, 2, 5, 4, 2, 4, 3])[ring], 7, ["-", "- -", "--"])


def log_top(wood: str, rng: Random) -> Picture:
    return overlay(colour(rings(rng), palette.WOODS[wood]), log(wood, rng), EDGE)


def stripped_log(rng: Random) -> Picture:
    grain = ["2 2 1 2 2", "5 5 5", "2 2 2", ".2. 214 204 .2. .2."]
    return colour(sprinkle(rng, mottle(rng, 12, 2, [0, 0, 1, 5, 4]), 7, grain), palette.PALE_WOOD)


def stripped_log_top(rng: Random) -> Picture:
    return colour(np.where(EDGE, plain(2), rings(rng)), palette.PALE_WOOD)


def planks(wood: str, rng: Random) -> Picture:
    shades = mottle(rng, 3, SIZE, [0, 0, 1.2, 5, 3]) + (ROWS % 4 == 0)
    shades = np.where(ROWS % 4 == 3, mottle(rng, 4, 4, [1, 2]), shades)
    for board, end in enumerate((11, 3, 14, 6)):
        stamp(shades, (end, board * 4), "15 14 14")
    return colour(shades, palette.WOODS[wood])


# Of each tree: how many sprigs make a layer, the sprigs in the shade, and those in the light.
ROUND = 12, [".33 332 21.", "33. 232 .21"], [".55 544 32.", "65. 443 .32", ".54 443 22."]
FOLIAGE = {
    "oak": ROUND,
    "dark_oak": ROUND,
    "spruce": (14, ["..3.. .323. 32.23", "3. 23 .2"],
               ["..5.. .434. 43.34", ".6. 434 3.3", "5. 34"]),
    "birch": (16, ["33 32", ".3 32"], ["65 43", ".5 54 3.", "54 .3"]),
    "jungle": (8, [".333 3332 322. 21..", "333. 2333 .223 ..12"],
               [".565 5544 443. 32..", "65.. 4554 3444 .232", ".55. 5644 4443 .32."]),
    "acacia": (13, ["3333 .22.", "333 21."], ["5654 .332", ".55. 4433", "554 32."]),
}


def leaves(wood: str, rng: Random) -> Picture:
    count, shaded, lit = FOLIAGE[wood]
    shades = sprinkle(rng, mottle(rng, 8, 8, [2, 4, 3]), count, shaded)
    return colour(sprinkle(rng, shades, count, lit), palette.CANOPIES[wood])


def family(paint: Callable[[str, Random], Picture], suffix: str,
           woods: Iterable[str] = BARKS) -> dict[str, Painter]:
    return {f"{wood}_{suffix}".replace("crimson_log", "crimson_stem"): partial(paint, wood)
            for wood in woods}


PAINTERS = [stripped_log, stripped_log_top]
FAMILIES = (family(log, "log") | family(log_top, "log_top") | family(planks, "planks")
            | family(leaves, "leaves", FOLIAGE))
