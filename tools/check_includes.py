#!/usr/bin/python3
"""Checks that includes point only down the list of rooms, and that libraries stay in theirs."""
import argparse
import re
import sys
from functools import cache
from pathlib import Path
from typing import Iterator, Optional

# From the top down. Rooms on one floor may not include each other's private headers, but all may
# include those of common.
GAME_FLOORS = ["app", "ui", "sound", "render", "gpu", "pack", "platform"]
LIBRARY_FLOORS = ["starter", "command", "formats", "sim", "world", "store", "mesh light terrain",
                  "voxel", "base common"]
FLOOR = {room: number for number, rooms in enumerate(GAME_FLOORS + LIBRARY_FLOORS)
         for room in rooms.split()}

# The public headers that are not named after their room.
PUBLIC_ROOMS = {"blocks": "voxel", "far": "voxel", "chart": "world",
                "karst": "starter", "noise": "terrain", "recipe": "terrain",
                "view": "world", "volume": "world", "watch": "world", "saves": "store",
                "smooth": "mesh", "glsl": "mesh", "vertices": "mesh",
                "clip": "world", "shape": "world",
                "build": "sim", "sculpt": "sim", "waypoint": "sim", "senses": "sim",
                "probe": "sim", "transaction": "sim", "memory": "base", "lookalike": "base"}

CONFINED = [("SDL", "platform", re.compile(r"SDL")),
            ("OpenGL", "gpu", re.compile(r"(epoxy|GL|GLES\d?|EGL|OpenGL)/")),
            ("Vulkan", "gpu", re.compile(r"volk\.h|(vulkan|glslang)/")),
            ("Lua", "pack", re.compile(r"(lua[\d.]*/)?(lua|lauxlib|lualib|luaconf)\.h"))]

SYSTEM_ROOMS = {"base", "platform", "examples"}
SYSTEM_FAULT = "only base and platform may call the system"
SYSTEM_HEADER = re.compile(r"(sys|linux|mach)/|(unistd|fcntl|dirent|dlfcn|pthread|sched|semaphore|"
                           r"signal|spawn|poll|pwd|glob|ftw|libgen|termios|malloc|windows)\.h")
# Those that the standard headers declare too.
SYSTEM_CALL = re.compile(r"\b(realpath|mk[sd]temp|fileno|fdopen|popen|(?:un)?setenv|nanosleep|"
                         r"clock_gettime|(?:new|use|free)locale|pthread_\w+)\(")

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]')


@cache
def find(pattern: re.Pattern[str], file: Path) -> list[tuple[int, str]]:
    lines = enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
    return [(number, match[1]) for number, line in lines if (match := pattern.search(line))]


@cache
def resolve(root: Path, file: Path, name: str) -> Optional[Path]:
    """The project's own file that an include names."""
    places = (folder / name for folder in (file.parent, root / "src", root / "include"))
    return next((place.resolve() for place in places if place.is_file()), None)


def reached(root: Path, file: Path, name: str, seen: set[Path]) -> Iterator[str]:
    """The outside headers that an include brings in, however indirectly."""
    target = resolve(root, file, name)
    if target is None:
        yield name
    elif target not in seen:
        seen.add(target)
        for _, inner in find(INCLUDE, target):
            yield from reached(root, target, inner, seen)


def is_public(root: Path, file: Path) -> bool:
    return file.is_relative_to(root / "include")


def room_of(root: Path, file: Path) -> str:
    if is_public(root, file):
        return PUBLIC_ROOMS.get(file.stem, file.stem)
    parts = file.relative_to(root).parts
    return parts[1] if parts[0] == "src" else parts[0]


def fault_in(root: Path, file: Path, name: str) -> Optional[str]:
    room = room_of(root, file)
    if room not in SYSTEM_ROOMS and SYSTEM_HEADER.match(name):
        return SYSTEM_FAULT
    for library, home, pattern in CONFINED if room != "examples" else []:
        if room != home and any(map(pattern.match, reached(root, file, name, set()))):
            return f"only {home} may know {library}"
    target = resolve(root, file, name)
    if target is None:
        return None
    other = room_of(root, target)
    private = not is_public(root, target)
    if private and is_public(root, file):
        return "a public header may include only public headers"
    if other == room:
        return None
    if room == "examples":
        return "examples may include only public headers" if private else None
    if other == "common":
        return None
    if other not in FLOOR:
        return f"{other} is not in the list of rooms"
    if private and room in GAME_FLOORS and FLOOR[other] >= len(GAME_FLOORS):
        return "the game may use the library only through include/karst"
    if FLOOR[other] < FLOOR[room] or (private and FLOOR[other] == FLOOR[room]):
        return f"{other} is not below {room}"
    return None


def faults(root: Path) -> Iterator[str]:
    for folder in ("include", "src", "examples"):
        for file in sorted((root / folder).rglob("*.[ch]")):
            place, room = file.relative_to(root), room_of(root, file)
            if room not in FLOOR and room != "examples":
                yield f"{place}: {room} is not in the list of rooms"
                continue
            for line, name in find(INCLUDE, file):
                if fault := fault_in(root, file, name):
                    yield f"{place}:{line}: {name}: {fault}"
            if room not in SYSTEM_ROOMS:
                for line, name in find(SYSTEM_CALL, file):
                    yield f"{place}:{line}: {name}: {SYSTEM_FAULT}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).parent.parent)
    sys.exit("\n".join(faults(parser.parse_args().root.resolve())) or 0)


if __name__ == "__main__":
    main()
