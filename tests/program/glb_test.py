"""Exports models, and reads them back with no help from Karst."""

import io
import json
import struct
import subprocess
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from program import PATIENCE, ProgramTest

HERE = Path(__file__).resolve().parent
READERS = HERE.parents[1] / "build/node/node_modules"
TEXTURES = HERE.parents[1] / "packs/base/textures"

Numbers = NDArray[Any]


class Part:
    """One primitive. Attributes are by triangle and corner."""

    def __init__(self, document: Any, data: bytes, primitive: Any) -> None:
        self.document, self.data = document, data
        self.material = document["materials"][primitive["material"]]
        indices = self.read(primitive["indices"]).reshape(-1, 3)
        self.corners = {name: self.read(number)[indices].astype(float)
                        for name, number in primitive["attributes"].items()}
        self.positions = self.corners["POSITION"]
        texture = self.material["pbrMetallicRoughness"]["baseColorTexture"]["index"]
        image = document["images"][document["textures"][texture]["source"]]
        view = document["bufferViews"][image["bufferView"]]
        png = data[view["byteOffset"]:][:view["byteLength"]]
        self.picture = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA")).astype(int)

    def read(self, number: int) -> Numbers:
        accessor = self.document["accessors"][number]
        view = self.document["bufferViews"][accessor["bufferView"]]
        kind = np.dtype({5121: "u1", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]])
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        return np.ndarray((accessor["count"], width), kind, self.data,
                          view["byteOffset"] + accessor["byteOffset"],
                          (view.get("byteStride", width * kind.itemsize), kind.itemsize))


def read_glb(path: Path) -> list[Part]:
    contents = path.read_bytes()
    end = 20 + struct.unpack_from("<I", contents, 12)[0]
    document = json.loads(contents[20:end])
    return [Part(document, contents[end + 8:], primitive)
            for mesh in document.get("meshes", []) for primitive in mesh["primitives"]]


def volume(triangles: Numbers) -> float:
    """Positive if they face outward."""
    return float(np.linalg.det(triangles).sum() / 6)


class GlbTest(ProgramTest):
    def export(self, terrain: str, box: str, *lines: str) -> list[Part]:
        self.karst("new", "w", "--terrain", terrain, "--seed", "1")
        self.commands("w", *lines, f"export {box} out.glb")
        return read_glb(self.home / "out.glb")

    def assert_valid(self, *names: str) -> None:
        faults = subprocess.run(["node", HERE / "validate_glb.js", *names], cwd=self.home,
                                env={**self.env, "NODE_PATH": str(READERS)}, check=True,
                                capture_output=True, timeout=PATIENCE)
        self.assertEqual(json.loads(faults.stdout), [])

    def test_khronos_finds_no_fault(self) -> None:
        blocks = ["water", "lava", "glass", "torch", "oak_leaves", "lever", "poppy", "rail",
                  "oak_stairs[waterlogged=true]", "grass_block", "fern", "color[rgb=000000]"]
        lines = [f"setblock {2 * i} 201 0 {block}" for i, block in enumerate(blocks)]
        self.export("smooth", "-9 135 -9 30 205 9", "fill -1 200 -1 30 200 1 dirt", *lines,
                    "export 0 900 0 3 903 3 air.glb")
        self.assert_valid("out.glb", "air.glb")

    def test_blocks_are_closed_at_the_sides_and_not_mirrored(self) -> None:
        parts = self.export("void", "-5 0 28 34 33 37", "fill -20 0 0 60 40 60 stone",
                            "setblock 34 33 28 gold_block", "setblock 3 9 30 air")
        by_name = {part.material["name"]: part.positions for part in parts}
        self.assertEqual(set(by_name), {"stone", "gold_block"})
        whole = np.concatenate(list(by_name.values()))
        self.assertAlmostEqual(volume(whole), 40 * 34 * 10 - 1, places=3)
        self.assertAlmostEqual(volume(whole + 7), 40 * 34 * 10 - 1, places=3)
        self.assertEqual(whole.min((0, 1)).tolist(), [-20, 0, -5])
        self.assertEqual(by_name["gold_block"].min((0, 1)).tolist(), [19, 33, -5])
        self.assertEqual(by_name["gold_block"].max((0, 1)).tolist(), [20, 34, -4])

    def test_textures_tile_upright_and_as_they_were_painted(self) -> None:
        (part,) = self.export("void", "0 0 0 4 2 3", "fill 0 0 0 4 2 3 bricks")
        with Image.open(TEXTURES / "bricks.png") as painted:
            self.assertTrue(np.array_equal(part.picture, np.asarray(painted.convert("RGBA"))))
        self.assertEqual(len(part.positions), 12)
        for at, uv, normals in zip(part.positions, part.corners["TEXCOORD_0"],
                                   part.corners["NORMAL"]):
            right, down = np.linalg.solve(uv[1:] - uv[0], at[1:] - at[0])
            self.assertTrue(np.allclose(np.cross(down, right), normals[0]))
            self.assertTrue(normals[0][1] or np.allclose(down, [0, -1, 0]))

    def test_materials_are_tinted_cut_out_blended_and_glow(self) -> None:
        blocks = ["red_wool", "oak_leaves", "ice", "glowstone"]
        parts = self.export("void", "0 0 0 9 0 0",
                            *(f"setblock {2 * i} 0 0 {name}" for i, name in enumerate(blocks)))
        self.assertEqual({part.material["name"]: (part.material.get("alphaMode"),
                                                  "emissiveTexture" in part.material)
                          for part in parts},
                         {"red_wool": (None, False), "oak_leaves": ("MASK", False),
                          "ice": ("BLEND", False), "glowstone": (None, True)})
        wool = next(part for part in parts if part.material["name"] == "red_wool")
        with Image.open(TEXTURES / "white_wool.png") as white:
            expected = np.asarray(white.convert("RGB")) * np.array([0xc5, 0x37, 0x2f]) / 255
        self.assertLess(np.abs(wool.picture[:, :, :3] - expected).max(), 0.6)

    def test_grass_takes_the_biomes_tint_and_its_dirt_does_not(self) -> None:
        self.karst("new", "w", "--seed", "1")
        tops, soils = [], []
        for biome in ("desert", "taiga"):
            place = self.commands("w", f"locate {biome}")[0]
            cell = f"{place['x']} 900 {place['z']}"
            self.commands("w", f"setblock {cell} grass_block", f"export {cell} {cell} out.glb")
            parts = {part.material["name"]: part for part in read_glb(self.home / "out.glb")}
            top = parts["grass_block_top"]
            darkening = (top.corners["COLOR_0"].mean((0, 1)) / 255) ** (1 / 2.2)
            tops.append(top.picture[:, :, :3].mean((0, 1)) * darkening)
            soils.append(parts["grass_block_side"].picture[-4:])
        self.assertGreater(tops[0][0], tops[1][0] + 5)
        self.assertTrue(np.array_equal(soils[0], soils[1]))

    def test_sculpted_ground_is_watertight(self) -> None:
        box = "-20 127 -9 31 159 9"
        before = self.export("smooth", box)
        self.commands("w", "dig 0 136 0 5", f"export {box} out.glb")
        volumes = []
        for parts in (before, read_glb(self.home / "out.glb")):
            ground = np.concatenate([part.positions for part in parts
                                     if "alphaMode" not in part.material])
            edges = Counter((corners[i].tobytes(), corners[i - 1].tobytes())
                            for corners in ground + 0.0 for i in range(3))
            self.assertEqual([edge for edge in edges if edges[edge] != edges[edge[::-1]]], [])
            self.assertTrue(np.allclose(ground.min((0, 1)), [-26, 0, -9.5], atol=0.01))
            volumes.append(volume(ground))
        self.assertAlmostEqual((volumes[0] - volumes[1]) / (4 / 3 * np.pi * 5**3), 1, delta=0.05)

    def test_ground_materials_meet_along_an_even_line(self) -> None:
        parts = self.export("void", "-20 80 -20 20 120 20", "raise 0 100 0 16 stone",
                            "paint 0 116 0 12 gold_block")
        (cap,) = [part.positions for part in parts if part.material["name"] == "gold_block"]
        edges = {(tuple(corners[i]), tuple(corners[i - 1])) for corners in cap for i in range(3)}
        rim = np.array([edge for edge in edges if edge[::-1] not in edges])
        length = np.linalg.norm(rim[:, 0] - rim[:, 1], axis=1).sum()
        radius = np.linalg.norm((rim[:, 0] - rim[:, 0].mean(0))[:, ::2], axis=1).mean()
        self.assertLess(length / (2 * np.pi * radius), 1.2)

    def test_a_box_past_the_limit_leaves_the_old_file(self) -> None:
        self.karst("new", "w", "--terrain", "void", "--seed", "1")
        (self.home / "out.glb").write_text("old")
        result = self.attempt("run", "w", script="export 0 0 0 2048 0 0 out.glb")
        self.assertEqual(result.returncode, 1)
        self.assertIn("at most 2048 blocks", result.stderr)
        self.assertEqual((self.home / "out.glb").read_text(), "old")


if __name__ == "__main__":
    unittest.main()
