"""Changes the resource pack in a real window."""

import unittest

from PIL import Image, ImageStat

from desktop import AHEAD, DesktopTest
from program import stream


class LiveTextures(DesktopTest):
    def strongest_ahead(self) -> int:
        means: list[float] = ImageStat.Stat(self.screenshot().crop(AHEAD)).mean
        return means.index(max(means)) if max(means) > 2 * min(means) else -1

    def test_a_broken_setting_is_mended_in_play_and_the_pack_animates(self) -> None:
        folder = self.home / "pack/assets/minecraft/textures/block"
        folder.mkdir(parents=True)
        strip = Image.new("RGB", (32, 64), (0, 200, 0))
        strip.paste((0, 0, 200), (0, 32, 32, 64))
        strip.save(folder / "stone.png")
        (folder / "stone.png.mcmeta").write_text('{"animation": {"frametime": 7}}')
        self.settings.parent.mkdir(parents=True)
        self.settings.write_text("[graphics]\ntextures = ~/pac\n")
        self.prepare("fill -2 101 -2 2 104 -2 stone")

        self.start_game("world", "--set", "frame_cap=15")
        self.assertIn("/pac: No such file", stream(self.game.stderr).readline())
        self.screenshot("key", "Escape", "Down", "Return")
        self.screenshot("key", "Right", *["Down"] * 5, "End", "k", "Return")
        self.screenshot("key", "Escape", "Escape")
        for channel in (1, 2, 1):
            self.wait_for("the next frame", lambda: self.strongest_ahead() == channel)
        self.quit()
        self.assertIn("~/pack", self.settings.read_text())


if __name__ == "__main__":
    unittest.main()
