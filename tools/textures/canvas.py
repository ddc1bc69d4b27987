"""Pixel-art strokes on a 16x16 canvas that wraps at its edges, so that every texture tiles.

A canvas holds shades: positions in a ramp of colours that runs from dark to light.
"""
import random
from typing import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

SIZE = 16
Field = NDArray[np.float64]
Shades = NDArray[np.int64]
Picture = NDArray[np.uint8]
Point = tuple[int, int]
Painter = Callable[[random.Random], Picture]

ROWS, COLUMNS = np.indices((SIZE, SIZE))


def plain(shade: int) -> Shades:
    return np.full((SIZE, SIZE), shade, np.int64)


def shifted(shades: Shades, right: int, down: int) -> Shades:
    return np.roll(shades, (down, right), (0, 1))


def clouds(rng: random.Random, across: int, down: int) -> Field:
    """Smooth noise with this many blobs across and down."""
    def weights(count: int) -> Field:
        apart = (np.arange(SIZE)[:, None] * count / SIZE - np.arange(count)) % count
        return np.asarray(np.maximum(0, 1 - np.minimum(apart, count - apart)))

    grid = np.array([[rng.random() for _ in range(across)] for _ in range(down)])
    # Without stripes or bright corners, the repeat is hard to spot from afar.
    grid -= 0.8 * grid.mean(0, keepdims=True)
    grid -= 0.8 * grid.mean(1, keepdims=True)
    return np.asarray(weights(down) @ grid @ weights(across).T)


def bands(field: Field, shares: Sequence[float]) -> Shades:
    """Gives shade n to shares[n] of the pixels, from the field's lowest to its highest."""
    limits = np.quantile(field, np.cumsum(shares)[:-1] / sum(shares))
    return np.asarray(np.digitize(field, limits), np.int64)


def clustered(shades: Shades) -> Shades:
    """A pixel unlike all four neighbours takes the shade of the one on its left."""
    alike = [shades == shifted(shades, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    return np.where(np.any(alike, axis=0), shades, shifted(shades, 1, 0))


def wrapped(offset: Field) -> Field:
    return (offset + SIZE / 2) % SIZE - SIZE / 2


def scatter(rng: random.Random, count: int) -> list[Point]:
    """Points that keep apart without forming a grid."""
    points = [(rng.randrange(SIZE), rng.randrange(SIZE))]
    while len(points) < count:
        tries = [(rng.randrange(SIZE), rng.randrange(SIZE)) for _ in range(24)]
        gaps = (wrapped(np.array(tries)[:, None] - np.array(points)) ** 2).sum(2).min(1)
        points.append(tries[int(gaps.argmax())])
    return points


def stamp(shades: Shades, at: Point, sprite: str) -> None:
    """Draws rows of digits, parted by spaces. A dot leaves its pixel, and + and - nudge it."""
    for down, row in enumerate(sprite.split()):
        for right, mark in enumerate(row):
            pixel = (at[1] + down) % SIZE, (at[0] + right) % SIZE
            if mark.isdigit():
                shades[pixel] = int(mark)
            elif mark != ".":
                shades[pixel] += 1 if mark == "+" else -1


def sprinkle(rng: random.Random, shades: Shades, count: int, sprites: Sequence[str]) -> Shades:
    for number, point in enumerate(scatter(rng, count)):
        stamp(shades, point, sprites[number % len(sprites)])
    return shades


def drawn(sprite: str) -> Shades:
    shades = plain(0)
    stamp(shades, (0, 0), sprite)
    return shades


def cells(rng: random.Random, count: int) -> tuple[Shades, Field]:
    """Each pixel's nearest of some scattered points, and how far inside that point's cell it is."""
    distances = np.array([
        np.hypot(wrapped(COLUMNS - x - rng.random()), wrapped(ROWS - y - rng.random()))
        for x, y in scatter(rng, count)])
    ordered = np.sort(distances, axis=0)
    return distances.argmin(0), ordered[1] - ordered[0]


def bevel(gaps: NDArray[np.bool_]) -> Shades:
    """Light falls from the top left: +1 on the edges of shapes that face it, -1 on the others."""
    marks = gaps.astype(np.int64)
    lit = shifted(marks, 0, 1) | shifted(marks, 1, 0)
    shaded = shifted(marks, 0, -1) | shifted(marks, -1, 0)
    return lit - shaded


def colour(shades: Shades, ramp: str) -> Picture:
    """The ramp is RRGGBB or RRGGBBAA words. Shades past its ends take the end colours."""
    colours = np.array([list(bytes.fromhex(word.ljust(8, "f"))) for word in ramp.split()], np.uint8)
    return np.asarray(colours[np.clip(shades, 0, len(colours) - 1)])


def overlay(under: Picture, over: Picture, where: NDArray[np.bool_]) -> Picture:
    return np.where(where[..., None], over, under)
