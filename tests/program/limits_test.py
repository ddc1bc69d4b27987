"""Stated limits, under caps on memory and time: just inside works, and past is refused."""

import gzip
import io
import json
import resource
import subprocess
import unittest
from pathlib import Path
from typing import Callable

from PIL import Image

from build_files import group, model, nbt, payload, region, shape, sponge, vox
from program import KARST, PATIENCE, ProgramTest, Result

# A sanitizer reserves terabytes, and is many times slower.
CAPPED = b"__asan_init" not in Path(KARST).read_bytes()
CPU_SECONDS, MEGABYTES = 10, 512

# A line with a number in it, the number just inside, some past it, and the cause that is named.
COMMANDS = [
    ("setblock {} 0 0 dirt", -10**9, (-10**9 - 1, -10**30), "1000000000"),
    ("setblock 0 {} 1000000000 dirt", 16383, (16384, 2**32), "16383"),
    ("fill 0 1 0 {} 1 0 torch", 255, (256, 10**6), "256 blocks"),
    ("sphere 0 0 0 {} dirt", 9, (1000, 2**31), "0 to 999"),
    ("cylinder 99 0 0 0 {} dirt", 16384, (16385, 2**31), "16384"),
    ("line 0 400 0 0 400 1 dirt {}", 32, (33, 2**31), "0 to 32"),
    ("line 500 0 0 500 {} 0 dirt 1", 8191, (8192, 16383), "8192 blocks long"),
    ("stack 0 0 0 0 0 0 {} up", 2000, (2001, 2**31), "2000"),
    ("move 0 0 0 0 0 0 {} east", 10**9, (10**9 + 1, 2**32), "1000000000"),
    ("dig 5000 9000 0 {}", 0.5, (0.49, 128.01, 1e300), "0.5 to 128"),
    ("speed {}", 500, (500.1, 1e300), "1 to 500"),
    ("give dirt {}", 9, (10, 2**32 + 1), "1 to 9"),
    ("hold sneak {}", 100, (10**6 + 1, 2**32 + 1), "1000000"),
    ("waypoint set {}", "é" * 32, ("é" * 32 + "a", "a" * 4000), "64 bytes"),
    ("export 0 9 0 {} 9 0 a.schem", 9, (32767, 10**9), "32767"),
    ("export 0 0 0 1023 {} 1023 a.schem", 0, (255, 16383), "268435456"),
    ("where{}", " " * 4091, (" " * 4092, " " * 10**6), "4096 bytes"),
]

# Stages of a terrain, the greatest N that they take, and the cause that is named past it.
PRELUDE = """
local function many(count, make)
    local list = {}
    for i = 1, count do list[i] = make(i) end
    return list
end
local function cube(side)
    return karst.template():set(0, 0, 0, "dirt"):set(side - 1, side - 1, side - 1, "dirt")
end
local function rare(templates, spacing)
    return { templates = templates, spacing = spacing or 999, chance = 0.0001 }
end
"""
STAGES = [
    ("rules = many(N, function() return { block = 'dirt' } end)", 64, "64"),
    ("rules = { { block = 'dirt', max_depth = N } }", 16, "16"),
    ("carvers = many(N, function() return { where = karst.y } end)", 16, "16"),
    ("covers = many(N, function() return { block = 'poppy', on = { 'dirt' } } end)", 64, "64"),
    ("covers = { { block = 'poppy', on = many(N, function() return 'dirt' end) } }", 8, "8"),
    ("biomes = many(N, function(i) return { name = 'b' .. i } end)", 64, "64"),
    ("tint = { red = karst.noise2 { wavelength = N } }", 1 << 20, "1048576"),
    ("tint = { red = karst.x:spline(many(N, function(i) return { i, 1 } end)) }", 32, "32"),
    ("scatters = many(N, function() return rare { cube(1) } end)", 64, "64"),
    ("scatters = { rare(many(N, function() return cube(1) end)) }", 512, "512"),
    ("scatters = { rare { karst.template():set(N - 1, 0, 0, 'dirt') } }", 512, "512"),
    ("scatters = { rare({ cube(1) }, N) }", 16384, "16384"),
    ("scatters = many(N, function() return rare({ cube(16) }, 2) end)", 16, "16384"),
]


STONE, DOT = sponge((1, 1, 1), ["stone"]), model((1, 1, 1), (0, 0, 0, 1))


def nested_tags(depth: int) -> bytes:
    return b"\x0a\0\0" + payload(STONE)[:-1] + b"\x0a\0\0" * (depth - 1) + bytes(depth)


def unpacking_to(size: int) -> bytes:
    """What follows the root tag is never read."""
    tags = nested_tags(1)
    megabytes, rest = divmod(size - len(tags), 1 << 20)
    return gzip.compress(tags + bytes(rest)) + gzip.compress(bytes(1 << 20)) * megabytes


def png(width: int, height: int) -> bytes:
    file = io.BytesIO()
    Image.new("1", (width, height)).save(file, "png")
    return file.getvalue()


# What makes a file with N of something, the greatest N, and the cause that is named past it.
Limit = tuple[Callable[[int], bytes], int, str]
IMPORTS: list[Limit] = [
    (unpacking_to, 256 << 20, "256 MB"),
    (nested_tags, 512, "512 deep"),
    (lambda n: nbt(sponge((n, 1, 1), [f"m:b[n={i}]" for i in range(n)])), 32768, "32768 block"),
    (lambda n: nbt({"Regions": dict.fromkeys(map(str, range(n)),
                                             region((0, 0, 0), (1, 1, 1), ["stone"]))}),
     16384, "16384 regions"),
    (lambda n: vox(DOT, *(group(i, i + 1) for i in range(n)), shape(n, 0)), 512, "512 deep"),
    (lambda n: vox(DOT, group(0, *[1] * 1023, *[2] * (n - 1 - 1023 * 1024)), group(1, *[2] * 1023),
                   shape(2, 0)), 1 << 20, "1048576 nodes"),
]
TEXTURES: list[tuple[str, Limit]] = [
    ("dirt.png", (lambda n: png(n, n), 512, "512 pixels")),
    ("dirt.png", (lambda n: png(512, n), 32768, "16 million")),
    ("dirt.png", (lambda n: png(16, 16 * n), 1024, "1024")),
    ("dirt.png", (lambda n: png(16, 16).ljust(n), 32 << 20, "32 MB")),
    ("dirt.png.mcmeta", (b"{}".ljust, 1 << 20, "1 MB")),
]


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20, MEGABYTES << 20))


class Limits(ProgramTest):
    def attempt(self, *args: str, script: str = "") -> Result:
        return subprocess.run([KARST, *args, "--threads", "2"], input=script, env=self.env,
                              cwd=self.home, capture_output=True, encoding="utf-8",
                              timeout=PATIENCE, preexec_fn=cap if CAPPED else None)

    def test_commands(self) -> None:
        self.karst("new", "w", "--terrain", "void", "--seed", "1")
        self.commands("w", "fill 0 0 0 300 0 0 stone",
                      *(line.format(inside) for line, inside, _, _ in COMMANDS))
        check = "hash -9 0 -9 500 500 9"
        before = self.commands("w", check)
        past = [(line.format(number), cause) for line, _, numbers, cause in COMMANDS
                for number in numbers]
        result = self.attempt("run", "w", "--json", "--keep-going",
                              script="\n".join([*(line for line, _ in past), check]))
        *refusals, after = map(json.loads, result.stdout.splitlines())
        for (line, cause), answer in zip(past, refusals, strict=True):
            self.assertIn(cause, answer.get("error", ""), line[:80])
        self.assertEqual([after], before)

    def test_terrains(self) -> None:
        tried = [(stage, count) for stage, most, _ in STAGES for count in (most, most + 1)]
        (self.home / "pack").mkdir()
        (self.home / "pack" / "init.lua").write_text(PRELUDE + "\n".join(
            f"karst.terrain {{ name = 't{index}', build = function() local N = {count} return {{ "
            f"density = karst.y - 9, ground = 'stone', {stage} }} end }}"
            for index, (stage, count) in enumerate(tried)))
        self.karst("new", "w", "--terrain", "flat", "--seed", "1")
        result = self.attempt("run", "w", "--json", "--keep-going", "--pack", "pack",
                              script="".join(f"dimension t{i}\n" for i in range(len(tried))))
        answers = [json.loads(line) for line in result.stdout.splitlines()]
        for (stage, _, cause), inside, past in zip(STAGES, answers[::2], answers[1::2],
                                                   strict=True):
            self.assertTrue(inside["ok"], inside)
            self.assertRegex(past.get("error", ""), rf"\b{cause}\b", stage)

    def test_imports(self) -> None:
        self.karst("new", "w", "--terrain", "void", "--seed", "1")
        for make, most, cause in IMPORTS:
            (self.home / "inside").write_bytes(make(most))
            (self.home / "past").write_bytes(make(most + 1))
            result = self.attempt("run", "w", "--json", script="import inside 0 0 0\nimport past")
            inside, past = map(json.loads, result.stdout.splitlines())
            self.assertGreater(inside.get("placed", 0), 0, inside)
            self.assertIn(cause, past.get("error", ""))

    def test_resource_packs(self) -> None:
        self.karst("new", "w", "--terrain", "void", "--seed", "1")
        folder = self.home / "pack/assets/minecraft/textures/block"
        folder.mkdir(parents=True)
        for name, (make, most, cause) in TEXTURES:
            (folder / "dirt.png").write_bytes(png(16, 16))
            (folder / name).write_bytes(make(most))
            self.karst("run", "w", "--textures", "pack")
            (folder / name).write_bytes(make(most + 1))
            self.assert_refused(1, cause, "run", "w", "--textures", "pack")

    @unittest.skipUnless(CAPPED, "only the cap would notice")
    def test_a_loop_of_slow_calls_is_stopped_in_time(self) -> None:
        (self.home / "pack").mkdir()
        (self.home / "pack" / "init.lua").write_text(
            "local list, join = {}, table.concat for i = 1, 1 << 20 do list[i] = i / 7 end "
            "while true do " + "join(list) " * 99 + "end")
        self.assert_refused(1, "1 second", "new", "w", "--pack", "pack")

    def test_a_world_path_of_500_bytes(self) -> None:
        folder = self.home / ("a" * 200) / ("b" * 100)
        folder.mkdir(parents=True)
        name = "w" * (500 - len(f"{folder}/.karst".encode()))
        self.assert_refused(1, "500 bytes", "new", f"{folder}/{name}w.karst", "--terrain", "void")
        self.assertEqual(list(folder.iterdir()), [])
        self.karst("new", f"{folder}/{name}.karst", "--terrain", "void")


if __name__ == "__main__":
    unittest.main()
