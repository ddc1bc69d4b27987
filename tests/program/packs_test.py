"""Worlds with packs and with dimensions, which outlive changes to those packs."""

import json
import shutil
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image

from program import KARST, Pixels, ProgramTest

BASE = Path(KARST).parent / "packs" / "base"

PACK_A = """
karst.block { name = "amber", texture = "red_sand", states = { cut = { 0, 1 } } }
karst.terrain {
    name = "hollow",
    density = karst.y - 30,
    ground = "amber",
}
"""
PACK_B = 'karst.block { name = "beryl", texture = "stone" }'


class PacksTest(ProgramTest):
    def write_pack(self, folder: Path, lua: str) -> Path:
        folder.mkdir(parents=True)
        (folder / "init.lua").write_text(lua, encoding="utf-8")
        return folder

    def picture(self, *args: str) -> Pixels:
        self.karst(*args, "-o", "seen.png", "--size", "32x32")
        with Image.open(self.home / "seen.png") as image:
            return np.asarray(image.convert("RGB"), dtype=np.int32)

    def test_blocks_of_a_missing_pack_come_back_with_it(self) -> None:
        installed = self.write_pack(self.data / "packs" / "a", PACK_A)
        self.write_pack(self.data / "packs" / "Миры b", PACK_B)
        self.karst("new", "w", "--terrain", "void", "--pack", "a", "--pack", "Миры b")
        self.commands("w", "fill -9 5 -9 9 5 9 amber[cut=1]", "setblock 1 4 0 beryl")
        amber = self.picture("map", "w", "--radius", "4")

        installed.rename(self.home / "a")
        result = self.attempt("run", "w", script="setblock 2 4 0 beryl\ngetblock 0 5 0")
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stderr, r'\Akarst: .*pack "a" is missing.*--pack\n\Z')
        self.assertIn("amber[cut=1]", result.stdout)
        self.assertEqual(self.report("info", "w")["missing_packs"], ["a"])
        self.assertFalse(np.array_equal(self.picture("map", "w", "--radius", "4"), amber))

        self.write_pack(self.home / "c", 'karst.block { name = "coral", texture = "stone" }')
        back = ["--pack", "c/.", "--pack", "Миры b", "--pack", "./a/"]
        script = "setblock 3 4 0 amber\nsetblock 4 4 0 coral\ncount -9 0 -9 9 5 9"
        counted = json.loads(self.karst("run", "w", "--json", *back, script=script).split("\n")[2])
        del counted["blocks"]["air"]
        self.assertEqual(counted["blocks"], {"amber": 19 * 19 + 1, "beryl": 2, "coral": 1})
        self.assertTrue(np.array_equal(self.picture("map", "w", "--radius", "4", *back), amber))
        info = self.report("info", "w", *back)
        self.assertEqual((info["packs"], info["missing_packs"]), (["base", "a", "Миры b", "c"], []))
        with closing(sqlite3.connect(self.data / "worlds" / "w.karst")) as file:
            listed = file.execute("SELECT bytes FROM facts WHERE name = 'packs'").fetchone()[0]
        self.assertEqual(listed.decode(), "base\0a\0Миры b\0c\0")

    def test_packs_need_distinct_plain_names(self) -> None:
        self.assert_refused(1, 'two packs are called "a"', "new", "w", "--pack=x/a", "--pack=y/a")
        self.assert_refused(1, 'cannot be called ".a"', "new", "w", "--pack", ".a")

    def test_options_shape_a_terrain_and_wrong_ones_list_the_rest(self) -> None:
        hashes = []
        for caves in ("0", "1"):
            self.karst("new", caves, "--seed=1", "--option=gradient=20", f"--option=caves={caves}")
            hashes.append(self.commands(caves, "hash 0 0 0 127 99 127")[0]["hash"])
        self.assertNotEqual(*hashes)
        for wrong in ("lakes=1", "gradient=steep", "gradient=-1", "gradient"):
            self.assert_refused(2, "mountain_height", "new", "w", "--option", wrong)
        self.assert_refused(2, "no options", "new", "w", "--terrain=void", "--option=caves=0")
        self.assertFalse((self.data / "worlds" / "w.karst").exists())

    def test_the_underworld_is_entered_on_a_dry_floor_under_its_roof(self) -> None:
        for seed in ("1", "2", "3"):
            self.karst("new", seed, "--seed", seed, "--terrain", "void")
            start, roof, near, later = self.commands(
                seed, "dimension underworld", "height ~ ~", "count ~-3 ~-1 ~-3 ~3 ~2 ~3",
                "hold sneak 20")
            self.assertTrue(start["on_ground"] and start["y"] == later["y"] < roof["y"], start)
            self.assertNotIn("lava", near["blocks"])

    def test_a_dimension_outlives_its_pack_and_shows_in_pictures(self) -> None:
        self.write_pack(self.home / "a", PACK_A)
        self.karst("new", "w", "--terrain", "flat")
        home = self.commands("w", "tp 7.5 200 7.5")[0]
        self.assert_refused(1, "it has overworld", "map", "w", "-o", "m.png", "--dimension=hollow")
        self.karst("run", "w", "--pack", "a", script="dimension hollow")
        info = self.report("info", "w")
        self.assertEqual((info["dimension"], info["dimensions"], info["player"]["y"]),
                         ("hollow", ["overworld", "hollow"], 30))
        for args in (["map", "w", "--radius", "8"], ["shot", "w", "--distance=16", "--look=0,-90"]):
            there = self.picture(*args, "--pack", "a").mean(axis=(0, 1))
            self.assertGreater(there[0], 1.2 * there[1], "amber is orange")
            here = self.picture(*args, "--pack", "a", "--dimension", "overworld").mean(axis=(0, 1))
            self.assertLess(here[0], here[1])
        answers = self.commands("w", "where", "dimension flat", "dimension HOLLOW",
                                "getblock 0 9 0")
        self.assertEqual([answer["dimension"] for answer in answers[:3]],
                         ["hollow", "overworld", "hollow"])
        self.assertEqual([answers[1][axis] for axis in "xyz"], [home[axis] for axis in "xyz"])
        self.assertEqual(answers[3]["block"], "amber[cut=0]")
        self.assertIn("choose from", self.attempt("run", "w", script="dimension moon").stderr)

    def test_a_world_hashes_the_same_after_the_base_pack_changes(self) -> None:
        self.karst("new", "old", "--seed", "3")
        places = self.commands("old", "locate forest", "locate ruin")
        boxes = [" ".join(str(place[axis] + reach) for reach in (-40, 40) for axis in "xyz")
                 for place in places]
        forest, ruin = self.commands("old", *(f"count {box}" for box in boxes))
        self.assertTrue(any(name.endswith("_leaves") for name in forest["blocks"]), forest)
        self.assertTrue(any("mossy" in name for name in ruin["blocks"]), ruin)
        script = [f"hash {box}" for box in boxes]
        before = self.commands("old", *script)

        init = Path(shutil.copytree(BASE, self.data / "packs" / "base")) / "init.lua"
        init.write_text("""
            karst.block { name = "first", texture = "stone" }
            local define = karst.block
            function karst.block(block)
                if block.name == "dirt" then block.states = { wet = { false, true } } end
                return define(block)
            end
            require "blocks.init"
            karst.terrain { name = "default", density = karst.y - 140, ground = "first" }
        """, encoding="utf-8")
        self.karst("new", "new", "--seed", "3")
        self.assertEqual(self.block("new", "0 9 0"), "first")
        self.assertEqual(self.commands("old", *script), before)
        self.assertEqual(self.commands("old", "locate forest", "locate ruin"), places)


if __name__ == "__main__":
    unittest.main()
