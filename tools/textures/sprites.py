"""Hand-drawn pictures, built up in layers that each have their own ramp."""
import numpy as np

from .canvas import SIZE, Picture, Point, colour, overlay, plain, stamp

CLEAR: Picture = np.zeros((SIZE, SIZE, 4), np.uint8)


def layer(under: Picture, at: Point, sprite: str, ramp: str) -> Picture:
    """Draws rows of digits over a picture. A dot leaves its pixel."""
    shades = plain(-1)
    stamp(shades, at, sprite)
    return overlay(under, colour(shades, ramp), shades >= 0)


def standing(left: int, sprite: str, ramp: str) -> Picture:
    """A sprite alone, on the bottom row."""
    return layer(CLEAR, (left, SIZE - len(sprite.split())), sprite, ramp)


def whole(sprite: str, ramp: str) -> Picture:
    return layer(CLEAR, (0, 0), sprite, ramp)


def mirrored(sprite: str) -> str:
    """Completes a sprite of which the left half is given."""
    return " ".join(row + row[::-1] for row in sprite.split())


def quartered(sprite: str) -> str:
    """Completes a sprite of which the top left quarter is given."""
    rows = mirrored(sprite).split()
    return " ".join(rows + rows[::-1])
