"""Damaged worlds: repairing one from the title screen, and keeping edits that cannot be saved."""

import signal
import sqlite3
import unittest
from contextlib import closing

from desktop import DesktopTest
from program import stream

PAGE = 4096
INDEX_OF_CHUNKS = "sqlite_autoindex_chunks_1"


class Rescue(DesktopTest):
    def spoil(self, table: str) -> None:
        with closing(sqlite3.connect(self.world)) as file:
            root, = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?",
                                 [table]).fetchone()
        with open(self.world, "r+b") as raw:
            raw.seek((root - 1) * PAGE)
            raw.write(b"\xa5")

    def enter_until(self, title: str) -> None:
        def arrived() -> bool:
            self.screenshot("key", "Return")
            return self.xdotool("getwindowname", self.window) == title

        self.wait_for(title, arrived)

    def close_while_copying(self) -> None:
        """The game gets both events at once. It must stay, since this copy will fail."""
        self.game.send_signal(signal.SIGSTOP)
        with self.holding("Return"):
            self.close()
        self.game.send_signal(signal.SIGCONT)
        self.catch_up()
        self.catch_up()

    def test_a_script_that_cannot_save_leaves_a_copy(self) -> None:
        self.prepare()
        self.spoil(INDEX_OF_CHUNKS)
        result = self.attempt("run", "world", script="setblock 500 9 500 glass")
        self.assertEqual(result.returncode, 1)
        self.assertIn("world rescued.karst", result.stderr)
        self.assertEqual([self.block("world rescued", at) for at in ("500 9 500", "0 100 0")],
                         ["glass", "stone"])
        self.assertIn("is sound", self.karst("verify", "world rescued"))

    def test_the_title_repairs_a_world_and_play_rescues_one(self) -> None:
        self.prepare("setblock 0 102 -2 obsidian")
        self.spoil("tallies")
        before = self.world.read_bytes()
        self.play()
        self.screenshot("key", "Right")
        self.enter_until("world repaired - Karst")
        self.quit()
        self.assertEqual(self.world.read_bytes(), before)

        self.world = self.world.with_name("world repaired.karst")
        self.spoil(INDEX_OF_CHUNKS)
        self.start_game("world repaired")
        self.catch_up("t")
        self.xdotool("type", "--delay", "0", "setblock 500 9 500 glass")
        self.xdotool("key", "Return")
        self.assertTrue(any("malformed" in line for line in stream(self.game.stderr)))
        self.close()
        self.catch_up()
        self.xdotool("key", "Up", "type", "--delay", "0", "missing/copy.karst")
        self.close_while_copying()
        self.xdotool("key", "ctrl+a", "type", "--delay", "0", "kept")
        self.xdotool("key", "Return")
        self.wait_for("the title", lambda: self.xdotool("getwindowname", self.window) == "Karst")
        self.quit()
        self.assertEqual(self.block("kept", "500 9 500"), "glass")
        self.assertEqual(self.block("kept", "0 102 -2"), "obsidian")


if __name__ == "__main__":
    unittest.main()
