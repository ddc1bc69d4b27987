"""How fast Minetest generates and edits, on one thread."""
import statistics
from dataclasses import dataclass

from . import minetest


@dataclass(frozen=True)
class Result:
    mblocks_s: float
    fill_stone_ms: float
    fill_air_ms: float


def measure(seed: int) -> Result:
    with minetest.start("generate", {"num_emerge_threads": 1, "fixed_map_seed": seed}) as server:
        server.finish()
        generated, stone, air = map(server.reports, ("mblocks_s", "stone_ms", "air_ms"))
        if not (generated and stone and air):
            raise server.failure("did not finish")
        return Result(generated[0], statistics.median(stone), statistics.median(air))
