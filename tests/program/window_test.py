"""Plays in a real window."""

import resource
import signal
import subprocess
import unittest

import numpy as np

from desktop import LEFT, MIDDLE, RIGHT, WHEEL_UP, DesktopTest, difference
from program import lava_in, stream


class Window(DesktopTest):
    def test_dig_build_walk_and_fly(self) -> None:
        self.prepare("fill 0 102 -5 0 102 -2 obsidian", "fill 4 101 0 4 103 0 bedrock",
                     "setblock 0 102 4 glowstone", "fill -1 120 -1 5 120 1 stone")
        self.play("world")
        self.wait_for_obsidian()

        self.click(LEFT)
        self.wait_for_block("0 102 -2", "air")
        self.xdotool("mousedown", LEFT)
        self.wait_for_block("0 102 -5", "air")
        self.xdotool("mouseup", LEFT)

        self.turn(180, 0)
        self.xdotool("key", "5")
        self.click(WHEEL_UP)
        self.click(RIGHT)
        self.wait_for_block("0 102 3", "cobblestone")
        self.click(LEFT)
        self.click(MIDDLE)
        self.xdotool("key", "e", "q")
        self.click(RIGHT)
        self.wait_for_block("0 102 3", "glowstone")

        self.turn(-90, 0)
        self.click(LEFT)
        with self.holding("w"):
            self.wait_for_player("the walk to the wall", lambda player: player["x"] > 3.5)
        self.xdotool("key", "space", "space")
        with self.holding("space"):
            self.wait_for_player("the flight to the roof", lambda player: player["y"] > 117)
        self.quit()

        where, counted = self.commands("world", "where", "count -5 101 -5 5 103 5")
        self.assertGreater(where["y"], 117)
        self.assertEqual(counted["blocks"], {"air": 358, "bedrock": 3, "glowstone": 2})

    def test_escape_and_focus_on_a_french_keyboard(self) -> None:
        subprocess.run(["setxkbmap", "fr"], env=self.env, check=True)
        self.prepare("fill -3 101 -2 3 103 2 obsidian", "fill -2 101 -1 2 103 1 air")
        self.play("world")
        self.wait_for_obsidian()
        self.turn(0, 6)
        self.xdotool("key", "Escape")
        self.screenshot()
        self.xdotool("mousemove", "--window", self.window, "240", "145")  # on Resume
        self.click(LEFT)
        self.screenshot()
        self.turn(12, 0)
        self.screenshot()

        with self.holding("s"):
            self.screenshot()
            self.xdotool("windowfocus", "--sync", self.xdotool("search", "--maxdepth", "0", ""))
        self.xdotool("mousemove", "5", "5", "windowfocus", "--sync", self.window)
        self.screenshot("key", "Escape")  # losing the focus has paused the game
        with self.holding("z"):  # where W is elsewhere; it would get nowhere if S were stuck
            self.wait_for_player("the walk to the wall", lambda player: player["z"] < -0.5)
        self.quit(signal.SIGINT)

        player = self.report("info", "world")["player"]
        self.assertEqual((player["yaw"], player["pitch"]), (12, -6))
        self.assertEqual(self.commands("world", "count -3 101 -2 3 103 -2")[0]["blocks"],
                         {"obsidian": 21})

    def test_function_keys_and_resizing_on_opengl_es(self) -> None:
        self.prepare("fill -9 101 -2 9 109 -2 obsidian", "time 12:00")
        self.env.update(MESA_GL_VERSION_OVERRIDE="3.1", MESA_GLES_VERSION_OVERRIDE="3.0")
        self.assert_refused(1, "OpenGL 3.3", "world", "--gpu", "gl")
        self.play("world")
        self.wait_for_obsidian()
        wall = self.screenshot()
        plain = self.screenshot("mousedown", LEFT, "mouseup", LEFT)
        hole = (180, 130, 300, 230)  # wide enough to show between the chips
        self.assertGreater(difference(wall, plain, hole), 20, "the hole did not show at once")
        self.xdotool("key", "F3")
        self.assertGreater(difference(plain, self.screenshot(), (10, 10, 200, 150)), 5)
        self.xdotool("key", "F1")
        self.assertGreater(difference(plain, self.screenshot(), (400, 20, 480, 200)), 2)
        self.xdotool("windowsize", self.window, "600", "400")
        self.wait_for("the new size", lambda: self.screenshot().size == (600, 400))
        self.quit()

    def test_the_map_pans_zooms_and_closes(self) -> None:
        def lava() -> tuple[int, ...]:
            return lava_in(np.asarray(self.screenshot(), dtype=np.int32))

        def wait_for_lava(*box: int) -> None:
            self.wait_for(f"lava at {box}",
                          lambda: (found := lava()) and np.allclose(found, box, atol=2))

        self.prepare("fill 40 100 -60 59 100 -51 lava", "setblock 0 102 -2 obsidian")
        self.play("world")
        self.xdotool("key", "m")
        wait_for_lava(280, 120, 300, 130)
        self.xdotool("mousemove", "--window", self.window, "280", "120")
        self.click(WHEEL_UP)
        self.click(WHEEL_UP)
        wait_for_lava(280, 120, 320, 140)
        self.xdotool("mousedown", LEFT, "mousemove_relative", "30", "100", "mouseup", LEFT)
        wait_for_lava(310, 220, 350, 240)
        with self.holding("w"):
            self.wait_for("the map to move north", lambda: not lava())
        self.xdotool("key", "space")
        wait_for_lava(319, 59, 359, 79)

        self.xdotool("key", "m")
        self.wait_for_obsidian()
        self.xdotool("key", "m")
        wait_for_lava(319, 59, 359, 79)
        self.assertEqual(self.saved("getblock 0 102 -2")[0]["block"], "obsidian")
        self.screenshot("key", "Escape")
        self.click(LEFT)
        self.wait_for_block("0 102 -2", "air")
        self.quit()
        player = self.report("info", "world")["player"]
        self.assertEqual([player[key] for key in ("x", "y", "z", "yaw", "pitch")],
                         [0.5, 101, 0.5, 0, 0])

    def test_no_driver_is_told_and_makes_no_world(self) -> None:
        self.env.update(LIBGL_DRIVERS_PATH="nowhere", GALLIUM_DRIVER="none")
        result = self.attempt("world")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "^(libGL .*\n)*karst: .*install Mesa.*\n$")
        self.assertFalse(self.world.exists())

    def test_a_failed_save_is_told_and_keeps_the_window_open(self) -> None:
        self.prepare("fill -1 101 -2 1 103 -2 obsidian")
        self.play("world")
        self.wait_for_obsidian()
        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(self.game.pid, resource.RLIMIT_FSIZE, (0, most))
        self.click(LEFT)
        self.assertIn("world.karst", stream(self.game.stderr).readline())
        self.close()
        self.catch_up()
        resource.prlimit(self.game.pid, resource.RLIMIT_FSIZE, (most, most))
        self.quit()
        self.assertEqual(self.block("world", "0 102 -2"), "air")

    def test_continue_opens_the_last_world_wherever_it_is(self) -> None:
        self.play("--terrain", "flat")
        self.quit()
        self.assertEqual(self.report("info", "world")["terrain"], "flat")
        self.play("other.karst", "--terrain", "void")
        self.quit(signal.SIGTERM)
        self.play()
        self.screenshot("key", "Return")
        self.assertEqual(self.xdotool("getwindowname", self.window), "other - Karst")
        self.assert_refused(1, "other.karst", "other.karst")
        self.quit()


if __name__ == "__main__":
    unittest.main()
