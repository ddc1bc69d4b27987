"""A private X display whose pixels can be read without disturbing what runs on it."""
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

import numpy as np
from numpy.typing import NDArray

from .programs import BenchError, running

WIDTH, HEIGHT = 1280, 720


@dataclass(frozen=True)
class Screen:
    display: str
    pixels: NDArray[np.uint8]  # live: rows of blue, green, red and a spare byte


@contextmanager
def start() -> Iterator[Screen]:
    with tempfile.TemporaryDirectory(prefix="karst-screen-") as folder:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", folder,
                   "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            number = server.stdout.readline().decode().strip() if server.stdout else ""
            if not number:
                raise BenchError("Xvfb did not start")
            # An XWD file, which ends with its pixels.
            dump = Path(folder, "Xvfb_screen0")
            start_of_pixels = dump.stat().st_size - HEIGHT * WIDTH * 4
            yield Screen(f":{number}",
                         np.memmap(dump, np.uint8, "r", start_of_pixels, (HEIGHT, WIDTH, 4)))
