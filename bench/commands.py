#!/usr/bin/python3
"""Times each command through `karst run`, at a usual size and at ten times it.

A time runs from sending the lines to reading the last answer, on land that is loaded as far as a
world keeps it. It is the least of a few runs. Fails if a command has no row here.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TERRAINS = ("default", "smooth")
RUNS, PATIENCE = 7, 0.1  # runs at most, and the seconds after which no more of them begin


@dataclass(frozen=True)
class Row:
    """Lines are templates: see fields(). `after` follows once for each line that was timed."""
    line: str
    count: int = 1  # of lines; if it is more than 1, this is what grows
    before: str = ""
    after: str = ""


def edit(line: str, count: int = 1, before: str = "") -> Row:
    return Row(line, count, before, after="undo")


ROWS = [
    edit("setblock {near} glass", 200), edit("setblock {far} glass", 200),
    edit("setblock {far} oak_fence", 200),
    edit("fill {box} stone"), edit("set {box} air"), edit("fill {box} water"),
    edit("fill {box} oak_fence"), edit("fill {box} cobblestone_wall"),
    edit("fill {box} oak_stairs"),
    Row("undo", before="fill {box} stone"), edit("redo", before="fill {box} stone\nundo"),
    Row("getblock {near}", 200), Row("getblock {far}", 200), Row("height {near_xz}", 200),
    Row("count {box}"), Row("hash {box}"),
    Row("select {box}", 200), Row("pos1 {near}", 200), Row("pos2 {near}", 200),
    Row("expand 1 east", 200, before="select {box}"), Row("deselect", 200), Row("wand", 200),
    edit("replace {box} stone glass"), edit("replace {box} air oak_fence"),
    edit("walls {box} stone"), edit("walls {box} cobblestone_wall"), edit("faces {box} stone"),
    edit("sphere {box} stone"), edit("sphere {box} glass_pane hollow"),
    edit("cylinder {box} stone"), edit("line {ends} stone 3"),
    Row("copy {box}"), edit("cut {box}"), edit("paste {beside}", before="copy {box}"),
    edit("paste {beside} skip-air", before="copy {box}"),
    edit("move {box} 7 east"), edit("stack {cube} {copies} east"),
    Row("rotate 90", before="copy {box}"), edit("rotate {box} 90"),
    Row("flip x", before="copy {box}"), edit("flip {box} y"),
    Row("export {box} {file}.schem"), Row("export {box} {file}.vox"),
    Row("export {box} {file}.glb"),
    edit("import {file}.schem {beside}", before="export {box} {file}.schem"),
    edit("import {file}.vox {beside}", before="export {box} {file}.vox"),
    edit("dig {ball}"), edit("raise {ball} stone"), edit("smooth {ball}"),
    edit("paint {ball} cobblestone"),
    Row("where", 200), Row("look {n} 0", 200), Row("fly off", 200), Row("noclip off", 200),
    Row("speed 20", 200), Row("give oak_stairs", 200),
    Row("hold forward+jump {ticks}", before="spawn"), Row("tp {near}", 200), Row("spawn", 5),
    Row("waypoint set w{n} {near}", 200, after="waypoint remove w{n}"),
    Row("locate desert", 2), Row("locate tower", 2),
    Row("dimension flat\ndimension overworld", 2),
    Row("tick {ticks}"), Row("time 12:00", 200), Row("seed", 200),
    Row("save\ntime 13:00", 5), Row("help", 5),
]


def fields(ground: int, growth: int, folder: str) -> dict[str, object]:
    """A box is 100 blocks each way across the surface, or ten times that area."""
    side, low = round(100 * math.sqrt(growth)), max(ground - 50, 1)
    return {"box": f"3 {low} 5 {2 + side} {low + 99} {4 + side}",
            "beside": f"{10 - 2 * side} {low + 3} 17",
            "cube": f"3 {ground - 15} 5 32 {ground + 14} 34", "copies": 10 * growth,
            "ends": f"0 {ground} 0 {200 * growth} {ground + 40} {50 * growth}",
            "ball": f"50 {ground} 50 {8 * growth ** (1 / 3):.1f}",
            "ticks": 200 * growth, "file": f"{folder}/build"}


def lines_of(template: str, count: int, known: dict[str, object], ground: int) -> list[str]:
    """Places are at random: near ones within 50 blocks, and far ones within 150."""
    pick = random.Random(1).randint
    return [line for n in range(count) for line in template.format(
        n=n, near=f"{pick(0, 100)} {ground + pick(-20, 20)} {pick(0, 100)}",
        far=f"{pick(-150, 150)} {ground + pick(-20, 60)} {pick(-150, 150)}",
        near_xz=f"{pick(0, 100)} {pick(0, 100)}", **known).splitlines()]


class Game:
    def __init__(self, karst: str, terrain: str, folder: str, by_cpu: bool) -> None:
        world = f"{folder}/{terrain}.karst"
        subprocess.run([karst, "new", world, "--seed", "1", "--terrain", terrain], check=True,
                       capture_output=True)
        self.process = subprocess.Popen([karst, "run", world, "--json", "--keep-going"], text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.DEVNULL)
        self.folder, self.by_cpu = folder, by_cpu
        self.ground: int = self.ask("height 50 50")["y"]

    def send(self, lines: list[str]) -> list[str]:
        orders, answers = self.process.stdin, self.process.stdout
        assert orders and answers
        writer = threading.Thread(target=print, args=lines,
                                  kwargs={"sep": "\n", "file": orders, "flush": True})
        writer.start()
        heard = [answers.readline() for _ in lines]
        writer.join()
        return heard

    def ask(self, line: str) -> Any:
        return json.loads(self.send([line])[0])

    def clock(self) -> float:
        if not self.by_cpu:
            return time.perf_counter()
        thread = Path(f"/proc/{self.process.pid}/task/{self.process.pid}")
        while ") R " in (thread / "stat").read_text():  # the count lags while it runs
            time.sleep(0.0001)
        return int((thread / "schedstat").read_text().split()[0]) / 1e9

    def milliseconds(self, row: Row, growth: int) -> float:
        count, growth = (row.count * growth, 1) if row.count > 1 else (1, growth)
        known = fields(self.ground, growth, self.folder)
        before, timed, after = (lines_of(template, times, known, self.ground) for template, times
                                in ((row.before, 1), (row.line, count), (row.after, count)))
        taken: list[float] = []
        deadline = time.perf_counter() + PATIENCE
        while len(taken) < 2 or (len(taken) < RUNS and time.perf_counter() < deadline):
            self.send(before + ["save"])
            start = self.clock()
            answers = self.send(timed)
            taken.append(self.clock() - start)
            for line, answer in zip(timed, answers):
                if not answer.startswith('{"ok":true'):
                    sys.exit(f"{line}: {answer}")
            self.send(after + ["save"])
        return min(taken) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*", help="time only these")
    parser.add_argument("--karst", default=str(ROOT / "build" / "karst"))
    parser.add_argument("--cpu", action="store_true",
                        help="the CPU time of the thread that answers, for a busy machine")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        games = [Game(given.karst, terrain, folder, given.cpu) for terrain in TERRAINS]
        declared = {form["usage"].split()[0] for form in games[0].ask("help")["commands"]}
        if missing := (declared | set(given.commands)) - {row.line.split()[0] for row in ROWS}:
            sys.exit(f"no row times {', '.join(sorted(missing))}")
        print("| Milliseconds | Lines | Cubes | ×10 | Ratio | Smooth | ×10 | Ratio |")
        print("|---" + "|--:" * 7 + "|")
        for row in ROWS:
            if given.commands and row.line.split()[0] not in given.commands:
                continue
            cells = ["`" + row.line.replace("\n", "; ") + "`", str(row.count)]
            for game in games:
                usual, tenfold = game.milliseconds(row, 1), game.milliseconds(row, 10)
                cells += [f"{usual:.2f}", f"{tenfold:.2f}", f"{tenfold / usual:.1f}"]
            print(f"| {' | '.join(cells)} |", flush=True)
        for game in games:
            game.process.communicate()


if __name__ == "__main__":
    main()
