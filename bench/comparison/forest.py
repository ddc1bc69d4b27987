"""One of Minetest's forests, alone in an empty world of each game, and seen from the same eye."""
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from . import minetest, minetest_view, screen

SIDE, RANGE = 320, 256
# From this far inside the south-west corner, the forest fills the view as far as the range.
INSET, ABOVE_TREETOPS = 32, 4
YAW, PITCH, FIELD_OF_VIEW = 45, -15, 70
FOG_START = 0.62  # Karst's, as a part of the range
HORIZON_ROW, LEAST_LIKENESS = 222, 0.93


@dataclass(frozen=True)
class Forest:
    schematic: Path
    eye_height: int


def save(seed: int, folder: Path) -> Forest:
    with minetest.start("save_forest", {"fixed_map_seed": seed, "forest_side": SIDE}) as server:
        server.finish()
        treetops = server.reports("treetops")
        if not treetops:
            raise server.failure("saved no forest")
        saved = shutil.copy(server.world / "forest.mts", folder)
        return Forest(Path(saved), treetops[0] + ABOVE_TREETOPS)


def import_into_karst(forest: Forest, karst: Path, world: Path) -> list[object]:
    """Returns the arguments that see it, for `karst bench view` or `karst shot`."""
    subprocess.run([karst, "new", world, "--terrain", "void", "--seed", "1"],
                   check=True, stdout=subprocess.DEVNULL)
    subprocess.run([karst, "run", world], input=f"import {forest.schematic.name} 0 0 0", text=True,
                   cwd=forest.schematic.parent, check=True, capture_output=True)
    return [world, "--at", f"{INSET},{forest.eye_height},{SIDE - INSET}",
            "--look", f"{YAW},{PITCH}", "--set", f"fov={FIELD_OF_VIEW}", "--time", "12:00",
            "--distance", RANGE, "--detail", RANGE]


def minetest_settings(forest: Forest) -> dict[str, object]:
    """Its z points north, and its blocks have whole numbers at their centres. Simple leaves have no
    inner faces, like Karst's."""
    eye = f"({INSET - 0.5}, {forest.eye_height - 0.5}, {INSET - 0.5})"
    return {**minetest_view.settings(RANGE), "mg_name": "singlenode",
            "server_map_save_interval": 9999,
            "default_privs": "fly", "free_move": True, "fog_start": FOG_START,
            "fov": FIELD_OF_VIEW, "leaves_style": "simple", "forest_side": SIDE,
            "forest_eye": eye, "forest_yaw": YAW, "forest_pitch": PITCH}


def find_land(rgb: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Below the horizon, where there are no clouds, only sky and fog are clearly blue."""
    lower = rgb[HORIZON_ROW:].astype(np.int16)
    return np.asarray(lower[..., 2] < lower[..., :2].max(axis=2) + 15)


def minetest_fps(forest: Forest, karsts_picture: Path) -> float:
    """Fails unless Minetest shows the same land."""
    ours = find_land(np.asarray(Image.open(karsts_picture)))
    with screen.start() as display, minetest.start(
            "show_forest", minetest_settings(forest), display.display, [forest.schematic]) as game:
        minetest_view.watch(game, display)
        likeness = (find_land(display.pixels[..., 2::-1]) == ours).mean()
        if likeness < LEAST_LIKENESS:
            raise game.failure(f"agrees with Karst on only {likeness:.0%} of the land")
        return minetest_view.recent_fps(game)
