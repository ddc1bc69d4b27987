"""Sculpts with the brush, in a real window."""

import unittest

from desktop import LEFT, RIGHT, DesktopTest, difference


class Brush(DesktopTest):
    def test_dig_paint_and_undo(self) -> None:
        self.prepare("raise 0.5 102.6 -20 8 obsidian")
        before = self.saved("hash -10 92 -30 10 112 -8")
        self.play("world")
        self.wait_for_obsidian()

        bare = self.screenshot()
        preview = self.screenshot("key", "b", "bracketright")
        self.assertGreater(difference(bare, preview, (180, 120, 300, 240)), 3)
        self.click(LEFT)
        self.wait_for_block("0 102 -16", "air")
        self.xdotool("key", "b", "4")
        self.click(RIGHT)
        self.wait_for_block("0 102 -18", "cobblestone")

        self.xdotool("key", "ctrl+z", "ctrl+z")
        self.quit()
        self.assertEqual(self.saved("hash -10 92 -30 10 112 -8"), before)


if __name__ == "__main__":
    unittest.main()
