"""The wand, the preview of a paste, and long commands, in a real window and in scripts."""

import signal
import subprocess
import unittest

from desktop import AHEAD, LEFT, RIGHT, WHEEL_DOWN, DesktopTest, difference
from program import KARST, PATIENCE, ProgramTest, stream


class WorkshopTest(DesktopTest):
    def command(self, line: str) -> None:
        self.xdotool("key", "t")
        self.screenshot()
        self.xdotool("type", "--delay", "1", line)
        self.xdotool("key", "Return")

    def test_select_copy_preview_paste_and_cancel(self) -> None:
        self.prepare("fill -3 101 -3 3 104 -3 obsidian", "setblock 0 102 -3 furnace[facing=south]",
                     "setblock 0 102 3 obsidian")
        self.play("world")
        self.wait_for("the wall", lambda: self.screenshot().getpixel((330, 200))[2] < 90)
        self.xdotool("key", "g")
        self.click(LEFT)
        self.click(RIGHT)
        self.xdotool("key", "g")
        self.command("copy")
        self.command("look 180 0")
        bare = self.screenshot()
        self.command("paste")
        self.assertGreater(difference(bare, self.screenshot(), AHEAD), 30)
        self.click(WHEEL_DOWN)
        self.click(RIGHT)
        self.wait_for_block("0 102 2", "furnace[facing=west,lit=false]")

        self.command("fill -1000 200 -1000 999 2199 999 cobblestone_wall")
        self.xdotool("key", "Escape")
        self.quit()
        self.assertEqual(self.commands("world", "getblock 0 200 0")[0]["block"], "air")


class InterruptTest(ProgramTest):
    def test_ctrl_c_cancels_a_long_command_and_keeps_the_rest(self) -> None:
        self.karst("new", "w", "--seed", "1")
        run = self.start(KARST, "run", "w", "--threads", "1", stdin=subprocess.PIPE,
                         stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        stream(run.stdin).write("setblock 0 900 0 glass\n"
                                "replace -2000 500 -2000 1999 950 1999 glass stone\n")
        stream(run.stdin).flush()
        self.assertIn("working", stream(run.stderr).readline())
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(PATIENCE), 1)
        self.assertIn("line 2: replace: cancelled", stream(run.stderr).read())
        self.assertEqual(self.commands("w", "getblock 0 900 0")[0]["block"], "glass")


if __name__ == "__main__":
    unittest.main()
