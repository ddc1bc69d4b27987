"""Settings, and what a desktop can do to a window."""

import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import LEFT, RIGHT, WHEEL_UP, DesktopTest, difference
from program import PATIENCE, stream
from window_manager import set_scale

HOTBAR = (30, 300, 450, 350)
QUIT_BELOW_MIDDLE = 86  # points, in the pause menu


def hotbar_width(with_hud: Image.Image, without: Image.Image) -> int:
    row = with_hud.height - 45
    changed = np.abs(np.asarray(with_hud, dtype=np.int32) - np.asarray(without))[row].max(1) > 20
    return int(np.ptp(np.flatnonzero(changed)))


class Desktop(DesktopTest):
    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.game.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def is_idle(self) -> bool:
        before = self.cpu_seconds()
        time.sleep(0.4)
        return self.cpu_seconds() - before < 0.015

    def test_the_file_and_the_command_line_set_the_controls(self) -> None:
        self.prepare("fill 0 102 -3 0 102 -2 obsidian")
        self.settings.parent.mkdir(parents=True)
        mine = "; mine\r\nkey_map = classic\r\nfov = wide\r\nmouse_sensitivity = 200\r\n"
        self.settings.write_bytes(mine.encode())
        self.start_game("world", "--set", "invert=on", "--set", "keys.hide_hud=H",
                        "--set", "render_scale=50", "--set", "frame_cap=30")
        self.assertRegex(stream(self.game.stderr).readline(), "settings.ini, line 3: fov takes")
        self.wait_for_obsidian()
        self.click(RIGHT)
        self.click(WHEEL_UP)
        self.click(LEFT)
        self.wait_for_block("0 102 -2", "dirt")
        self.turn(6, 6)
        shown = self.screenshot()
        self.assertGreater(difference(shown, self.screenshot("key", "h"), HOTBAR), 10)
        self.xdotool("key", "Escape")
        self.assertEqual(self.game.wait(PATIENCE), 0)

        player = self.report("info", "world")["player"]
        self.assertEqual((player["yaw"], player["pitch"]), (12, 12))
        self.assertEqual(self.settings.read_bytes().decode(),
                         mine + "\r\n[display]\r\nhide_hud = on\r\n")

    def test_the_interface_follows_the_display_scale(self) -> None:
        self.karst("new", "world", "--terrain", "void")
        self.commands("world", "tp 0 500 0", "fly on", "look 0 90", "time 12:00", "give air")
        widths = []
        self.start_display("1200x820")
        for scale in (1, 1.5, 2):
            set_scale(self.env["DISPLAY"], scale)
            self.play("world", "--size", "1120x800" if scale > 1 else "1120x720",
                      "--set", "render_scale=25", "--set", "hide_hud=off")
            shown, hidden = self.screenshot(), self.screenshot("key", "F4")
            widths.append(hotbar_width(shown, hidden))
            corners = np.asarray(hidden)[[0, 0, -1, -1], [0, -1, 0, -1]]
            self.assertTrue((corners[:, 2] > 100).all(), "the sky does not fill the window")
            self.screenshot("key", "Escape")
            self.xdotool("mousemove", "--window", self.window, str(shown.width // 2),
                         str(round(shown.height / 2 + QUIT_BELOW_MIDDLE * scale)))
            self.click(LEFT)
            self.assertEqual(self.game.wait(PATIENCE), 0)
        np.testing.assert_allclose(np.divide(widths, widths[0]), [1, 1.5, 2], rtol=0.02)

    def test_a_russian_keyboard_in_a_world_with_a_foreign_name(self) -> None:
        subprocess.run(["setxkbmap", "ru"], env=self.env, check=True)
        (self.home / "Миры").mkdir()
        world = "Миры/Höhle 世界.karst"
        self.play(world, "--terrain", "void", "--seed", "1")
        self.assertEqual(self.xdotool("getwindowname", self.window), "Höhle 世界 - Karst")
        start = self.report("info", world)["player"]
        with self.holding("Cyrillic_tse"):  # where W is elsewhere
            self.wait_for("a step", lambda: self.report("info", world)["player"] != start)
        self.screenshot("key", "F4")
        self.quit(signal.SIGTERM)
        self.assertIn("\nhide_hud = on\n", self.settings.read_text())
        self.assertIn("\ndistance = 32768\n", self.settings.read_text())
        self.play(world)
        self.quit()

    def test_it_idles_when_paused_or_minimised(self) -> None:
        self.prepare("setblock 0 102 -2 obsidian")
        self.play("world")
        self.xdotool("key", "Escape")
        self.wait_for("the paused game to idle", self.is_idle)
        self.xdotool("key", "Escape", "key", "m", "windowunmap", "--sync", self.window)
        self.wait_for("the hidden game to idle", self.is_idle)
        self.xdotool("windowmap", "--sync", self.window, "windowfocus", "--sync", self.window)
        self.screenshot("key", "m")
        self.wait_for_obsidian()
        self.click(LEFT)
        self.wait_for_block("0 102 -2", "air")
        self.xdotool("windowunmap", "--sync", self.window)
        self.quit(signal.SIGINT)


if __name__ == "__main__":
    unittest.main()
