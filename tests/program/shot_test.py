"""`karst shot`, and the benchmark that draws as it does."""

import os
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from program import KARST, ProgramTest

SMALL = ("--size", "160x90", "--distance", "48")


def mean_color(picture: Image.Image) -> list[float]:
    return list(ImageStat.Stat(picture).mean)


class Shots(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.karst("new", "w.karst", "--terrain", "flat")

    def shot(self, *options: str) -> Image.Image:
        self.karst("shot", "w.karst", "-o", "Снимок.png", *SMALL, *options)
        with Image.open(self.home / "Снимок.png") as picture:
            return picture.convert("RGB")

    def test_sky_is_over_grass_and_the_world_is_unchanged(self) -> None:
        before = (self.home / "w.karst").read_bytes()
        picture = self.shot("--time", "12:00")
        self.assertEqual(picture.size, (160, 90))
        sky, ground = (mean_color(picture.crop((0, y, 160, y + 20))) for y in (0, 70))
        self.assertEqual((sky.index(max(sky)), ground.index(max(ground))), (2, 1))
        self.assertLess(sum(mean_color(self.shot("--time", "0:00"))), sum(mean_color(picture)) / 2)
        self.assertEqual((self.home / "w.karst").read_bytes(), before)
        self.assertEqual({f.name for f in self.home.glob("w.*")}, {"w.karst"})

    def test_the_eye_goes_where_it_is_told(self) -> None:
        self.commands("w.karst", "fill -995 295 -5 -995 305 5 lava")
        east, west = (mean_color(self.shot("--at", "-999.5,300.5,0.5", "--look", f"{yaw},0"))
                      for yaw in (90, -90))
        self.assertGreater(east[0], east[2])
        self.assertLess(west[0], west[2])

    def test_an_eye_inside_rock_is_told_so(self) -> None:
        for y, message in ((2, r"\Akarst: the eye is inside \w+, .*\n\Z"), (300, r"\A\Z")):
            result = self.attempt("shot", "w.karst", "-o", "s.png", *SMALL, f"--at=0,{y},0")
            self.assertEqual(result.returncode, 0)
            self.assertRegex(result.stderr, message)

    def test_no_sky_shows_from_inside_the_ground(self) -> None:
        self.commands("w.karst", "raise 0 300 0 6 dirt")
        for y in (126.5, 300):
            self.assertLess(max(mean_color(self.shot(f"--at=0,{y},0", "--look=0,30"))), 5)
        self.assertGreater(max(mean_color(self.shot("--at=0,306.2,0", "--look=0,30"))), 100)

    def test_damage_is_told_and_the_rest_is_drawn(self) -> None:
        self.commands("w.karst", "fill 0 200 0 9 209 9 stone")
        for table, radius, cause in (("marks", "256", "far view"), ("chunks", "32", "chunk at")):
            with closing(sqlite3.connect(self.home / "w.karst", isolation_level=None)) as file:
                file.execute(f"UPDATE {table} SET checksum = 0")
            for args in (("shot", *SMALL), ("map", "--size=64x64", "--radius", radius)):
                result = self.attempt(*args, "w.karst", "-o", "s.png")
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn(cause, result.stderr)

    def test_an_eye_under_water_is_tinted(self) -> None:
        self.commands("w.karst", "fill -9 290 -9 9 310 9 stone", "fill -2 298 -2 2 310 2 water")
        red, _, blue = mean_color(self.shot("--at", "0.5,308.5,0.5", "--time", "12:00"))
        self.assertGreater(blue, 1.5 * red)

    def test_a_driver_with_only_gl_3_1_falls_back_to_es(self) -> None:
        desktop = self.shot("--gpu", "gl")
        self.env.update(MESA_GL_VERSION_OVERRIDE="3.1", MESA_GLES_VERSION_OVERRIDE="3.0")
        self.assertLess(max(mean_color(ImageChops.difference(self.shot(), desktop))), 2)
        self.assert_refused(1, "OpenGL", "shot", "w.karst", "-o", "a.png", "--gpu", "gl")

    def test_no_driver_at_all_is_one_line(self) -> None:
        self.env.update(LIBGL_DRIVERS_PATH="nowhere", GALLIUM_DRIVER="none")
        self.assert_refused(1, "driver", "shot", "w.karst", "-o", "a.png", *SMALL)

    def test_a_place_that_cannot_be_written(self) -> None:
        self.assert_refused(1, "nowhere/a.png", "shot", "w.karst", "-o", "nowhere/a.png", *SMALL)


class Quality(ProgramTest):
    def quads(self, *options: str) -> int:
        return int(self.report("shot", "w", "-o", "a.png", "--size", "320x90", *options)["quads"])

    def test_low_keeps_to_its_quads_from_any_height_and_heading(self) -> None:
        self.karst("new", "w", "--seed", "1")
        for eye, look in (("0,160,0", "90,0"), ("0,400,0", "200,-30"), ("0,10000,0", "0,-90")):
            with self.subTest(eye):
                self.assertIn(self.quads("--quality", "low", "--at", eye, "--look", look),
                              range(1000, 100_001))
        asking_more = ("--detail", "256", "--at", "0,160,0")
        self.assertLessEqual(self.quads("--set", "Quality=LOW", *asking_more), 100_000)
        self.assertGreater(self.quads("--quality", "medium", *asking_more), 100_000)

    def test_low_fits_in_256_mb_at_the_default_distance_on_a_pis_opengl(self) -> None:
        if b"libasan" in Path(KARST).read_bytes():
            self.skipTest("a sanitizer takes memory of its own")
        self.env.update(MESA_GL_VERSION_OVERRIDE="3.1", MESA_GLES_VERSION_OVERRIDE="3.0",
                        LP_NUM_THREADS="4")
        for terrain in ("default", "smooth"):
            self.karst("new", terrain, "--seed", "1", "--terrain", terrain)
            game = self.start(KARST, "shot", terrain, "-o", "a.png", "--quality", "low",
                              "--threads", "4")
            _, status, usage = os.wait4(game.pid, 0)
            self.assertEqual(status, 0)
            self.assertLess(usage.ru_maxrss, 256 << 10, terrain)


class Benchmarks(ProgramTest):
    def test_view_reports_its_figures_and_leaves_nothing(self) -> None:
        self.env["TMPDIR"] = str(self.home)
        figures = self.report("bench", "view", "--terrain", "flat", *SMALL, "--detail", "32")
        self.assertEqual((figures["distance"], figures["detail"]), (48, 32))
        self.assertLessEqual(figures["first_frame_s"], figures["filled_s"])
        for name in ("first_frame_s", "fps", "quads", "rss_mb", "bytes_per_quad"):
            self.assertGreater(figures[name], 0, name)
        self.assertEqual(list(self.home.glob("karst*")), [])

    def test_a_detail_that_is_asked_for_is_drawn_in_full_on_any_driver(self) -> None:
        figures = self.report("bench", "view", "--size", "160x90", "--detail", "256")
        self.assertEqual(figures["distance"], 32768)
        self.assertGreater(figures["quads"], 100_000)


if __name__ == "__main__":
    unittest.main()
