#!/usr/bin/python3
"""Times the scenes that a player meets, at usual size and at ten times it, as a Markdown table.

Run it on an idle machine, and twice after a change to the shaders, since the first run compiles
them. The game runs on a private X display.
"""
import argparse
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterable, Iterator

from comparison.programs import ROOT, BenchError, build_karst, install
from comparison.table import figure

Figures = Iterator[tuple[str, float]]
Step = dict[str, float]


class Stage:
    """Runs the program in a folder of its own, which holds its worlds and settings."""

    def __init__(self, karst: Path, folder: Path, display: str, drawing: list[str]) -> None:
        self.karst, self.folder, self.drawing = karst, folder, drawing
        self.environment = os.environ | {
            "DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
            "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        self.worlds = folder / "karst/worlds"
        folder.mkdir()

    def call(self, *words: str, lines: Iterable[str] = ()) -> str:
        result = subprocess.run([str(self.karst), *words], input="\n".join(lines), text=True,
                                capture_output=True, cwd=self.folder, env=self.environment)
        if result.returncode != 0:
            raise BenchError(f"`karst {' '.join(words)}` failed: {result.stderr.strip()}")
        return result.stdout

    def seconds(self, *words: str, lines: Iterable[str] = ()) -> float:
        start = time.perf_counter()
        self.call(*words, lines=lines)
        return time.perf_counter() - start

    def make(self, *lines: str, terrain: str = "default") -> float:
        """Builds the world `w`, and returns the seconds that its commands took."""
        self.call("new", "w", "--seed", "1", "--terrain", terrain)
        return self.seconds("run", "w", lines=("time 12:00", "fly on") + lines)

    def play(self, *steps: str, world: str = "w", more: Iterable[str] = ()) -> list[Step]:
        """The figures of the start, and then of each step."""
        words = ["bench", "play", *world.split(), "--json", "--set", "vsync=off", *self.drawing]
        return [json.loads(line) for line in self.call(*words, *more, lines=steps).splitlines()]


LABELS = {"answer_ms": "on screen (ms)", "ground_s": "first ground (s)", "filled_s": "filled (s)",
          "frame_ms": "frame (ms)", "worst_frame_ms": "worst frame (ms)", "rss_mb": "memory (MB)",
          "worst_tick_ms": "worst ticking (ms)", "worst_stream_ms": "worst streaming (ms)"}


def show(name: str, step: Step, keys: str) -> Figures:
    return ((f"{name}, {LABELS[key]}", step[key]) for key in keys.split())


def start(stage: Stage, times: int) -> Figures:
    """A first start has no compiled shaders, and goes on compiling them as they are needed."""
    if times > 1:
        return
    stage.make()
    stage.environment["XDG_CACHE_HOME"] = str(stage.folder / "cache")
    for when in "First start", "Later":
        yield from show(f"{when}, title", stage.play(world="")[0], "answer_ms")
        opened, moved = stage.play("/tp 10000 200 0")
        yield from show(f"{when}, world", opened, "ground_s filled_s")
        yield from show(f"{when}, new sights", moved, "worst_frame_ms")
    yield "`run`, one answer (ms)", 1000 * stage.seconds("run", "w", lines=["where"])


def textures(stage: Stage, times: int) -> Figures:
    """A resource pack of 64 pixels, and one of 256."""
    from PIL import Image
    stage.make()
    pictures, side = stage.folder / "pack/assets/minecraft/textures/block", min(64 * times, 256)
    pictures.mkdir(parents=True)
    for path in (ROOT / "packs/base/textures").glob("*.png"):
        enlarged = Image.open(path).convert("RGBA").resize((side, side), Image.BICUBIC)
        enlarged.save(pictures / path.name, compress_level=1)
    yield from show("Opening", stage.play(more=["--textures", "pack"])[0], "ground_s rss_mb")


def saves(stage: Stage, times: int) -> Figures:
    """10,000 edited chunks: ten in each of 1,000 columns, with a pillar through them."""
    side = round((1000 * times) ** 0.5)
    places = [(32 * (i % side - side // 2) + 9, 32 * (i // side - side // 2) + 9)
              for i in range(1000 * times)]
    yield "Making (s)", stage.make(*(f"fill {x} 0 {z} {x + 1} 319 {z + 1} bricks"
                                     for x, z in places))
    yield "File (MB)", (stage.worlds / "w.karst").stat().st_size / 1e6
    yield "`info` (s)", stage.seconds("info", "w")
    yield "`verify` (s)", stage.seconds("verify", "w")
    yield "`repair`, as in Save a copy (s)", stage.seconds("repair", "w", "-o", "copy")
    opened, placed, saved, left = stage.play("/setblock ~2 ~ ~ stone", "/save", "leave")
    yield from show("Opening", opened, "ground_s filled_s rss_mb")
    yield from show("One block", placed, "answer_ms")
    yield from show("Saving", saved, "answer_ms")
    yield from show("Closing", left, "answer_ms")


def teleport(stage: Stage, times: int) -> Figures:
    """Within the view, by 10,000 blocks; and ten times as far, which is out of it."""
    stage.make()
    step = stage.play(f"/tp {10000 * times} 200 0")[1]
    yield from show("Arriving", step, "ground_s filled_s worst_stream_ms")


def forest(stage: Stage, times: int) -> Figures:
    """400 trees, 6 blocks apart."""
    half, chance = round(60 * times ** 0.5), random.Random(1)
    trees = [(x + chance.randrange(4), chance.randrange(106, 112), z + chance.randrange(4))
             for x in range(-half, half, 6) for z in range(-half, half, 6)]
    stage.make(f"fill {-half} 100 {-half} {half} 100 {half} grass_block", "tp 0 120 0",
               "look 30 -15",
               *(f"sphere {x} {y} {z} 3 oak_leaves\nfill {x} 101 {z} {x} {y} {z} oak_log"
                 for x, y, z in trees), terrain="void")
    opened, stood = stage.play("0.5")
    yield from show("Opening", opened, "filled_s")
    yield from show("Standing", stood, "frame_ms")


def torches(stage: Stage, times: int) -> Figures:
    """1,000 torches, 4 blocks apart, in a hall under the spawn."""
    side = round((1000 * times) ** 0.5)
    half = 2 * side
    stage.make(f"fill {-half} 39 {-half} {half} 48 {half} stone",
               f"fill {1 - half} 40 {1 - half} {half - 1} 47 {half - 1} air", "tp 0 43 0")
    yield "Placing all by `run` (s)", stage.seconds("run", "w", lines=(
        f"setblock {4 * (i % side) - half + 2} 40 {4 * (i // side) - half + 2} torch"
        for i in range(side * side)))
    opened, stood, placed = stage.play("0.5", "/setblock 0 40 0 torch")
    yield from show("Opening", opened, "filled_s")
    yield from show("Standing", stood, "frame_ms")
    yield from show("One more", placed, "answer_ms worst_stream_ms")


def dam(stage: Stage, times: int) -> Figures:
    """A lake 64 blocks long and 16 deep, on a ledge over the hills, loses its walls."""
    lake = f"{-32 * times} 190 -40 {32 * times} 206 -24"
    stage.make(f"fill {lake} stone",
               f"fill {1 - 32 * times} 191 -39 {32 * times - 1} 206 -25 water", "tp 0 200 20",
               "look 0 -20")
    _, _, flowing, saved = stage.play(f"/replace {lake} stone air", "4", "/save",
                                      more=["-o", "burst"])
    yield from show("Flowing", flowing, "frame_ms worst_frame_ms worst_tick_ms worst_stream_ms")
    yield from show("Saving", saved, "answer_ms")
    yield "200 more ticks by `run` (s)", stage.seconds("run", "burst", lines=["tick 200"])


HOUSE = ["fill 0 100 0 15 100 15 cobblestone", "walls 2 101 2 12 108 12 bricks",
         "walls 2 103 2 12 103 12 glass_pane", "walls 2 107 2 12 107 12 glass_pane",
         "fill 3 105 3 11 105 11 oak_planks", "walls 0 101 0 14 101 14 oak_fence",
         "fill 4 101 4 4 101 10 torch", "setblock 0 102 0 lantern"] + [
    f"walls {i} {108 + i} {i} {14 - i} {108 + i} {14 - i} oak_stairs" for i in range(1, 7)]


def town(stage: Stage, times: int) -> Figures:
    """100 houses with panes, stairs, fences and lamps, brought in from a .schem."""
    side = round((100 * times) ** 0.5)
    stage.make(*HOUSE, f"stack 0 100 0 15 115 15 {side - 1} east",
               f"stack 0 100 0 {16 * side - 1} 115 15 {side - 1} south",
               f"export 0 100 0 {16 * side - 1} 115 {16 * side - 1} town.schem", terrain="void")
    (stage.worlds / "w.karst").unlink()
    stage.make("tp 0 185 0", "look 30 -25")
    _, placed, stood, undone = stage.play(f"/import town.schem {-8 * side} 150 {-8 * side}", "0.5",
                                          "/undo")
    yield from show("Importing", placed, "answer_ms filled_s worst_stream_ms rss_mb")
    yield from show("Standing", stood, "frame_ms")
    yield from show("Undoing", undone, "answer_ms")


def menus(stage: Stage, times: int) -> Figures:
    """The title lists 20 worlds."""
    stage.make()
    screens = ["pause", "settings", "inventory", "console", "map"] if times == 1 else []
    steps = stage.play(*(step for name in screens for step in (name, "back")), "leave", "create",
                       more=["-o", "pictured"])
    (stage.worlds / "pictured.karst").replace(stage.worlds / "w.karst")
    for name, step in zip(screens + ["leaving"], steps[1::2]):
        yield from show(name.capitalize(), step, "answer_ms frame_ms")
    yield from show("New world", steps[-1], "answer_ms frame_ms")
    for number in range(1, 20 * times):
        shutil.copy(stage.worlds / "w.karst", stage.worlds / f"{number}.karst")
    yield from show("Title", stage.play(world="")[0], "answer_ms frame_ms")


def maps(stage: Stage, times: int) -> Figures:
    """`karst map`, with a radius of 2,048."""
    for terrain in "default", "underworld":
        stage.call("new", terrain, "--seed", "1", "--terrain", terrain)
        yield f"{terrain.capitalize()} (s)", stage.seconds("map", terrain, "-o", "map.png",
                                                           "--radius", str(2048 * times))


SCENES: dict[str, Callable[[Stage, int], Figures]] = {
    scene.__name__: scene
    for scene in (start, textures, saves, teleport, forest, torches, dam, town, menus, maps)}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE",
                        help=f"any of {', '.join(SCENES)}; by default, all")
    parser.add_argument("--size", default="1280x720", metavar="WxH", help="of the window")
    parser.add_argument("--karst", type=Path, metavar="PROGRAM",
                        help="the program to time; by default the one that ./play builds")
    arguments = parser.parse_args()
    for name in arguments.scenes:
        if name not in SCENES:
            parser.error(f"there is no scene called {name}; choose from {', '.join(SCENES)}")
    return arguments


def measure(arguments: argparse.Namespace, scratch: Path) -> None:
    install(["bench"])
    from comparison import screen  # needs numpy, which may only now be installed
    karst = arguments.karst.resolve() if arguments.karst else build_karst()
    print("| Scene | Measure | Usual | Ten times |\n|---|---|--:|--:|")
    with screen.start() as shown:
        for name in arguments.scenes or SCENES:
            usual, large = (dict(SCENES[name](Stage(karst, scratch / f"{name}{times}",
                                                    shown.display, ["--size", arguments.size]),
                                              times)) for times in (1, 10))
            for label, value in usual.items():
                print(f"| {name} | {label} | {figure(value)} |",
                      f"{figure(large[label]) if label in large else ''} |", flush=True)


def main() -> None:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped"))  # so that its files are removed
    try:
        with tempfile.TemporaryDirectory(prefix="karst-scenes-") as scratch:
            measure(arguments, Path(scratch))
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"scenes.py: {error}")


if __name__ == "__main__":
    main()
