"""Cubes of sand fall on smooth ground, and smooth sand stays where it is."""

import unittest

from program import ProgramTest


class SmoothSandTest(ProgramTest):
    def test_sand_lands_on_the_ground_and_follows_a_dig(self) -> None:
        self.karst("new", "w.karst", "--terrain", "smooth", "--seed", "1")
        box = "-9 880 -9 9 920 9"
        answers = self.commands(
            "w.karst", "raise 0.5 896 0.5 8 sand", "fill 0 910 0 0 911 0 sand", "tick 20",
            "height 0 0", f"hash {box}", "dig 0.5 904 0.5 4", "tick 20", "height 0 0",
            "undo", f"hash {box}", "tick 20", f"hash {box}")
        self.assertEqual([answer["y"] for answer in answers if "y" in answer], [905, 901])
        self.assertEqual(len({answer["hash"] for answer in answers if "hash" in answer}), 1)


if __name__ == "__main__":
    unittest.main()
