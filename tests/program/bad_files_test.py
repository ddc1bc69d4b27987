"""Damaged and oversized files are refused, and change nothing."""
import gzip
import json
import os
import random
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from build_files import (Longs, Short, chunk, group, mcedit, model, mts, nbt, region, shape, sponge,
                         structure, transform, vox)
from program import KARST, PATIENCE, Answer, ProgramTest, stream

SPARE_MEMORY = 256 << 20
CELLS = ["stone", "oak_stairs[facing=east]"] * 4
DOT = model((1, 1, 1), (0, 0, 0, 1))
# Unpacked, so that damage reaches the readers and not only zlib.
GOOD = [gzip.decompress(nbt(root)) for root in (
    sponge((2, 2, 2), CELLS), {"Schematic": sponge((2, 2, 2), CELLS, 3)},
    {"Regions": {"a": region((0, 0, 0), (2, -2, 2), CELLS)}},
    structure((2, 2, 2), {(1, 1, 1): CELLS[1]}), mcedit((2, 2, 1), [(64, 0), (85, 0)] * 2))]
GOOD += [nbt(sponge((2, 2, 2), CELLS)), mts((1, 2, 1), [("stairs:stair_wood", 1)] * 2),
         vox(DOT, transform(0, 1, _r=4, _t="1 2 3"), group(1, 2), shape(2, 0))]


class BadFilesTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.karst("new", "w.karst", "--terrain", "void", "--seed", "1")

    def console(self) -> "subprocess.Popen[str]":
        """Once it has started it may take little more memory, which suits sanitizers too."""
        console = self.start(KARST, "run", "w.karst", "--json", "--keep-going", "--threads", "1",
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        print("seed", file=stream(console.stdin), flush=True)
        stream(console.stdout).readline()
        pages = int(Path(f"/proc/{console.pid}/statm").read_text().split()[0])
        cap = pages * resource.getpagesize() + SPARE_MEMORY
        resource.prlimit(console.pid, resource.RLIMIT_AS, (cap, cap))
        return console

    def answers(self, *lines: str) -> list[Answer]:
        console = self.console()
        output, errors = console.communicate("\n".join(lines), PATIENCE)
        answers = [json.loads(line) for line in output.splitlines()]
        self.assertEqual(len(answers), len(lines), errors)
        return answers

    def imports(self, files: list[bytes]) -> list[Answer]:
        for number, contents in enumerate(files):
            (self.home / str(number)).write_bytes(contents)
        return self.answers(*(f"import {number} 0 0 0 skip-air" for number in range(len(files))))

    def assert_unchanged(self) -> None:
        self.assertEqual(self.report("info", "w.karst")["edited_chunks"], 0)

    def test_a_file_cut_anywhere_is_refused(self) -> None:
        cut = [file[:end] for file in GOOD for end in range(4, len(file))]
        for answer in self.imports(cut):
            self.assertIn("cut short", answer["error"])
        self.assert_unchanged()

    def test_any_damage_gets_an_answer(self) -> None:
        dice = random.Random(1)
        files = [bytearray(file) for file in GOOD for _ in range(60)]
        for file in files:
            file[dice.randrange(len(file))] = dice.choice((0, 1, 9, 10, 127, 255))
        self.assertEqual({answer["ok"] for answer in self.imports(list(map(bytes, files)))},
                         {True, False})

    def test_each_fault_is_named(self) -> None:
        huge = dict.fromkeys(("Width", "Height", "Length"), Short(65535))
        doubling = [group(node, node + 1, node + 1) for node in range(60)]
        one = sponge((1, 1, 1), ["stone"])
        cases = [
            ("it is empty", b""),
            ("it is not a .schem", b"\x89PNG\r\n"),
            ("it is not a .schem", nbt({"Data": {"LevelName": "w"}})),
            ("unpacks to more than 256 MB", gzip.compress(bytes(1 << 20)) * 5000),
            ("nested more than 512", b"\x0a\0\0" * 100000),
            ("nested more than 512", b"\x0a\0\0\x09\0\0" + b"\x09\0\0\0\x01" * 100000),
            ("33554432 tags", b"\x0a\0\0\x09\0\0\x0a\x7f\xff\xff\xff" + bytes(1 << 25)),
            ("cut short", b"\x0a\0\0\x09\0\0\x0a\x7f\xff\xff\xff"),
            ("too large", nbt({**one, **huge})),
            ("does not match its size", nbt({**one, "Width": Short(2)})),
            ("does not match its size", nbt({**one, "BlockData": b"\0\0"})),
            ("5 is not in its palette", nbt({**one, "BlockData": b"\5"})),
            ("version 4", nbt({**one, "Version": 4})),
            ("not a valid block name", nbt(sponge((1, 1, 1), ["two\nlines"]))),
            ("too large", nbt({**mcedit((1, 1, 1), [(1, 0)]), **huge})),
            ("too large", nbt({"Regions": {"a": region((0, 0, 0), (2**31 - 1,) * 3, CELLS)}})),
            ("does not match its size", nbt({"Regions": {"a": {
                **region((0, 0, 0), (2, 2, 2), CELLS), "BlockStates": Longs(b"")}}})),
            ("a build cannot be", nbt(structure((10**9,) * 3, {}))),
            ("outside its size", nbt(structure((1, 1, 1), {(0, 1, 0): "stone"}))),
            ("too large", mts((65535, 65535, 65535), [("air", 0)])),
            ("unpacks to more than 4 bytes", mts((1, 1, 1), [("air", 0)] * 1000)),
            ("nested more than 512", vox(DOT, transform(0, 1), group(1, 0))),
            ("more than 1048576 nodes", vox(DOT, *doubling, shape(60, 0))),
            ("lacks model 7", vox(DOT, shape(0, 7))),
            ("not a rotation", vox(DOT, transform(0, 1, _r=5), shape(1, 0))),
            ("XYZI chunk is too short", vox(chunk("SIZE", 1, 1, 1), chunk("XYZI", 2**31 - 1))),
            ("a build cannot be", vox(DOT, group(0, 1, 2), shape(1, 0),
                                      transform(2, 1, _t="900000 900000 0"))),
        ]
        for (cause, _), answer in zip(cases, self.imports([file for _, file in cases])):
            self.assertIn(cause, answer["error"])
        self.assert_unchanged()

    def test_an_interrupted_import_changes_nothing(self) -> None:
        sides = dict.fromkeys(("Width", "Height", "Length"), Short(400))
        (self.home / "big").write_bytes(nbt({**sponge((2, 1, 1), CELLS[:2]), **sides,
                                             "BlockData": b"\0\1" * (400**3 // 2)}))
        console = self.console()
        memory = Path(f"/proc/{console.pid}/statm")
        pages = int(memory.read_text().split()[1]) + (16 << 20) // resource.getpagesize()
        print("import big 0 0 0", file=stream(console.stdin), flush=True)
        self.wait_for("the import", lambda: int(memory.read_text().split()[1]) > pages)
        console.send_signal(signal.SIGINT)
        self.assertIn("cancelled", json.loads(console.communicate("", PATIENCE)[0])["error"])
        self.assert_unchanged()

    def test_only_plain_files_of_a_sane_size_are_read(self) -> None:
        os.mkfifo(self.home / "pipe")
        with open(self.home / "large", "wb") as file:
            file.truncate(1 << 29)
        names = {"pipe": "not a file", ".": "not a file", "none": "No such", "large": "256 MB"}
        for cause, answer in zip(names.values(), self.answers(*(f"import {n}" for n in names))):
            self.assertIn(cause, answer["error"])

    def test_a_failed_export_leaves_every_file_as_it_was(self) -> None:
        (self.home / "link.schem").symlink_to("w.karst")
        (self.home / "old.vox").write_text("kept")
        before = sorted(self.home.iterdir())
        cases = {"0 0 0 1 1 1 link.schem": "is a world", "0 0 0 1 1 1 w.karst": "must end in",
                 "9 9 9 9 9 9 old.vox": "all air", "0 0 0 1 1 1 no/a.schem": "No such",
                 "0 0 0 999 999 999 a.schem": "in parts"}
        for cause, answer in zip(cases.values(), self.answers(*(f"export {c}" for c in cases))):
            self.assertIn(cause, answer["error"])
        self.assertEqual(sorted(self.home.iterdir()), before)
        self.assertEqual((self.home / "old.vox").read_text(), "kept")
        self.assert_unchanged()


if __name__ == "__main__":
    unittest.main()
