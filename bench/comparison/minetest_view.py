"""How soon Minetest fills its view of a new world, and its memory and frame rate once it has."""
import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import minetest, screen

Picture = NDArray[np.int16]

SETTLED_AFTER_S = 12  # with no change to the picture and no new land
FRAMES_OVER_S = 8
TIME_LIMIT_S = 240


@dataclass(frozen=True)
class Result:
    first_frame_s: float  # with ground in it
    filled_s: float
    fps: float
    rss_mb: float


def settings(blocks: int) -> dict[str, object]:
    """A still picture at noon, uncapped, from 20 blocks above grassland."""
    mapblocks = blocks // 16 + 1
    return {
        "screen_w": screen.WIDTH, "screen_h": screen.HEIGHT, "viewing_range": blocks,
        "max_block_send_distance": mapblocks, "max_block_generate_distance": mapblocks,
        "client_mapblock_limit": 200_000, "fps_max": 1000, "fps_max_unfocused": 1000,
        "static_spawnpoint": "(-1800, 28, -1800)", "world_start_time": 12000, "time_speed": 0,
        "enable_clouds": False, "enable_sound": False, "enable_client_modding": True,
    }


def sample(display: screen.Screen) -> Picture:
    """Blue best tells sky from land. Chat at the top and the hotbar below are left out."""
    return display.pixels[60:640:4, ::8, 0].astype(np.int16)


def shows_ground(display: screen.Screen) -> bool:
    """Sky and fog are more blue than green, and grass is not."""
    lower_half = display.pixels[380:640:4, ::8].astype(np.int16)
    return bool((lower_half[..., 1] > lower_half[..., 0] + 10).mean() > 0.01)


def differ(a: Picture, b: Picture) -> bool:
    return bool((abs(a - b) > 24).mean() > 0.001)


def watch(game: minetest.Minetest, display: screen.Screen) -> list[tuple[float, Picture]]:
    """Timed pictures from the first frame with ground until the view has settled."""
    started = time.monotonic()
    pictures: list[tuple[float, Picture]] = []
    last_change, chunks = 0, 0
    while not pictures or pictures[-1][0] - pictures[last_change][0] < SETTLED_AFTER_S:
        time.sleep(0.25 if pictures else 0.02)
        now = time.monotonic() - started
        if game.process.poll() is not None or now > TIME_LIMIT_S:
            raise game.failure("never showed a settled picture")
        if pictures or (game.reports("frames") and shows_ground(display)):
            pictures.append((now, sample(display)))
            chunks, earlier_chunks = len(game.reports("chunk")), chunks
            if chunks != earlier_chunks or differ(pictures[-1][1], pictures[last_change][1]):
                last_change = len(pictures) - 1
    return pictures


def recent_fps(game: minetest.Minetest) -> float:
    frames = game.reports("frames")
    last_count, end = frames[-1]
    first_count, start = next(frame for frame in frames if frame[1] >= end - FRAMES_OVER_S)
    return float((last_count - first_count) / (end - start))


def measure(blocks: int) -> Result:
    with screen.start() as display, \
            minetest.start("view", settings(blocks), display.display) as game:
        pictures = watch(game, display)
        unfinished = [when for when, picture in pictures if differ(picture, pictures[-1][1])]
        if not unfinished:
            raise game.failure("drew no land")
        return Result(pictures[0][0], unfinished[-1], recent_fps(game), game.resident_megabytes())
