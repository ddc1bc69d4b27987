"""The console, in a real window."""

import subprocess
import unittest

from desktop import DesktopTest
from file_manager import drop_file

# X's numbers for places on the keyboard, named for what an American one has there.
KEY_T, KEY_A, KEY_J, KEY_L, KEY_X, KEY_V, KEY_SLASH = "28", "38", "44", "46", "53", "55", "61"


class Console(DesktopTest):
    def open(self, key: str = KEY_T) -> None:
        self.screenshot("key", key)

    def type(self, words: str, *keys: str) -> None:
        self.xdotool("type", "--delay", "2", "--", words)
        if keys:
            self.xdotool("key", "--delay", "2", *keys)

    def use_layout(self, name: str) -> None:
        self.screenshot()
        subprocess.run(["setxkbmap", name], env=self.env, check=True)

    def history(self) -> list[str]:
        self.screenshot()
        return (self.data / "console-history").read_text(encoding="utf-8").splitlines()

    def test_editing_completion_and_history(self) -> None:
        self.prepare()
        self.play("world")
        self.open(KEY_SLASH)
        self.type("setb", "Tab")
        self.type("~ ~ ~-3 oak_stai", "Tab")
        self.type("[fac", "Tab", "Tab", "Tab", "Tab", "shift+Tab", "shift+Return")
        self.type("draft", "Up", "Down", "ctrl+BackSpace")
        self.type("1 2 3", "Home")
        self.type("tp ", "ctrl+shift+Right")
        self.type("9", "Return")
        first, second = self.history()
        self.assertEqual(first, "/setblock ~ ~ ~-3 oak_stairs[facing=north]")
        self.assertRegex(second, "^tp 9 ?2 3$")
        self.assertIn("facing=north", self.saved("getblock 0 101 -3")[0]["block"])
        self.quit()

        self.play("world")
        self.xdotool("key", "--delay", "0", "t", "u", "n", "d", "o", "Escape")
        self.open()
        self.type("", "Up", "Up", "Return")
        self.assertEqual(self.history(), [second, first])
        # SDL takes a second Return within 2 ms for the first one repeating.
        self.xdotool("key", "--delay", "0",
                     *"slash numbersign A asciitilde quotedbl Return t s e e d KP_Enter".split())
        self.assertEqual(self.history()[-2:], ['/#A~"', "seed"])
        self.quit()

    def test_what_is_typed_during_a_long_command_comes_after_it(self) -> None:
        self.prepare()
        self.play("world")
        self.open()
        self.type("tick 200000", "Return")
        self.xdotool("key", "--delay", "40", *"t s e e d Return".split())
        self.assertEqual(self.history(), ["tick 200000", "seed"])
        self.quit()

    def test_other_layouts_and_a_dropped_file(self) -> None:
        self.prepare("fill 10 101 10 14 102 14 obsidian")
        build = self.home / "Ada's \"hut\" #1 世界.schem"
        self.commands("world", "export 10 101 10 14 102 14 hut.schem")
        (self.home / "hut.schem").rename(build)
        self.play("world")
        self.use_layout("fr")
        self.open()
        self.type("waypoint set été", "shift+Return")
        self.type("waypoint set ")
        self.use_layout("ru")
        self.type("", KEY_L, KEY_J, KEY_V, KEY_V, "BackSpace", f"ctrl+{KEY_A}", f"ctrl+{KEY_X}",
                  "Escape")
        self.open()
        self.type("", f"ctrl+{KEY_V}", "Return")
        self.assertEqual(self.history(), ["waypoint set été", "waypoint set дом"])

        drop_file(self.env["DISPLAY"], int(self.window), build)
        self.screenshot()
        self.quit()
        ahead, places = self.commands("world", "count -8 101 -16 8 110 -1", "waypoint")
        self.assertEqual(ahead["blocks"]["obsidian"], 50)
        self.assertEqual([place["name"] for place in places["waypoints"]], ["été", "дом"])


if __name__ == "__main__":
    unittest.main()
