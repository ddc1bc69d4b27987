"""Vulkan draws what OpenGL does, breaks none of its rules, and is not needed."""

import os
import unittest

import numpy as np
from PIL import Image, ImageGrab

from desktop import DesktopTest
from program import Pixels, ProgramTest, stream

VIEW = ("--size", "240x136", "--distance", "256", "--detail", "32", "--look", "30,-20")


def validate(test: ProgramTest) -> None:
    """The layer then writes down that it is there, and every complaint."""
    settings = test.home / "layer.txt"
    settings.write_text("".join(f"khronos_validation.{line}\n" for line in (
        "enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
        "report_flags = error,warn,info",
        "debug_action = VK_DBG_LAYER_ACTION_LOG_MSG",
        f"log_filename = {test.home}/layer.log")))
    test.env.update(VK_INSTANCE_LAYERS="VK_LAYER_KHRONOS_validation",
                    VK_LAYER_SETTINGS_PATH=str(settings), XDG_RUNTIME_DIR=str(test.home))


def assert_valid(test: ProgramTest) -> None:
    path = test.home / "layer.log"
    log = path.read_text()
    path.unlink()
    test.assertIn("SYNCHRONIZATION_VALIDATION", log)
    test.assertNotRegex(log, "Validation (Error|Warning)")


def assert_alike(test: ProgramTest, a: Pixels, b: Pixels) -> None:
    """An edge or a texel may fall on the other side of a pixel's centre."""
    test.assertGreater(a.std(axis=(0, 1)).max(), 8)
    apart = np.abs(a - b).max(axis=2)
    test.assertLess(apart.mean(), 0.5)
    test.assertLess((apart > 8).mean(), 0.005)


def hide_drivers(test: ProgramTest) -> None:
    test.env["VK_ICD_FILENAMES"] = test.env["VK_DRIVER_FILES"] = str(test.home / "none.json")


class HeadlessTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.env["LSAN_OPTIONS"] = "detect_leaks=0"  # unloaded drivers and layers leak

    def shot(self, api: str, *args: str) -> Pixels:
        self.karst("shot", "w.karst", "-o", "a.png", "--gpu", api, *VIEW, *args)
        with Image.open(self.home / "a.png") as picture:
            return np.asarray(picture.convert("RGB"), dtype=np.int32)

    def compare(self, *args: str) -> None:
        validate(self)
        drawn = self.shot("vulkan", *args)
        assert_valid(self)
        assert_alike(self, drawn, self.shot("auto", *args))

    def test_blocks_and_water_with_shadows_and_multisampling(self) -> None:
        self.karst("new", "w.karst", "--seed", "1")
        self.commands("w.karst", "fill ~1 ~-1 ~-8 ~8 ~-1 ~-2 water")
        self.compare("--quality", "ultra", "--time", "07:30")

    def test_smooth_ground_at_half_scale(self) -> None:
        self.karst("new", "w.karst", "--seed", "1", "--terrain", "smooth")
        self.compare("--set", "render_scale=50")

    def test_under_water_with_a_damaged_cache(self) -> None:
        self.karst("new", "w.karst", "--seed", "1", "--terrain", "flat")
        self.commands("w.karst", "fill ~-4 ~ ~-4 ~4 ~4 ~4 water")
        first = self.shot("vulkan")
        kept = sorted((self.home / ".cache" / "karst").iterdir())
        whole = [path.read_bytes() for path in kept]
        os.truncate(kept[0], 100)
        kept[1].write_bytes(whole[2])
        self.compare()
        self.assertEqual([path.read_bytes() for path in kept], whole)
        self.assertTrue((self.shot("vulkan") == first).all())

    def test_it_is_missed_only_when_it_is_named(self) -> None:
        self.karst("new", "w.karst", "--seed", "1", "--terrain", "void")
        asking = ("shot", "w.karst", "-o", "a.png", "--gpu", "vulkan")
        hide_drivers(self)
        self.assert_refused(1, "no driver offers Vulkan", *asking)
        for name in ("libvulkan.so", "libvulkan.so.1"):
            (self.home / name).write_text("not a library")
        self.env["LD_LIBRARY_PATH"] = str(self.home)
        self.assert_refused(1, "Vulkan is not installed", *asking)
        self.shot("auto")


class WindowTest(DesktopTest):
    def on_screen(self, width: int, height: int) -> Pixels:
        grabbed = ImageGrab.grab((0, 0, width, height), xdisplay=self.env["DISPLAY"])
        return np.asarray(grabbed.convert("RGB"), dtype=np.int32)

    def resized_hud(self, api: str) -> Pixels:
        """What the display shows of the hotbar, left of the hand, which may be moving."""
        self.play("world", "--gpu", api, "--set", "vsync=off")
        self.xdotool("windowmove", self.window, "0", "0", "windowsize", self.window, "640", "400")

        def shown() -> bool:
            drawn = np.asarray(self.screenshot(), dtype=np.int32)
            return drawn.shape == (400, 640, 3) and drawn[-1, :40].max() < 60 and \
                np.abs(drawn - self.on_screen(640, 400))[-40:, :400].max() < 4

        self.wait_for("the floor at the new size", shown)
        return self.on_screen(640, 400)[-40:, :400]

    def test_a_resized_window_is_valid_and_shows_what_opengl_does(self) -> None:
        self.prepare("fill -20 100 -20 20 100 20 obsidian", "look 0 -40")
        validate(self)
        hud = self.resized_hud("vulkan")
        self.screenshot("key", "m")
        self.screenshot("key", "Escape", "key", "Escape", "key", "F11")
        self.xdotool("windowunmap", "--sync", self.window, "windowmap", "--sync", self.window)
        self.quit()
        assert_valid(self)
        self.settings.unlink()
        assert_alike(self, hud, self.resized_hud("auto"))

    def test_a_saved_choice_of_a_missing_vulkan_still_plays(self) -> None:
        self.prepare()
        hide_drivers(self)
        self.assert_refused(1, "Vulkan", "world", "--gpu", "vulkan")
        self.settings.parent.mkdir(parents=True, exist_ok=True)
        self.settings.write_text("[display]\ngpu = vulkan\n")
        self.start_game("world")
        self.assertIn("Vulkan", stream(self.game.stderr).readline())
        self.screenshot()


if __name__ == "__main__":
    unittest.main()
