"""How fast Minetest generates and edits, on one thread."""
import statistics
import subprocess
from dataclasses import dataclass

from . import minetest

TIME_LIMIT_S = 180


@dataclass(frozen=True)
class Result:
    mblocks_s: float
    fill_stone_ms: float
    fill_air_ms: float


def measure(seed: int) -> Result:
    with minetest.start("generate", {"num_emerge_threads": 1, "fixed_map_seed": seed}) as server:
        try:
            server.process.wait(TIME_LIMIT_S)
        except subprocess.TimeoutExpired:
            raise server.failure(f"took over {TIME_LIMIT_S} s") from None
        generated, stone, air = map(server.reports, ("mblocks_s", "stone_ms", "air_ms"))
        if server.process.returncode or not (generated and stone and air):
            raise server.failure("did not finish")
        return Result(generated[0], statistics.median(stone), statistics.median(air))
