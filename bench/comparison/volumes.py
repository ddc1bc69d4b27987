"""Volumes to mesh: uint8 cells in (y, z, x) order, where 0 is air."""
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
LAND = (256, 384, 384)
CUBE = (128, 128, 128)
GRASS, DIRT, STONE, ORE = 1, 2, 3, 4


def waves(rng: np.random.Generator, shape: tuple[int, ...], length: float) -> NDArray[np.float32]:
    """White noise with what is finer than `length` filtered out, and a deviation of 1."""
    field = rng.standard_normal([max(2, round(2 * side / length)) for side in shape], np.float32)
    for side in shape:
        knots = np.linspace(0, side, field.shape[0])
        weights = np.exp(-((np.arange(side)[:, None] - knots) / (knots[1] - knots[0])) ** 2)
        field = np.tensordot(field, weights.astype(np.float32), (0, 1))
    return np.asarray(field / field.std(), np.float32)


def hills(rng: np.random.Generator) -> Cells:
    height = 128 + sum(waves(rng, LAND[1:], length) * length / 8 for length in (160, 60, 20))
    depth = np.asarray(height, np.int16) - np.arange(LAND[0], dtype=np.int16)[:, None, None]
    layers = np.array([0, GRASS, DIRT, DIRT, DIRT, STONE], np.uint8)
    return np.asarray(layers[depth.clip(0, len(layers) - 1)])


def caves(rng: np.random.Generator, ground: Cells) -> Cells:
    cells = ground.copy()
    cells[(cells == STONE) & (waves(rng, LAND, 8) > 2.3)] = ORE
    cells[waves(rng, LAND, 40) + 0.4 * waves(rng, LAND, 14) > 1.2] = 0
    return cells


def generate(folder: Path, seed: int) -> list[Path]:
    rng = np.random.default_rng(abs(seed))
    ground = hills(rng)
    volumes = {"hills": ground, "caves": caves(rng, ground),
               "noise": rng.choice([0, 0, 0, 0, GRASS, DIRT, STONE, ORE], CUBE),
               "checker": np.indices(CUBE).sum(0) % 2}
    for name, cells in volumes.items():
        np.save(folder / name, cells.astype(np.uint8))
    return [folder / f"{name}.npy" for name in volumes]


def find(folder: Path) -> list[Path]:
    """Passes over arrays of other kinds."""
    def holds_cells(path: Path) -> bool:
        try:
            array = np.load(path, mmap_mode="r")
        except ValueError:
            return False
        return bool(array.dtype == np.uint8 and array.ndim == 3)

    return [path for path in sorted(folder.glob("*.npy")) if holds_cells(path)]
