"""A new player's way through the menus, in a real window of 560 by 400 points."""

import io
import os
import sqlite3
import unittest
from contextlib import closing

from PIL import Image

from desktop import LEFT, RIGHT, DesktopTest
from program import PATIENCE

WINDOW = ("--size", "560x400", "--set", "frame_cap=30")
NAME = "Höhle 世界"
FIRST_CELL, SECOND_SLOT = (180, 115), (118, 360)


class Journey(DesktopTest):
    def keys(self, *keys: str) -> None:
        self.screenshot("key", *keys)

    def point(self, place: tuple[int, int]) -> tuple[str, ...]:
        return ("mousemove", "--window", self.window, str(place[0]), str(place[1]))

    def title(self) -> str:
        return self.xdotool("getwindowname", self.window)

    def build(self, pitch: int, place: str, block: str) -> None:
        self.turn(0, pitch)

        def built() -> bool:
            self.screenshot("click", RIGHT)
            return bool(self.saved(f"count {place}")[0]["blocks"].get(block))

        self.wait_for(block, built)

    def test_create_take_build_change_a_setting_quit_and_continue(self) -> None:
        self.play(*WINDOW)
        self.assertEqual(self.title(), "world - Karst")
        self.keys("Escape", "Down", "Down", "Return")
        self.assertEqual(self.title(), "Karst")

        self.keys("Down", "Return")
        self.xdotool("type", "--delay", "0", "../garden")
        self.keys("Return")
        self.assertEqual(self.title(), "Karst")
        self.keys("Home", "Delete", "Delete", "Delete", "Tab", "4", "2", "Tab", "Right", "Right",
                  "Right", "Up", "Return")
        self.assertEqual(self.title(), "garden - Karst")
        self.world = self.world.with_name("garden.karst")
        made = self.report("info", "garden")
        self.assertEqual((str(made["seed"]), made["terrain"]), ("42", "flat"))
        x, y, z = (int(made["player"][axis] // 1) for axis in "xyz")
        ahead = f"{x - 4} {y} {z - 4} {x + 4} {y + 2} {z + 4}"

        self.keys("Tab")
        self.xdotool("type", "--delay", "0", "gold bl")
        self.screenshot(*self.point(FIRST_CELL), "mousedown", LEFT, *self.point(SECOND_SLOT),
                        "mouseup", LEFT)
        self.keys("ctrl+a", "BackSpace")
        self.xdotool("type", "--delay", "0", "obsid")
        self.screenshot(*self.point(FIRST_CELL), "key", "3")
        self.keys("Tab", "2")
        self.build(35, ahead, "gold_block")

        self.keys("Escape", "Down", "Return", "Right", "Down", "Down", "Down", "Right", "Right")
        self.keys("Prior", "Right", "Return", "j", "Escape")
        self.xdotool("key", "Down", "Down", "Return")
        self.assertEqual(self.game.wait(PATIENCE), 0)
        self.assertRegex(self.settings.read_text(), r"(?m)^fov = 80$")
        self.assertRegex(self.settings.read_text(), r"(?m)^\w+ = .*\bJ\b")
        self.assertEqual(sorted(os.listdir(self.world.parent)), ["garden.karst", "world.karst"])
        with closing(sqlite3.connect(self.world)) as file:
            picture, = file.execute("SELECT bytes FROM facts WHERE name = 'picture'").fetchone()
        self.assertEqual(Image.open(io.BytesIO(picture)).size, (384, 216))

        self.world = self.world.rename(self.world.with_name(f"{NAME}.karst"))
        self.play(*WINDOW)
        self.assertEqual(self.title(), "Karst")
        self.keys("Return", "3")
        self.build(0, ahead, "obsidian")
        self.quit()


if __name__ == "__main__":
    unittest.main()
