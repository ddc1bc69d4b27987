"""The examples that need more than a look at what they print."""

import json
import re
import struct
import unittest
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ImageGrab

from desktop import DesktopTest
from program import KARST, PATIENCE, Pixels, ProgramTest

ROOT = Path(__file__).resolve().parents[2]
BUILT = Path(KARST).parent / "examples"
SOURCES = {path.stem: path.read_text(encoding="utf-8") for path in ROOT.glob("examples/*.c")}


def share(holds: NDArray[np.bool_]) -> float:
    return float(holds.mean())


def is_sky(pixels: Pixels) -> NDArray[np.bool_]:
    return (pixels[..., 2] > 230) & (pixels[..., 2] > pixels[..., 0] + 40)


class TextTest(unittest.TestCase):
    def test_the_readme_shows_a_whole_example(self) -> None:
        shown = re.findall(r"```c\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
        self.assertIn(min(SOURCES.values(), key=len), shown, "copy the shortest into README.md")

    def test_a_streaming_world_takes_under_200_lines(self) -> None:
        self.assertLess(len(SOURCES["draw_a_world"].splitlines()), 200)


class ExportTest(ProgramTest):
    def test_the_landscape_wears_the_games_textures(self) -> None:
        self.assertEqual(self.start(str(BUILT / "export_a_landscape")).wait(PATIENCE), 0)
        data = (self.home / "landscape.glb").read_bytes()
        model = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
        self.assertGreater(len(model["images"]), 5)
        self.assertTrue(any("grass" in material["name"] for material in model["materials"]))


class DrawingTest(DesktopTest):
    def start_display(self, size: str = "960x540") -> None:
        super().start_display(size)

    def shows_land(self) -> bool:
        """Sky above, and below it textured ground with no holes."""
        self.assertIsNone(self.example.poll())
        picture = np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"])).astype(np.int32)
        top, bottom = picture[:40], picture[-120:]
        self.green = share((bottom[..., 1] > bottom[..., 0]) & (bottom[..., 1] > bottom[..., 2]))
        return (share(is_sky(top)) > 0.9 and share(is_sky(bottom)) == 0
                and share(np.diff(bottom[..., 1], axis=1) != 0) > 0.5)

    def test_it_draws_a_textured_world_and_flies_over_it(self) -> None:
        self.example = self.start(str(BUILT / "draw_a_world"))
        self.wait_for("a meadow", lambda: self.shows_land() and self.green > 0.8)
        self.xdotool("mousemove", "9", "9", "keydown", "Down")
        self.wait_for("other ground", lambda: self.shows_land() and self.green < 0.5)
        self.xdotool("keyup", "Down")
        self.example.terminate()
        self.assertEqual(self.example.wait(PATIENCE), 0)


if __name__ == "__main__":
    unittest.main()
