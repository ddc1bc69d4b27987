"""`karst map`, and worlds made from heightmaps."""

import unittest

import numpy as np
from PIL import Image

from program import Pixels, ProgramTest, lava_in


class MapTest(ProgramTest):
    def map(self, *options: str) -> Pixels:
        self.frame = self.report("map", "w.karst", "-o", "map.png", *options)
        with Image.open(self.home / "map.png") as picture:
            return np.asarray(picture.convert("RGB"), dtype=np.int32)

    def heights(self, *places: str) -> list[int]:
        answers = self.commands("w.karst", *(f"height {place}" for place in places))
        return [answer["y"] for answer in answers]

    def new_from(self, samples: list[list[int]], bits: int, scale: int, heights: str,
                 *options: str) -> None:
        Image.fromarray(np.array(samples, dtype=f"uint{bits}")).save(self.home / "land.png")
        (self.home / "w.karst").unlink(missing_ok=True)
        self.karst("new", "w.karst", "--seed=2", "--heightmap", "land.png", "--scale", str(scale),
                   "--heights", heights, *options)
        (self.home / "land.png").unlink()


class Maps(MapTest):
    def setUp(self) -> None:
        super().setUp()
        self.karst("new", "w.karst", "--terrain", "flat")
        self.ground = self.heights("0 0")[0]

    def test_an_edit_is_in_its_place_at_every_scale_with_north_up(self) -> None:
        self.commands("w.karst", f"fill 1056 {self.ground} -2112 1119 {self.ground} -2081 lava")
        before = (self.home / "w.karst").read_bytes()
        self.env["LIBGL_DRIVERS_PATH"] = "nowhere"
        for radius in (130, 150, 240, 500, 1920):
            with self.subTest(radius):
                pixels = self.map("--at", "1000,-2000", "--radius", str(radius),
                                  "--size", "320x240")
                scale = radius / 120
                self.assertEqual(pixels.shape, (240, 320, 3))
                self.assertAlmostEqual(self.frame["blocks_per_pixel"], scale)
                self.assertAlmostEqual(self.frame["west"], 1000 - 160 * scale, delta=scale)
                self.assertAlmostEqual(self.frame["north"], -2000 - 120 * scale, delta=scale)
                origin = [self.frame["west"], self.frame["north"]] * 2
                np.testing.assert_allclose(np.array(lava_in(pixels)) * scale + origin,
                                           (1056, -2112, 1120, -2080), atol=scale)
        self.assertEqual((self.home / "w.karst").read_bytes(), before)

    def test_a_small_map_is_around_the_player_with_textures_at_full_size(self) -> None:
        self.commands("w.karst", "tp -70.5 300 40.5", "setblock -70 200 38 lava")
        pixels = self.map("--radius", "4")
        self.assertEqual(pixels.shape, (128, 128, 3))
        np.testing.assert_allclose(lava_in(pixels), (80, 32, 96, 48), atol=1)
        self.assertGreater(pixels[96:112, :16, 1].std(), 2)

    def test_deep_water_is_darker_and_walls_shade_the_south_east(self) -> None:
        self.commands("w.karst", "fill -40 200 -40 40 240 40 sand",
                      "fill -30 239 -30 -10 240 -10 water", "fill 10 210 -30 30 240 -10 water",
                      "fill -5 241 15 4 260 24 sand")
        light = self.map("--at", "0,0", "--radius", "32", "--size", "64x64").sum(axis=2)
        self.assertGreater(light[12, 12], 1.3 * light[12, 52])
        self.assertGreater(light[44, 24], 1.2 * light[59, 39])

    def test_the_widest_map_at_the_edge_of_the_world(self) -> None:
        pixels = self.map("--at", "1e9,0", "--radius", "262144", "--size", "64x64")
        self.assertGreater(pixels[:, :28, 1].min(), 2 * pixels[:, 36:, 1].max())

    def test_a_place_that_cannot_be_written(self) -> None:
        self.assert_refused(1, "nowhere/a.png", "map", "w.karst", "-o", "nowhere/a.png",
                            "--radius", "4")


class Heightmaps(MapTest):
    def test_the_top_row_is_north_and_white_is_high(self) -> None:
        for bits in (8, 16):
            with self.subTest(bits):
                white = 2**bits - 1
                corners = [[white, 0], [white // 5, white * 3 // 5]]
                self.new_from(np.kron(corners, np.ones((6, 6))).tolist(), bits, 100, "200:1200")
                # The lowest of several places is between the trees.
                ground = [min(self.heights(*(f"{x * n} {z * n}" for n in range(320, 380, 5))))
                          for z in (-1, 1) for x in (-1, 1)]
                np.testing.assert_allclose(ground, (1200, 200, 400, 800), atol=3)

    def test_smooth_ground_lies_between_whole_heights(self) -> None:
        self.new_from([[64] * 8] * 8, 8, 100, "3000:3001", "--terrain", "smooth")
        self.assertAlmostEqual(self.commands("w.karst", "where")[0]["y"], 3000.75, delta=0.02)

    def test_a_new_player_stands_on_dry_land(self) -> None:
        lake = [[0 if 3 <= min(x, z) and max(x, z) <= 6 else 255 for x in range(10)]
                for z in range(10)]
        self.new_from(lake, 8, 20, "1:30")
        self.assertRegex(self.block("w.karst", "0 3 0"), "^water")
        where, below = self.commands("w.karst", "where", "getblock ~ ~-1 ~")
        self.assertTrue(where["on_ground"])
        self.assertGreater(where["y"], 3)
        self.assertIn(below["block"], ("grass_block[snowy=false]", "sand"))

    def test_a_hill_is_lit_from_the_north_west_at_every_scale(self) -> None:
        z, x = np.mgrid[-20:21, -20:21]
        cone = np.maximum(0, 65535 * (1 - np.hypot(x, z) / 20))
        for radius in (60, 500, 4000):
            with self.subTest(radius):
                self.new_from(cone.tolist(), 16, radius // 20, f"100:{100 + radius // 5}")
                pixels = self.map("--at", "0,0", "--radius", str(radius), "--size", "120x120")
                light = pixels[..., 1]
                self.assertGreater(light[30:50, 30:50].mean(), 1.12 * light[70:90, 70:90].mean())

    def test_a_bad_picture_is_named_and_makes_no_world(self) -> None:
        (self.home / "text.png").write_text("Dear diary\n")
        for name in ("text.png", "missing.png"):
            self.assert_refused(1, name, "new", "w.karst", "--heightmap", name, "--scale", "2",
                                "--heights", "10:20")
        self.assertFalse((self.home / "w.karst").exists())


if __name__ == "__main__":
    unittest.main()
