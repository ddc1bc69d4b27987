"""Verifying and repairing, other users of a world, and stopping a script."""

import json
import shutil
import signal
import sqlite3
import subprocess
import threading
import unittest
from contextlib import closing
from pathlib import Path

from program import KARST, ProgramTest, stream

OLD_WORLD = Path(__file__).resolve().parents[1] / "worlds" / "format-1.karst"


class SavesTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.world = self.home / "w.karst"
        shutil.copyfile(OLD_WORLD, self.world)

    def sql(self, statement: str) -> None:
        with closing(sqlite3.connect(self.world, isolation_level=None)) as file:
            file.execute(statement)

    def files(self) -> list[str]:
        return sorted(path.name for path in self.home.glob("*.karst*"))

    def test_an_old_world_goes_on_where_it_stopped(self) -> None:
        pit = "count -8 136 -8 8 150 8"
        place, before, _, after, _, door = self.commands(
            "w.karst", "where", pit, "tick 200", pit, "dimension overworld", "getblock 0 146 6")
        self.assertAlmostEqual(place["y"], 139.05, delta=0.01)
        self.assertGreater(after["blocks"]["water"], before["blocks"]["water"])
        self.assertRegex(door["block"], r"oak_door\[.*facing=north")

    def test_a_damaged_chunk_is_found_kept_and_left_out_of_a_repair(self) -> None:
        self.assertEqual(self.report("verify", "w.karst")["damage"], [])
        self.sql("UPDATE chunks SET checksum = 0 WHERE dimension = 0 AND x > 1000")
        script = "dimension overworld\nsetblock 1000000 200 -1000000 air\nsetblock 0 200 0 glass"
        result = self.attempt("run", "w.karst", "--keep-going", script=script)
        self.assertIn("setblock: w.karst is damaged (the chunk at 1000000 192", result.stderr)
        result = self.attempt("verify", "w.karst", "--json")
        found = json.loads(result.stdout)
        self.assertEqual((result.returncode, found["ok"], found["losses"]), (1, False, 1))
        self.assertEqual(found["damage"][0]["from"], [1000000, 192, -1000000])
        before = self.world.read_bytes()
        self.assertIn("from 1000000 192 -1000000", self.karst("repair", "w.karst", "-o", "r.karst"))
        self.assert_refused(1, "already exists", "repair", "w.karst", "-o", "w.karst")
        self.assertEqual(self.world.read_bytes(), before)
        self.assertIn("is sound", self.karst("verify", "r.karst"))
        self.assertEqual(self.block("r.karst", "0 200 0"), "glass")
        self.assertEqual(self.files(), ["r.karst", "w.karst"])

    def test_scattered_edits_are_answered_in_order_and_only_when_nearly_saved(self) -> None:
        self.karst("new", "v.karst", "--terrain", "void", "--seed", "1")
        places = [f"{i % 30 * 32} {i // 900 * 32} {i // 30 % 30 * 32}" for i in range(1800)]
        lines = "".join(f"setblock {place} stone\ngetblock {place}\n" for place in places)
        with subprocess.Popen([KARST, "run", "v.karst", "--json"], env=self.env, cwd=self.home,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
            writer = threading.Thread(target=print, args=[lines],
                                      kwargs={"file": run.stdin, "flush": True})
            writer.start()
            answers = [json.loads(stream(run.stdout).readline()) for _ in places * 2]
            run.kill()
            writer.join()
        self.assertEqual([answer.get("block") for answer in answers], [None, "stone"] * len(places))
        self.assertGreaterEqual(self.report("info", "v.karst")["edited_chunks"], len(places) - 256)

    def test_a_world_without_its_header_loses_nothing(self) -> None:
        self.world.write_bytes(bytes(8192) + self.world.read_bytes()[8192:])
        self.assert_refused(1, "karst repair", "info", "w.karst")
        self.assertEqual(self.report("repair", "w.karst", "-o", "copy")["losses"], 0)
        self.assertEqual(self.report("info", "copy")["dimension"], "smooth")

    def test_other_files_are_refused_and_left_alone(self) -> None:
        self.sql("PRAGMA user_version = 2")
        for contents, cause in ((self.world.read_bytes(), "newer"), (b"", "not a Karst world"),
                                (b"Dear diary\n" * 999, "not a Karst world")):
            self.world.write_bytes(contents)
            for args in (["run"], ["info"], ["verify"], ["repair", "-o", "r.karst"]):
                self.assert_refused(1, cause, *args, "w.karst")
            self.assertEqual((self.world.read_bytes(), self.files()), (contents, ["w.karst"]))

    def waiting_script(self, line: str) -> "subprocess.Popen[str]":
        process = self.start(KARST, "run", "w.karst", stdin=subprocess.PIPE,
                             stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        print(line, file=stream(process.stdin), flush=True)
        self.assertIn("changed", stream(process.stdout).readline())
        return process

    def test_only_readers_may_join_a_writer(self) -> None:
        writer = self.waiting_script("setblock 0 200 0 glass")
        self.assert_refused(1, "already open", "run", "w.karst")
        self.assert_refused(1, "already open", "repair", "w.karst", "-o", "r.karst")
        self.karst("verify", "w.karst")
        self.karst("map", "w.karst", "-o", "m.png", "--radius=16", "--size=32x32")
        self.wait_for("the edit", lambda: self.report("info", "w.karst")["edited_chunks"] == 5)
        writer.kill()
        writer.wait()
        self.assertEqual(self.block("w.karst", "0 200 0"), "glass")
        self.assertEqual(self.files(), ["w.karst"])

    def test_a_signal_saves_first(self) -> None:
        for number, block in ((signal.SIGINT, "glass"), (signal.SIGTERM, "dirt")):
            script = self.waiting_script(f"setblock 0 200 0 {block}")
            script.send_signal(number)
            self.assertIn("interrupted", stream(script.stderr).read())
            self.assertEqual((script.wait(), self.files()), (1, ["w.karst"]))
            self.assertEqual(self.block("w.karst", "0 200 0"), block)


if __name__ == "__main__":
    unittest.main()
