"""Imports and exports other programs' files."""
import csv
import gzip
import json
import subprocess
import unittest
from itertools import product
from pathlib import Path
from typing import Sequence

from build_files import (Triple, chunk, group, mcedit, model, mts, nbt, region, shape, sponge,
                         structure, transform, vox)
from program import PATIENCE, Answer, ProgramTest

HERE = Path(__file__).resolve().parent
READERS = HERE.parents[1] / "build/node/node_modules"
SAMPLES = HERE.parents[2] / "shared/samples"

MANY = [f"mod:b{number}" for number in range(132)]


def box(size: Sequence[int], x: int = 0) -> str:
    return f"{x} 0 0 {x + size[0] - 1} {size[1] - 1} {size[2] - 1}"


class FormatsTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.karst("new", "w", "--terrain", "void", "--seed", "1")

    def load(self, contents: bytes, size: Triple) -> tuple[Answer, list[str]]:
        """The answer, and the cells in (y, z, x) order."""
        (self.home / "a build").write_bytes(contents)
        places = product(range(size[1]), range(size[2]), range(size[0]))
        answer, *cells = self.commands("w", 'import "a build" 0 0 0',
                                       *(f"getblock {x} {y} {z}" for y, z, x in places))
        self.assertEqual(answer["size"], list(size))
        return answer, [cell["block"] for cell in cells]

    def assert_blocks(self, cells: Sequence[str], *wanted: str) -> None:
        """States that `wanted` leaves out may be anything."""
        self.assertEqual([c.partition("[")[0] for c in cells], [w.split(" ")[0] for w in wanted])
        for cell, states in zip(cells, wanted):
            for state in states.split(" ")[1:]:
                self.assertRegex(cell, rf"[\[,]{state}[],]")

    def test_every_version_of_schem_with_two_byte_numbers(self) -> None:
        size = (4, 3, 11)
        for root in (sponge(size, MANY, 1), sponge(size, MANY, 2, Offset=[900, 64, -5]),
                     sponge(size, MANY, 3), {"Schematic": sponge(size, MANY, 3)}):
            self.assertEqual(self.load(nbt(root), size)[1], MANY)
        self.assertEqual(self.load(gzip.decompress(nbt(root)), size)[1], MANY)

    def test_old_names_are_brought_up_to_date(self) -> None:
        old = ["stone_slab[type=top]", "grass_path", "wall_sign[facing=east]", "cauldron[level=2]",
               "cobblestone_wall[east=true,up=true,west=false]", "cave_air", "structure_void"]
        answer, cells = self.load(nbt(sponge((7, 1, 1), old, DataVersion=1631)), (7, 1, 1))
        self.assert_blocks(cells, "smooth_stone_slab type=top", "dirt_path", "oak_wall_sign",
                           "water_cauldron level=2", "cobblestone_wall east=low west=none up=true",
                           "air", "air")
        self.assertEqual(answer["placed"], 5)
        _, cells = self.load(nbt(sponge((1, 1, 1), old[:1], DataVersion=1952)), (1, 1, 1))
        self.assert_blocks(cells, "stone_slab")

    def test_it_says_what_it_lacks_and_what_it_left_out(self) -> None:
        blocks = ["mod:pot[size=1]", "mod:pot[size=2]", "minecraft:tnt", "water[level=11]",
                  "oak_log[axis=x,mossy=true]"]
        root = sponge((5, 1, 1), blocks, Entities=[{}, {}],
                      BlockEntities=[{"Items": [{}]}, {"Items": []}, {"Text1": "Hello"}])
        answer, cells = self.load(nbt(root), (5, 1, 1))
        self.assertEqual(answer["unknown"], {"mod:pot": 2, "tnt": 1})
        self.assertEqual(answer["left_out"], {"entities": 2, "contents": 1, "block_data": 1})
        self.assertEqual(cells, [block.removeprefix("minecraft:") for block in blocks])
        self.commands("w", "export 0 0 0 4 0 0 out.schem")
        written = (self.home / "out.schem").read_bytes()
        self.assertIn(b"minecraft:oak_log[axis=x,mossy=true]", gzip.decompress(written))
        self.assertEqual(self.load(written, (5, 1, 1))[1], cells)

    def test_look_alikes_give_light_and_bear_players_after_reopening(self) -> None:
        blocks = ["cherry_slab[type=bottom]", "air", "sea_lantern"]
        self.load(nbt(sponge((3, 1, 1), blocks)), (3, 1, 1))
        *_, feet, lit = self.commands("w", "fly off", "tp 0.5 2 0.5", "tick 20", "where",
                                      "getblock 1 0 0")
        self.assertEqual((feet["y"], lit["light"]), (0.5, [14, 14, 14]))

    def test_litematic_regions_run_backwards_and_overlap(self) -> None:
        root = {"Regions": {"a": region((13, 5, -2), (-4, 3, -11), MANY),
                            "b": region((9, 5, -12), (2, 1, 1), ["stone", "minecraft:air"])}}
        _, cells = self.load(nbt(root), (5, 3, 11))
        self.assertEqual(cells[::5], ["stone"] + ["air"] * 32)
        self.assertEqual([cell for at, cell in enumerate(cells) if at % 5], MANY)

    def test_a_structure_is_sparse_and_skip_air_keeps_what_was_there(self) -> None:
        root = structure((900, 3, 700), {(899, 2, 1): "minecraft:oak_log[axis=z]"})
        root["palettes"] = [root.pop("palette"), [{"Name": "dirt"}]]
        (self.home / "a.nbt").write_bytes(nbt(root))
        _, answer, log, kept, _, undone = self.commands(
            "w", "setblock 0 0 0 stone", "import a.nbt 0 0 0 skip-air", "getblock 899 2 1",
            "getblock 0 0 0", "undo", "getblock 899 2 1")
        self.assertEqual((answer["size"], answer["placed"]), ([900, 3, 700], 1))
        self.assertEqual([log["block"], kept["block"], undone["block"]],
                         ["oak_log[axis=z]", "stone", "air"])

    def test_palettes_as_minecraft_26_3_writes_them(self) -> None:
        log = {"id": "minecraft:oak_log", "properties": {"axis": "z"}}
        root = structure((2, 1, 1), {(0, 0, 0): "a", (1, 0, 0): "b"})
        for palette, last in ((["minecraft:dirt", "minecraft:oak_log"], "oak_log[axis=y]"),
                              ([{"": "minecraft:dirt"}, log], "oak_log[axis=z]")):
            self.assertEqual(self.load(nbt({**root, "palette": palette}), (2, 1, 1))[1],
                             ["dirt", last])

    def test_with_no_place_it_goes_ahead_of_the_player(self) -> None:
        (self.home / "a.schem").write_bytes(nbt(sponge((3, 1, 2), ["stone"] * 6)))
        answers = self.commands("w", "tp 10 50 20", "look 0 0", "import a.schem", "look 90 0",
                                "import a.schem skip-air")
        self.assertEqual([(a["x"], a["y"], a["z"]) for a in answers[2::2]],
                         [(9, 50, 16), (13, 50, 19)])

    def test_schematic_gains_the_states_that_it_did_not_store(self) -> None:
        lower = [(85, 0), (1, 3), (102, 0), (64, 7), (175, 2), (203, 0), (203, 3), (26, 8)]
        upper = [(0, 0), (251, 14), (17, 9), (64, 9), (175, 10), (50, 1), (44, 13), (253, 5)]
        root = mcedit((8, 2, 1), lower + upper,
                      TileEntities=[{"x": 7, "y": 0, "z": 0, "color": 11}])
        door = "oak_door facing=north open=true hinge=right half="
        self.assert_blocks(
            self.load(nbt(root), (8, 2, 1))[1], "oak_fence east=true west=false", "diorite",
            "glass_pane west=true north=false", door + "lower", "tall_grass half=lower",
            "purpur_stairs facing=east shape=outer_left", "purpur_stairs facing=north",
            "blue_bed part=head facing=south", "air", "red_concrete", "spruce_log axis=z",
            door + "upper", "tall_grass half=upper", "wall_torch facing=east",
            "stone_brick_slab type=top", "legacy:block_253 data=5")

    def test_schematic_joins_chests_and_wires_and_fills_pots(self) -> None:
        lower = [(54, 2), (54, 2), (140, 0), (55, 0), (55, 0), (1, 0)]
        pot = {"x": 2, "y": 0, "z": 0, "Item": "minecraft:red_flower", "Data": 1}
        root = mcedit((6, 2, 1), lower + [(0, 0)] * 5 + [(55, 0)], TileEntities=[pot])
        _, cells = self.load(nbt(root), (6, 2, 1))
        self.assert_blocks(cells[:5] + cells[-1:], "chest type=left", "chest type=right",
                           "potted_blue_orchid", "redstone_wire east=side west=side north=none",
                           "redstone_wire east=up west=side", "redstone_wire west=side")

    def test_schematic_ids_above_255_in_both_orders(self) -> None:
        cells = [(0x101, 3), (0x202, 0), (1, 0)]
        for root, first in ((mcedit((3, 1, 1), cells, AddBlocks=b"\x21\0", WEOriginX=0),
                             "legacy:block_257[data=3]"),
                            (mcedit((3, 1, 1), cells, AddBlocks=b"\x12\0",
                                    SchematicaMapping={"Mod:Ore": 257}), "mod:ore[data=3]")):
            self.assertEqual(self.load(nbt(root), (3, 1, 1))[1],
                             [first, "legacy:block_514[data=0]", "stone"])

    def test_mts_runs_north_and_keeps_states_in_param2(self) -> None:
        south = [("stairs:stair_wood", 0), ("mcl_stairs:stair_cobble_outer", 21),
                 ("doors:door_wood_c", 1), ("default:torch_wall", 2), ("default:pine_tree", 12),
                 ("mcl_wool:silver", 0), ("doors:hidden", 0), ("mod:stair_gem", 1)]
        north = [("default:stone", 0), ("ignore", 0), ("mod:gem", 7), ("default:fence_wood", 0),
                 ("mcl_core:stonebrick", 0), ("mcl_walls:cobble_5", 0), ("xpanes:pane_flat", 1),
                 ("default:water_flowing", 7)]
        chances = bytes([127] * 7 + [0x80 | 1, 0x80])
        _, cells = self.load(mts((4, 2, 2), south + north, chances), (4, 2, 2))
        self.assert_blocks(
            cells, "air", "air", "mod:gem param2=7", "oak_fence south=false",
            "oak_stairs facing=north half=bottom",
            "cobblestone_stairs facing=west half=top shape=outer_right",
            "oak_door facing=north open=true half=lower", "wall_torch facing=west",
            "stone_bricks", "cobblestone_wall west=low", "glass_pane north=true east=false",
            "water level=1", "spruce_log axis=x", "light_gray_wool",
            "oak_door facing=north open=true half=upper", "mod:stair_gem facing=east")
        old = mts((1, 1, 1), [("default:stone", 0)], b"\0", version=1)
        self.assertEqual(self.load(old, (1, 1, 1))[1], ["stone"])

    def test_vox_is_not_mirrored_and_has_a_default_palette(self) -> None:
        axes = model((9, 9, 9), (3, 3, 3, 1), (4, 3, 3, 216), (3, 4, 3, 226), (3, 3, 4, 236))
        red, green, blue, white = (f"color[rgb={rgb}]" for rgb in
                                   ("e00000", "00e000", "0000e0", "ffffff"))
        self.assertEqual(self.load(vox(axes), (2, 2, 2))[1],
                         [green, "air", white, red, "air", "air", blue, "air"])

    def test_vox_scenes_turn_mirror_hide_and_start_at_frame_0(self) -> None:
        colors = bytes([250, 2, 2, 255, 2, 2, 250, 255]).ljust(1024, b"\0")
        scene = vox(
            model((1, 1, 1), (0, 0, 0, 2)), model((3, 1, 1), (0, 0, 0, 1), (2, 0, 0, 2)),
            transform(0, 1), group(1, 2, 4, 6, 7), transform(2, 3, _r=4 | 1 << 4),
            chunk("nSHP", 3, {}, 2, 0, {"_f": 5}, 1, {"_f": 0}),
            transform(4, 5, _r=1 | 1 << 4, _t="0 0 1"), transform(5, 8, _t="-1 0 0"), shape(8, 0),
            transform(6, 8, hidden=1, _t="50 0 0"), transform(7, 8, layer=3, _t="0 50 0"),
            chunk("LAYR", 3, {"_hidden": 1}, -1), chunk("RGBA", colors))
        answer, cells = self.load(scene, (3, 2, 2))
        self.assertEqual({at: cell for at, cell in enumerate(cells) if cell != "air"},
                         {0: "color[rgb=0000ff]", 2: "color[rgb=ff0000]", 10: "color[rgb=0000ff]"})
        self.assertEqual(answer["left_out"], {"hidden": 2, "frames": 1})

    def test_dense_models_are_placed_as_sparse_ones_are(self) -> None:
        size = (50, 40, 33)
        voxels = [(x, y, z, (x + 3 * y + 7 * z) % 5 * 50)
                  for x, y, z in product(*map(range, size))]
        hashes = []
        for count in (1, 40):
            parts = [model(size, *voxels[first::count]) for first in range(count)]
            shapes = range(4, 4 + count)
            (self.home / "a.vox").write_bytes(vox(
                *parts, group(0, 2, 1), transform(1, 2, _r=1 | 1 << 4, _t="9 5 3"),
                group(2, *shapes), *(shape(node, node - 4) for node in shapes)))
            hashes.append(self.commands("w", "import a.vox 0 0 0", "hash 0 0 0 99 99 99", "undo"))
        self.assertGreater(hashes[0][0]["placed"], len(voxels))
        self.assertEqual(hashes[0], hashes[1])

    def test_a_large_vox_is_several_models_in_the_colours_of_the_textures(self) -> None:
        size = (301, 258, 520)
        spots = {"0 0 0": "ff0000", "300 257 3": "00ff00", "256 2 519": "0000ff"}
        answers = self.commands(
            "w", *(f"setblock {at} color[rgb={rgb}]" for at, rgb in spots.items()),
            f"export {box(size)} big.VOX", "import big.VOX 400 0 0", f"hash {box(size)}",
            f"hash {box(size, 400)}", "setblock -9 0 0 red_wool", "export -9 0 0 -9 0 0 wool.vox",
            "import wool.vox -9 0 0", "getblock -9 0 0")
        self.assertEqual(answers[5], answers[6])
        self.assertEqual((self.home / "big.VOX").read_bytes().count(b"XYZI"), 3)
        self.assertRegex(answers[-1]["block"], r"color\[rgb=[ac]0[24]0[24]0]")

    @unittest.skipUnless(READERS.is_dir(), "./check installs the readers")
    def test_an_independent_reader_opens_our_schem(self) -> None:
        dyes = "white orange yellow lime green cyan blue purple red black".split()
        blocks = [f"{dye}_banner[rotation={turn}]" for dye in dyes for turn in range(13)]
        blocks += ["grass", "oak_slab[type=top,waterlogged=true]"]
        self.load(nbt(sponge((4, 3, 11), blocks)), (4, 3, 11))
        self.commands("w", f"export {box((4, 3, 11))} out.schem")
        seen = subprocess.run(["node", HERE / "read_schem.js", self.home / "out.schem"], check=True,
                              env={**self.env, "NODE_PATH": str(READERS)}, capture_output=True,
                              timeout=PATIENCE)
        self.assertEqual(json.loads(seen.stdout), {"size": [4, 3, 11], "cells": blocks})

    def test_a_pack_scatters_a_file_and_turns_blocks_that_it_lacks(self) -> None:
        pack = self.home / "huts"
        pack.mkdir()
        blocks = ["air", "gold_block", "cherry_stairs[facing=north,half=bottom,shape=straight]"]
        (pack / "hut.schem").write_bytes(nbt(sponge((3, 1, 1), blocks)))
        code = """karst.terrain { name = "huts", density = karst.y - 10.5, ground = "stone",
            scatters = { { templates = { karst.template { file = "%s" } }, spacing = 8,
                           turns = true } } }"""
        (pack / "init.lua").write_text(code % "hut.schem")
        self.karst("new", "h", "--pack", "huts", "--terrain", "huts", "--seed", "1")
        self.karst("run", "h", "--pack", "huts", script="export 0 0 0 99 15 99 out.schem")
        written = gzip.decompress((self.home / "out.schem").read_bytes())
        for facing in ("north", "east", "south", "west"):
            self.assertIn(f"cherry_stairs[facing={facing},".encode(), written)
        (pack / "init.lua").write_text(code % "../out.schem")
        self.assert_refused(1, "inside its pack", "new", "i", "--pack", "huts", "--terrain", "huts")

    def test_commands_take_the_blocks_that_an_import_brought(self) -> None:
        stairs = "cherry_stairs[facing=%s,half=top,shape=straight]"
        self.load(nbt(sponge((3, 1, 1), [stairs % "west", stairs % "east", "tnt"])), (3, 1, 1))
        *_, replaced, _, first, second, third = self.commands(
            "w", 'import "a build" 0 0 0', "setblock 2 0 0 Cherry_Stairs[facing=south]",
            "replace 0 0 0 2 0 0 cherry_stairs[facing=east] oak_stairs",
            "replace 0 0 0 0 0 0 cherry_stairs tnt", *(f"getblock {x} 0 0" for x in range(3)))
        self.assertEqual((replaced["changed"], third["block"]), (1, stairs % "south"))
        self.assert_blocks([first["block"], second["block"]], "tnt", "oak_stairs facing=east")
        typo = self.attempt("run", "w", script="getblock 2 0 0\nsetblock 0 0 0 chery_stairs")
        self.assertIn("did you mean cherry_stairs?", typo.stderr)

    def test_a_large_template_comes_out_as_rotate_turns_it(self) -> None:
        size = (70, 3, 41)
        kinds = [f"mod:b{number}" for number in range(300)] + [
            "rail[shape=south_east]", "rail[shape=ascending_north]", "red_banner[rotation=3]"]
        cells = [kinds[number * 7 % len(kinds)] for number in range(size[0] * size[1] * size[2])]
        pack = self.home / "halls"
        pack.mkdir()
        (pack / "hall.schem").write_bytes(nbt(sponge(size, ["gold_block", *cells[1:]])))
        code = """karst.terrain { name = "halls", density = karst.y - 10.5, ground = "stone",
            scatters = { { templates = { karst.template { file = "hall.schem" } },
                           name = "hall", spacing = %d } } }"""
        (pack / "init.lua").write_text(code % 4000)
        self.karst("new", "h", "--pack", "halls", "--terrain", "halls", "--seed", "1")
        sites = self.commands("h", *(line for turn in range(8) for line in (
            f"tp {8000 * turn} 20 0", "locate hall")))[1::2]
        turned, found = [], []
        for quarters in range(4):
            long, short = (70, 41) if quarters % 2 == 0 else (41, 70)
            turned.append(self.commands(
                "w", "import halls/hall.schem 0 0 0", f"copy {box(size)}",
                *["rotate 90"] * quarters, "paste 0 0 0",
                f"hash {box((long, 3, short))}")[-1]["hash"])
        for site in sites:
            x, y, z = (int(site[axis] // 1) for axis in "xyz")
            boxes = [(-35, -20, 34, 20), (-20, -35, 20, 34), (-34, -20, 35, 20), (-20, -34, 20, 35)]
            found += [f"hash {x + a} {y} {z + b} {x + c} {y + 2} {z + d}" for a, b, c, d in boxes]
        matches = [turned.index(answer["hash"]) for answer in self.commands("h", *found)
                   if answer["hash"] in turned]
        self.assertEqual(len(matches), len(sites))
        self.assertGreater(len(set(matches)), 2)
        (pack / "init.lua").write_text(code.replace('name = "hall",', "") % 17)
        self.assert_refused(1, "at least 18", "new", "i", "--pack", "halls", "--terrain", "halls")

    @unittest.skipUnless(SAMPLES.is_dir(), "there are no samples")
    def test_the_samples_import_and_survive_export(self) -> None:
        with open(SAMPLES / "expected.tsv", encoding="utf-8") as table:
            rows = [row for row in csv.DictReader(table, delimiter="\t") if row["solid_blocks"]]
        self.assertTrue(rows)
        sizes = [[int(row[f"size_{axis}"]) for axis in "xyz"] for row in rows]
        lines = []
        for number, (row, size) in enumerate(zip(rows, sizes)):
            copy = "copy.vox" if row["file"].endswith(".vox") else "copy.schem"
            here, there = 1024 * number, 1024 * number + 512
            lines += [f'import "{SAMPLES / row["file"]}" {here} 0 0',
                      f"export {box(size, here)} {copy}", f"import {copy} {there} 0 0",
                      f"hash {box(size, here)}", f"hash {box(size, there)}"]
        answers = self.commands("w", *lines)
        for number, (row, size) in enumerate(zip(rows, sizes)):
            with self.subTest(row["file"]):
                first, _, again, *hashes = answers[5 * number:5 * number + 5]
                self.assertEqual((first["size"], first["placed"]), (size, int(row["solid_blocks"])))
                self.assertEqual((again["unknown"], hashes[1]), (first["unknown"], hashes[0]))


if __name__ == "__main__":
    unittest.main()
