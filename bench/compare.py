#!/usr/bin/python3
"""Times Karst beside the peers that Debian packages, and prints a Markdown table.

Run it on an idle machine. Missing packages are installed, as ./play does.
"""
import argparse
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from comparison import table
from comparison.programs import BenchError, build_karst, install

PARTS = ["noise", "mesh", "generate", "edit", "view", "horizon", "smooth", "forest", "vulkan",
         "fly", "map"]
WITH_MINETEST = {"generate", "edit", "view", "horizon", "smooth", "forest"}
SEEDLESS = {"noise", "mesh"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], metavar="SEED",
                        help="time a world of each seed, and give the medians (1)")
    parser.add_argument("--volumes", type=Path, metavar="DIR",
                        help="mesh the uint8 .npy files in DIR, in place of generated ones")
    parser.add_argument("--range", type=int, default=500, metavar="BLOCKS",
                        help="Minetest's range in `view` (500); Karst's is in whole chunks")
    parser.add_argument("--karst", type=Path, metavar="PROGRAM",
                        help="the program to time; by default the one that ./play builds")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part not in PARTS:
            parser.error(f"there is no part called {part}; choose from {', '.join(PARTS)}")
    if arguments.volumes and not arguments.volumes.is_dir():
        parser.error(f"{arguments.volumes} is not a folder")
    if not 32 <= arguments.range <= 1024:
        parser.error("--range must be from 32 to 1024")
    return arguments


def measure(arguments: argparse.Namespace, scratch: Path) -> Iterator[table.Row]:
    chosen = arguments.parts or PARTS
    install(["bench"] + ["minetest"] * any(part in WITH_MINETEST for part in chosen)
            + ["vulkan"] * ("vulkan" in chosen))
    from comparison.parts import Comparison  # needs numpy, which may only now be installed
    karst = arguments.karst.resolve() if arguments.karst else build_karst()
    comparisons = [Comparison(karst, scratch, seed, arguments.volumes, arguments.range)
                   for seed in arguments.seeds]
    for part in (part for part in PARTS if part in chosen):
        print(f"Timing {part}...", file=sys.stderr)
        for comparison in comparisons[:1] if part in SEEDLESS else comparisons:
            yield from getattr(comparison, part)()


def main() -> None:
    arguments = parse_arguments()
    # Leaving by exception stops the peers and removes their files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped"))
    rows: list[table.Row] = []
    try:
        with tempfile.TemporaryDirectory(prefix="karst-compare-") as scratch:
            for row in measure(arguments, Path(scratch)):
                rows.append(row)
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare.py: {error}")
    finally:
        if rows:
            print(*table.lines(rows), sep="\n")


if __name__ == "__main__":
    main()
