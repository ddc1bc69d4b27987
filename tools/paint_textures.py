#!/usr/bin/python3
"""Paints the base pack's textures. Each is seeded by its name, so every run gives the same."""
import argparse
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from textures import crafted, furniture, ground, nature, palette, plants, redstone, workshop
from textures.canvas import SIZE, Picture

BASE_TEXTURES = Path(__file__).resolve().parent.parent / "packs/base/textures"


def paint_all() -> dict[str, Picture]:
    pictures = {paint.__name__: paint(Random(paint.__name__))
                for module in (nature, crafted, ground, plants, furniture, workshop, redstone)
                for paint in module.PAINTERS}
    for name, dye in palette.DYES.items():
        pictures[f"{name}_stained_glass"] = crafted.stained_glass(dye)
        pictures[f"{name}_lamp"] = crafted.lamp(dye)
    return pictures


def save_sheet(pictures: list[Picture], path: Path) -> None:
    """Shows each texture tiled and enlarged, which is where seams and repeats stand out."""
    tiles, zoom, columns = 3, 5, 7
    step = SIZE * tiles + 2
    sheet = Image.new("RGBA", (columns * step, -(-len(pictures) // columns) * step), "#50606c")
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        tiled = Image.fromarray(np.tile(picture, (tiles, tiles, 1)))
        sheet.alpha_composite(tiled, (column * step + 1, row * step + 1))
    sheet.resize((sheet.width * zoom, sheet.height * zoom), Image.Resampling.NEAREST).save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheet", type=Path, metavar="FILE.png", help="also save a contact sheet")
    arguments = parser.parse_args()
    pictures = paint_all()
    for name, picture in pictures.items():
        Image.fromarray(picture).save(BASE_TEXTURES / f"{name}.png", optimize=True)
    if arguments.sheet:
        save_sheet(list(pictures.values()), arguments.sheet)


if __name__ == "__main__":
    main()
