"""`karst bench play`, and the script that takes it through its scenes."""
import json
import subprocess
import unittest
from pathlib import Path

from desktop import DesktopTest
from program import KARST

SCENES = Path(__file__).resolve().parents[2] / "bench/scenes.py"
PLAY = ("bench", "play", "world", "--json", "--size", "64x64", "--distance", "16")


class BenchPlayTest(DesktopTest):
    def test_each_step_is_taken_and_reported(self) -> None:
        self.karst("new", "world", "--seed", "1", "--terrain", "flat")
        script = "/setblock 0 200 0 glass\r\n\n0.01\ninventory\nback\nleave\npause\n"
        result = self.attempt(*PLAY, "-o", "played", script=script)
        steps = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([step["filled_s"] > 0 for step in steps], [True] * 6)
        self.assertIsNone(steps[-1]["ground_s"])
        self.assertEqual(result.returncode, 1)
        self.assertIn('"pause" is not a step that can be taken here', result.stderr)
        self.assertEqual(self.block("played", "0 200 0"), "glass")

    def test_the_players_files_are_neither_changed_nor_followed(self) -> None:
        def files() -> dict[Path, bytes]:
            return {path: path.read_bytes() for folder in (self.data, self.settings.parent, scratch)
                    for path in folder.rglob("*") if path.is_file()}

        scratch = self.home / "scratch"
        scratch.mkdir()
        self.env["TMPDIR"] = str(scratch)
        self.karst("new", "world", "--seed", "1", "--terrain", "flat")
        self.settings.parent.mkdir(parents=True)
        self.settings.write_text("a line that would be complained of\n")
        before = files()
        result = self.attempt(*PLAY, script="/setblock 0 200 0 glass\n")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(files(), before)

    def test_an_unknown_scene_is_wrong_usage(self) -> None:
        result = subprocess.run([str(SCENES), "--karst", KARST, "desert"], capture_output=True,
                                text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("choose from start, textures", result.stderr)


if __name__ == "__main__":
    unittest.main()
