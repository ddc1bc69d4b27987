"""Doors, trapdoors, ladders and bars.

Their drawings are rows of shades 0 to 5, with 6 to 8 for ironwork and 9 for a hole.
"""
from functools import partial
from random import Random

import numpy as np

from . import palette
from .canvas import COLUMNS, ROWS, SIZE, Painter, Picture, Shades, colour, drawn
from .nature import mottle

HOLE = 9
# Where a door's panels and windows are: # is frame, . a sunken panel, | boards and o an opening.
# Each row gives the left half between the stiles, and how often it repeats.
DOORS = {
    "oak": "######*3 #oooo#*4 ######*1 #oooo#*4 ######*3 #....#*6 ######*2 #....#*6 ######*3",
    "spruce": "######*2 ||||||*28 ######*2",
    "birch": "######*3 #oo#oo*3 ######*1 #oo#oo*3 ######*1 #oo#oo*3 ######*4 #.....*11 ######*3",
    "jungle": "######*3 ####oo*1 ##o#oo*1 #oo#oo*4 ######*1 #oo#oo*2 ######*5 #|||||*12 ######*3",
    "acacia": "######*3 #oo#oo*11 ######*4 #oo#oo*7 ######*1 #.....*3 ######*3",
    "dark_oak": "######*3 #....#*5 ######*2 #....#*5 ######*3 #....#*11 ######*3",
    "crimson": "######*2 ||||||*3 |||###*1 ||##oo*1 ||#ooo*3 ||##oo*1 |||###*1 ||||||*18 ######*2",
    "iron": "######*3 #oooo#*3 ######*1 #oooo#*3 ######*3 #.....*6 ######*2 #.....*8 ######*3",
}
TRAPDOORS = {
    "oak": "######*3 #oooo#*4 ######*1",
    "spruce": "######*2 ||||||*6",
    "birch": "######*3 #.....*2 #..###*1 #..#oo*2",
    "jungle": "######*3 ###o#o*1 ##oo#o*1 #ooo#o*2 ######*1",
    "acacia": "######*3 #oo#oo*5",
    "dark_oak": "######*3 #....#*4 ######*1",
    "crimson": "######*2 ||||||*2 |||###*1 ||##oo*1 ||#ooo*2",
    "iron": "######*3 #ooo##*3 ######*2",
}
STRAPPED = ("spruce", "crimson")
RAMPS = palette.WOODS | {"iron": palette.IRON}


def half_rows(design: str) -> list[str]:
    runs = [run.split("*") for run in design.split()]
    return ["##" + row for row, count in runs for _ in range(int(count))]


def leaf(rng: Random, rows: list[str]) -> Shades:
    """Light falls from the top left, so a recess is dark along those edges."""
    marks = np.array([list(row + row[::-1]) for row in rows])
    columns = np.indices(marks.shape)[1]
    grain = np.vstack([mottle(rng, SIZE, 2, [1, 6, 2]) for _ in range(len(rows) // SIZE)]) - 1
    frame = marks == "#"
    after_frame = np.roll(frame, 1, 0) | np.roll(frame, 1, 1)
    before_frame = np.roll(frame, -1, 0) | np.roll(frame, -1, 1)
    boards = np.where(columns % 3 == 1, 1, 3 + grain)
    panels = np.where(before_frame, 5, np.minimum(3 + grain, 3))
    shades = np.where(frame, 4 + np.minimum(grain, 0), np.where(marks == "|", boards, panels))
    shades[~frame & after_frame] = 1
    shades[marks == "o"] = HOLE
    shades[frame & np.roll(marks == "o", -1, 0)] = 2
    shades[0], shades[:, 0] = 3, 3
    shades[-1], shades[:, -1] = 1, 1
    return shades


def add_strap(shades: Shades, row: int, length: int) -> None:
    shades[row, :length], shades[row + 1, :length] = 7, 6
    shades[row, 1:length:4] = 8


def finish(shades: Shades, family: str) -> Picture:
    return colour(shades, f"{RAMPS[family]} {palette.IRONWORK} 00000000")


def door(family: str, half: int, _: Random) -> Picture:
    shades = leaf(Random(family), half_rows(DOORS[family]))
    for row in (3, 26):
        add_strap(shades, row, 11 if family in STRAPPED else 2)
    shades[15:18, 12:14] = [[8, 7], [7, 6], [0, 6]]
    return finish(shades[half * SIZE:][:SIZE], family)


def trapdoor(family: str, rng: Random) -> Picture:
    rows = half_rows(TRAPDOORS[family])
    shades = leaf(rng, rows + rows[::-1])
    for row in (3, 11) if family == "spruce" else ():
        add_strap(shades, row, SIZE)
    return finish(shades, family)


def ladder(_: Random) -> Picture:
    bay = "9931999999993199 9455545554555439 9222122221222219 9920999999992099 "
    return finish(drawn(bay * 4), "oak")


def iron_bars(_: Random) -> Picture:
    shades = np.where(COLUMNS % 4 == 3, 4, np.where(COLUMNS % 4 == 0, 1, HOLE))
    for row in (2, 12):
        shades = np.where(ROWS == row, np.where(COLUMNS % 4 == 3, 5, 3), shades)
        shades = np.where((ROWS == row + 1) & (shades != HOLE), 0, shades)
    return finish(shades, "iron")


PAINTERS = [ladder, iron_bars]
FAMILIES: dict[str, Painter] = {}
for name in DOORS:
    FAMILIES[f"{name}_door_top"] = partial(door, name, 0)
    FAMILIES[f"{name}_door_bottom"] = partial(door, name, 1)
    FAMILIES[f"{name}_trapdoor"] = partial(trapdoor, name)
