#!/usr/bin/env python3
"""Kills `karst run` at random moments, and prints the age of the oldest edit that was lost.

An edit's age counts from its answer. Usage: kill_benchmark.py build/karst [KILLS]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HEIGHT = 300  # above the land, so that a box is all air or all glass

Box = tuple[int, int, int, int, int, int]


def words(box: Box) -> str:
    return " ".join(map(str, box))


def row_of_boxes(count: int, gap: int) -> list[Box]:
    return [(i * gap - 2, HEIGHT, -2, i * gap + 1, HEIGHT + 40, 1) for i in range(count)]


def plan(kind: str, chance: random.Random) -> list[Box]:
    if kind == "large":
        large = (-500, HEIGHT, 100, 499, HEIGHT + 99, 1099)
        return [large, *row_of_boxes(chance.randrange(4), 8)]
    return row_of_boxes(chance.randint(1, 200), 8 if kind == "nearby" else 256)


def lost_age(karst: str, world: Path, boxes: list[Box], pause: float) -> float:
    subprocess.run([karst, "new", world, "--seed=1", "--terrain=flat"], check=True,
                   stdout=subprocess.DEVNULL)
    answered = []
    with subprocess.Popen([karst, "run", world], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as process:
        assert process.stdin and process.stdout
        for box in boxes:
            print(f"fill {words(box)} glass", file=process.stdin, flush=True)
            process.stdout.readline()
            answered.append(time.monotonic())
        time.sleep(pause)
        process.kill()
        killed = time.monotonic()
    script = "".join(f"count {words(box)}\n" for box in boxes)
    output = subprocess.check_output([karst, "run", world, "--json"], input=script, text=True)
    found = [list(json.loads(line)["blocks"]) for line in output.splitlines()]
    kept = found.count(["glass"])
    if found != [["glass"]] * kept + [["air"]] * (len(boxes) - kept):
        sys.exit("a command was half done, or saved out of turn")
    world.unlink()
    return killed - answered[kept] if kept < len(boxes) else 0


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    kills = int(sys.argv[2]) if len(sys.argv) == 3 else 200
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for kind, share in (("nearby", 0.6), ("scattered", 0.35), ("large", 0.05)):
            ages = [lost_age(sys.argv[1], Path(folder, "w.karst"), plan(kind, chance),
                             0.3 * chance.random() ** 4) for _ in range(round(kills * share))]
            print(f"{kind}: {len(ages)} kills, {sum(age > 0 for age in ages)} lost an edit, "
                  f"the oldest {1000 * max(ages, default=0):.0f} ms old")


if __name__ == "__main__":
    main()
