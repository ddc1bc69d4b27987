"""Runs the built program as a user would, in a home folder of its own."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import IO, Any, Callable

import numpy as np
from numpy.typing import NDArray

KARST = os.path.abspath(os.environ["KARST"])
PATIENCE = 60  # seconds; only a test that fails waits this long

Answer = dict[str, Any]
Result = subprocess.CompletedProcess[str]
Pixels = NDArray[np.int32]  # by row, column and channel


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name).resolve()
        self.data = self.home / "data" / "karst"
        desktop = ("DISPLAY", "WAYLAND_", "XDG_", "SDL_")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(desktop)}
        self.env.update(HOME=str(self.home), XDG_DATA_HOME=str(self.data.parent))
        for bus in ("SESSION", "SYSTEM"):  # or SDL would talk to the real desktop
            self.env[f"DBUS_{bus}_BUS_ADDRESS"] = f"unix:path={self.home}/no-bus"

    def attempt(self, *args: str, script: str = "") -> Result:
        return subprocess.run([KARST, *args], input=script, env=self.env, cwd=self.home,
                              capture_output=True, encoding="utf-8", timeout=PATIENCE)

    def karst(self, *args: str, script: str = "") -> str:
        """The output of a run that must succeed."""
        result = self.attempt(*args, script=script)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def report(self, *args: str) -> Answer:
        answer: Answer = json.loads(self.karst(*args, "--json"))
        return answer

    def commands(self, world: str, *lines: str) -> list[Answer]:
        output = self.karst("run", world, "--json", script="\n".join(lines))
        return [json.loads(line) for line in output.splitlines()]

    def block(self, world: str, place: str) -> str:
        return str(self.commands(world, f"getblock {place}")[0]["block"])

    def assert_refused(self, status: int, cause: str, *args: str) -> None:
        """The program fails with one line that names the cause."""
        result = self.attempt(*args)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(cause, result.stderr)

    def start(self, *command: str, **streams: Any) -> "subprocess.Popen[str]":
        """Starts a process that ends with the test, if not before."""
        process = subprocess.Popen(command, env=self.env, cwd=self.home, encoding="utf-8",
                                   **streams)
        self.addCleanup(self.end, process)
        return process

    @staticmethod
    def end(process: "subprocess.Popen[str]") -> None:
        with process:
            process.terminate()

    def wait_for(self, what: str, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not holds():
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.05)


def stream(pipe: IO[str] | None) -> IO[str]:
    assert pipe is not None
    return pipe


def lava_in(pixels: Pixels) -> tuple[int, ...]:
    """The left, top, right and bottom of what is orange on a map; empty if nothing is."""
    red, green, blue = pixels.transpose(2, 0, 1)
    rows, columns = np.nonzero((red > green + 30) & (red > 150) & (green > 1.5 * blue))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if rows.size else ()
