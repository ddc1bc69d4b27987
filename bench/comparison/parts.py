"""The parts of the comparison. Each times Karst and its peer, one after the other."""
import time
from dataclasses import astuple, dataclass
from functools import cache, cached_property
from pathlib import Path
from statistics import median
from typing import Any, Iterator, Optional

from . import forest, minetest_server, minetest_view, volumes
from .programs import BenchError, compile_peer, run_for_json
from .table import Row

HORIZON, FARTHEST, MAP_RADIUS = 32_768, 131_072, 16_384
RUNS = 3


@cache
def view_of_minetest(blocks: int) -> minetest_view.Result:
    """Now and then a run seems settled long before its land is complete."""
    runs = [astuple(minetest_view.measure(blocks)) for _ in range(RUNS)]
    return minetest_view.Result(*(median(figures) for figures in zip(*runs)))


def beside_minetest(name: str, ours: dict[str, float]) -> Iterator[Row]:
    for what, unit, key, blocks in (("first frame", "s", "first_frame_s", 190),
                                    ("filled", "s", "filled_s", 190),
                                    ("memory", "MB", "rss_mb", 190),
                                    ("drawing", "frames/s", "fps", 500)):
        yield Row(f"{name}, {what}", unit, ours[key],
                  f"Minetest at {blocks}", getattr(view_of_minetest(blocks), key))


@dataclass
class Comparison:
    karst: Path
    scratch: Path
    seed: int
    volume_folder: Optional[Path]
    view_range: int

    def run(self, *arguments: object) -> Any:
        return run_for_json([self.karst, *map(str, arguments), "--json"])

    def bench(self, *arguments: object) -> Any:
        return self.run("bench", *arguments)

    def bench_world(self, *arguments: object) -> Any:
        return self.bench(*arguments, "--seed", self.seed)

    def bench_view(self, distance: int, detail: int, *options: str) -> dict[str, float]:
        """A process starts only once, so the medians are taken here."""
        runs = [self.bench_world("view", "--distance", distance, "--detail", detail, *options)
                for _ in range(RUNS)]
        return {key: median(run[key] for run in runs) for key in runs[0]}

    @cached_property
    def server(self) -> minetest_server.Result:
        return minetest_server.measure(self.seed)

    def noise(self) -> Iterator[Row]:
        ours = self.bench("noise")
        theirs = run_for_json([compile_peer("stb_noise", self.scratch)])
        for dimensions in (3, 2):
            key = f"perlin{dimensions}_msamples_s"
            yield Row(f"Perlin noise, {dimensions}D", "million samples/s", ours[key],
                      "stb_perlin", theirs[key])

    def mesh(self) -> Iterator[Row]:
        folder = self.volume_folder
        paths = volumes.find(folder) if folder else volumes.generate(self.scratch, self.seed)
        if not paths:
            raise BenchError(f"{folder} has no .npy file of uint8 cells in three dimensions")
        peer = compile_peer("stb_mesh", self.scratch)
        for path in paths:
            ours, theirs = self.bench("mesh", path), run_for_json([peer, path])
            for style in ("plain", "shaded"):
                yield Row(f"Meshing {path.stem}, {style}", "ms", ours[style]["ms"],
                          "stb_voxel_render", theirs[f"{style}_ms"])

    def generate(self) -> Iterator[Row]:
        yield Row("Generating and lighting", "million blocks/s",
                  self.bench_world("generate")["mblocks_s"], "Minetest", self.server.mblocks_s)

    def edit(self) -> Iterator[Row]:
        ours, theirs = self.bench_world("edit"), self.server
        yield Row("100³ of stone", "ms", ours["fill_stone_ms"], "Minetest", theirs.fill_stone_ms)
        yield Row("100³ of air", "ms", ours["fill_air_ms"], "Minetest", theirs.fill_air_ms)
        yield Row("One block, until its meshes are ready", "ms", ours["block_ms"])
        yield Row("A brush stroke of radius 8, likewise", "ms", ours["stroke_ms"])
        for work in ("copy", "paste", "undo"):
            yield Row(f"100³ of land, {work}", "ms", ours[f"{work}_ms"],
                      "Karst's fill", ours["fill_land_ms"])

    def view(self) -> Iterator[Row]:
        distance = -(-self.view_range // 32) * 32
        ours = self.bench_view(distance, distance)
        theirs = view_of_minetest(self.view_range)
        name, peer = f"View of {distance}", f"Minetest at {self.view_range}"
        yield Row(f"{name}, filled", "s", ours["filled_s"], peer, theirs.filled_s)
        yield Row(f"{name}, memory", "MB", ours["rss_mb"], peer, theirs.rss_mb)
        yield Row(f"{name}, drawing", "frames/s", ours["fps"], peer, theirs.fps)

    def horizon(self) -> Iterator[Row]:
        usual = self.bench_view(HORIZON, 128)
        yield from beside_minetest(f"View of {HORIZON:,} at detail 128", usual)
        yield from beside_minetest(f"View of {HORIZON:,} at detail 512",
                                   self.bench_view(HORIZON, 512))
        farthest = self.bench_view(FARTHEST, 128)
        for what, unit, key in (("filled", "s", "filled_s"), ("memory", "MB", "rss_mb"),
                                ("a frame", "quads", "quads"), ("drawing", "frames/s", "fps")):
            yield Row(f"View of {FARTHEST:,} at detail 128, {what}", unit, farthest[key],
                      f"Karst at {HORIZON:,}", usual[key])

    def smooth(self) -> Iterator[Row]:
        yield from beside_minetest(f"Smooth view of {HORIZON:,} at detail 128",
                                   self.bench_view(HORIZON, 128, "--terrain", "smooth"))

    def forest(self) -> Iterator[Row]:
        saved = forest.save(self.seed, self.scratch)
        seen = forest.import_into_karst(saved, self.karst, self.scratch / f"wood{self.seed}.karst")
        ours = median(self.bench("view", *seen)["fps"] for _ in range(RUNS))
        picture = self.scratch / "forest.png"
        self.run("shot", *seen, "-o", picture)
        yield Row(f"The same forest, to {forest.RANGE}", "frames/s", ours,
                  "Minetest", forest.minetest_fps(saved, picture))

    def vulkan(self) -> Iterator[Row]:
        gl, vulkan = (self.bench_view(HORIZON, 128, "--gpu", api) for api in ("gl", "vulkan"))
        for what, unit, key in (("a frame", "ms", "frame_ms"), ("CPU time", "ms", "cpu_ms"),
                                ("the drawing thread's CPU time", "ms", "thread_cpu_ms"),
                                ("filled", "s", "filled_s"), ("memory", "MB", "rss_mb")):
            yield Row(f"Vulkan, {what}", unit, vulkan[key], "Karst on OpenGL", gl[key])

    def fly(self) -> Iterator[Row]:
        ours = self.bench_world("fly")
        yield Row("Flying, streaming a frame, 99th percentile", "ms", ours["stream_ms_p99"])
        yield Row("Flying, ground missing", "frames", ours["holes"])
        yield Row("Flying, memory", "MB", ours["rss_mb"])

    def map(self) -> Iterator[Row]:
        world = self.scratch / f"map{self.seed}.karst"
        self.run("new", world, "--seed", self.seed)
        seconds = []
        for _ in range(RUNS):
            started = time.monotonic()
            self.run("map", world, "-o", self.scratch / "map.png", "--radius", MAP_RADIUS)
            seconds.append(time.monotonic() - started)
        yield Row(f"Map of radius {MAP_RADIUS:,} at 2048² pixels", "s", median(seconds))
