#!/usr/bin/python3
"""Paints the base pack's textures. Each is seeded by its name, so every run gives the same."""
import argparse
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from textures import (crafted, furniture, ground, joinery, masonry, nature, plants, redstone,
                      timber, workshop)
from textures.canvas import SIZE, Painter, Picture

BASE_TEXTURES = Path(__file__).resolve().parent.parent / "packs/base/textures"


def paint_all() -> dict[str, Picture]:
    modules = (nature, timber, joinery, masonry, crafted, ground, plants, furniture, workshop,
               redstone)
    painters: dict[str, Painter] = {
        paint.__name__: paint for module in modules for paint in module.PAINTERS}
    painters |= timber.FAMILIES | joinery.FAMILIES | masonry.FAMILIES | crafted.FAMILIES
    return {name: paint(Random(name)) for name, paint in painters.items()}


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
