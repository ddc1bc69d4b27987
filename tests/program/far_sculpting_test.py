"""Sculpting is seen from far off. Each picture is taken by a process of its own."""

import unittest

import numpy as np
from PIL import Image

from program import Pixels, ProgramTest


class FarSculptingTest(ProgramTest):
    def shot(self, ground: int) -> Pixels:
        self.karst("shot", "w.karst", "-o", "far.png", "--size", "160x90", "--distance", "2560",
                   "--detail", "32", "--at", f"0,{ground + 1000},0", "--look", "90,-26.6",
                   "--time", "12:00", "--set", "fov=30")
        with Image.open(self.home / "far.png") as picture:
            return np.asarray(picture.convert("RGB"), np.int32)

    def test_a_mound_and_a_pit_show_from_two_kilometres_and_go_on_undo(self) -> None:
        self.karst("new", "w.karst", "--terrain", "smooth", "--seed", "1")
        ground = self.commands("w.karst", "height 2000 0")[0]["y"]
        strokes = f"raise 2000 {ground} -200 64 red_sand", f"dig 2000 {ground} 200 64"
        before = self.shot(ground)
        self.commands("w.karst", *strokes, "save", "undo", "undo")
        self.assertTrue(np.array_equal(self.shot(ground), before))
        self.commands("w.karst", *strokes)
        changed = np.abs(self.shot(ground) - before).max(axis=2) > 16
        for side in (changed[35:55, 55:75], changed[35:55, 85:105]):
            self.assertGreater(side.sum(), 15)
        self.assertEqual(changed.sum(), changed[35:55, 55:105].sum())


if __name__ == "__main__":
    unittest.main()
