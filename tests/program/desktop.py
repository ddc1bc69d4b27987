"""Helps tests to play in a real window, with real events, on an X server of their own.

A test watches the game through its world file and its screenshots. Events keep their order, so
the screenshot that F2 saves shows that every event before it has been handled.
"""

import contextlib
import os
import signal
import sqlite3
import subprocess
from pathlib import Path
from typing import Callable, Iterator

from PIL import Image, ImageChops, ImageStat

from program import KARST, PATIENCE, Answer, ProgramTest, stream
from window_manager import ask_to_close

COUNTS_PER_DEGREE = 1 / 0.12
LEFT, MIDDLE, RIGHT, WHEEL_UP, WHEEL_DOWN = "1", "2", "3", "4", "5"
SMALL = ("--size", "480x360", "--distance", "32")
AHEAD = (260, 190, 280, 200)  # pixels beside the crosshair


def difference(a: Image.Image, b: Image.Image, box: tuple[int, int, int, int]) -> float:
    return float(max(ImageStat.Stat(ImageChops.difference(a, b).crop(box)).mean))


class DesktopTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.start_display()
        # D-Bus and the unloaded GLX driver leak. `karst shot` has the game's own memory checked.
        self.env["LSAN_OPTIONS"] = "detect_leaks=0"
        self.env["SDL_AUDIODRIVER"] = "dummy"
        self.world = self.data / "worlds" / "world.karst"
        self.settings = self.home / ".config" / "karst" / "settings.ini"

    def start_display(self, size: str = "800x600") -> None:
        server = self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                            "-screen", "0", f"{size}x24",
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        display = stream(server.stdout).readline().strip()
        self.assertTrue(display, "Xvfb did not start")
        self.env["DISPLAY"] = f":{display}"

    def xdotool(self, *args: str) -> str:
        return subprocess.run(["xdotool", *args], env=self.env, capture_output=True, text=True,
                              timeout=PATIENCE).stdout.strip()

    def start_game(self, *args: str) -> None:
        self.game = self.start(KARST, *SMALL, *args, stderr=subprocess.PIPE)

        def has_focus() -> bool:
            if self.game.poll() is not None:
                self.fail(stream(self.game.stderr).read())
            self.window = self.xdotool("search", "--onlyvisible", "--name", "Karst")
            return self.window != "" and self.window == self.xdotool("getwindowfocus")

        self.wait_for("the window", has_focus)

    def play(self, *args: str) -> None:
        self.start_game(*args)
        self.screenshot()

    def close(self) -> None:
        ask_to_close(self.env["DISPLAY"], int(self.window))

    def quit(self, number: signal.Signals | None = None) -> None:
        if number:
            self.game.send_signal(number)
        else:
            self.close()
        self.assertEqual(self.game.wait(PATIENCE), 0, stream(self.game.stderr).read())

    def screenshot(self, *events_before: str) -> Image.Image:
        self.xdotool(*events_before, "key", "F2")
        message = stream(self.game.stderr).readline()
        self.assertRegex(message, "^karst: saved ")
        path = Path(message.removeprefix("karst: saved ").strip())
        self.assertEqual(path.parent, self.data / "screenshots")
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def catch_up(self, *keys: str) -> None:
        """Presses the keys and waits for the game, passing over its complaints."""
        self.xdotool("key", *keys, "F2")
        self.assertTrue(any("screenshots" in line for line in stream(self.game.stderr)))

    def saved(self, *lines: str) -> list[Answer]:
        """Asks a copy of the world, since the game has the world itself open."""
        copy = self.home / "copy.karst"
        live = sqlite3.connect(f"{self.world.as_uri()}?mode=ro", uri=True)
        with contextlib.closing(live), contextlib.closing(sqlite3.connect(copy)) as target:
            live.backup(target)
        answers = self.commands(str(copy), *lines)
        os.remove(copy)
        return answers

    def wait_for_block(self, place: str, block: str) -> None:
        self.wait_for(f"{block} at {place}",
                      lambda: self.saved(f"getblock {place}")[0]["block"] == block)

    def wait_for_player(self, what: str, holds: Callable[[Answer], object]) -> None:
        self.wait_for(what, lambda: holds(self.report("info", "world")["player"]))

    def wait_for_obsidian(self) -> None:
        """Once the dark block ahead is drawn, it can be aimed at."""
        self.wait_for("the block ahead",
                      lambda: max(ImageStat.Stat(self.screenshot().crop(AHEAD)).mean) < 90)

    def turn(self, right: float, down: float) -> None:
        self.xdotool("mousemove_relative", "--", str(round(right * COUNTS_PER_DEGREE)),
                     str(round(down * COUNTS_PER_DEGREE)))

    def click(self, button: str) -> None:
        self.xdotool("mousedown", button, "mouseup", button)

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        self.xdotool("keydown", key)
        yield
        self.xdotool("keyup", key)

    def prepare(self, *lines: str) -> None:
        """The player faces north from the middle of a stone floor at y = 100."""
        self.karst("new", "world", "--terrain", "void")
        self.commands("world", "fill -20 100 -20 20 100 20 stone", "fly off", "tp 0.5 101 0.5",
                      "look 0 0", *lines)
