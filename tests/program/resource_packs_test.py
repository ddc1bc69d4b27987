"""Wears resource packs that the tests paint."""

import json
import re
import shutil
import struct
import unittest
import zipfile
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from glb_test import TEXTURES, read_glb
from program import Pixels, ProgramTest

BLOCKS = "assets/minecraft/textures/block"
DYES = ("white light_gray gray black brown red orange yellow lime green cyan light_blue blue "
        "purple magenta pink").split()
GREEN, BLUE, GREY = (0, 200, 0), (0, 0, 200), (150, 150, 150)


class ResourcePacksTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.karst("new", "w", "--terrain", "void", "--seed", "1")
        self.folder = self.home / "pack" / BLOCKS
        self.folder.mkdir(parents=True)

    def paint(self, name: str, color: tuple[int, ...], size: int = 16, frames: int = 1) -> Path:
        path = self.folder / f"{name}.png"
        Image.new("RGB", (size, size * frames), color).quantize(2).save(path, bits=2)
        return path

    def worn(self, pack: str, *blocks: str) -> dict[str, Pixels]:
        """The pictures of those blocks, by name."""
        lines = [f"setblock {2 * i} 9 0 {block}" for i, block in enumerate(blocks)]
        self.karst("run", "w", "--textures", pack,
                   script="\n".join([*lines, f"export 0 9 0 {2 * len(blocks)} 9 0 out.glb"]))
        return {part.material["name"]: part.picture[:, :, :3]
                for part in read_glb(self.home / "out.glb")}

    def picture(self, *args: str) -> Pixels:
        self.karst(*args, "-o", "out.png", "--textures", "pack")
        with Image.open(self.home / "out.png") as picture:
            return np.asarray(picture.convert("RGB")).astype(np.int32)

    def test_each_block_takes_its_own_picture_untinted_and_the_rest_stay(self) -> None:
        names = ["red_wool", "blue_concrete", "terracotta", "gold_block", "stripped_oak_log"]
        for name, size in zip(names, (16, 32, 48, 256, 512)):
            self.paint(name, GREEN, size)
        self.paint("snow", BLUE)
        self.paint("white_wool", BLUE)
        worn = self.worn("pack", *names, "snow_block", "yellow_wool", "stone")
        for name, size in zip(names, (16, 32, 64, 256, 256)):
            self.assertTrue(np.array_equal(worn[name], np.full((size, size, 3), GREEN)), name)
        self.assertTrue((worn["snow_block"] == BLUE).all())
        self.assertGreater(worn["yellow_wool"][:, :, 0].min(), 150)
        with Image.open(TEXTURES / "stone.png") as own:
            self.assertTrue(np.array_equal(worn["stone"], np.asarray(own.convert("RGB"))))

    def test_grey_plants_and_water_are_tinted_but_coloured_ones_are_not(self) -> None:
        for name in ("grass_block_top", "oak_leaves", "grass_block_side"):
            self.paint(name, GREY)
        self.paint("water_still", GREY, frames=4)
        self.paint("spruce_leaves", BLUE)
        fringe = Image.new("LA", (16, 16))
        fringe.paste((150, 255), (0, 0, 16, 4))
        fringe.save(self.folder / "grass_block_side_overlay.png")
        worn = self.worn("pack", "grass_block", "oak_leaves", "spruce_leaves", "water")
        for name, strongest in (("grass_block_top", 1), ("oak_leaves", 1), ("water", 2),
                                ("grass_block_side", 1)):
            self.assertEqual(worn[name][0, 0].argmax(), strongest, name)
        self.assertTrue((worn["grass_block_side"][4:] == GREY).all())
        self.assertTrue((worn["spruce_leaves"] == BLUE).all())

    def test_zips_are_as_good_as_folders(self) -> None:
        self.paint("stone", BLUE)
        shutil.make_archive(str(self.home / "bare"), "zip", self.home / "pack")
        shutil.make_archive(str(self.home / "Höhle 世界"), "zip", self.home, "pack")
        for pack in ("bare.zip", "~/Höhle 世界.zip", "~/pack/"):
            self.assertTrue((self.worn(pack, "stone")["stone"] == BLUE).all(), pack)

    def test_names_as_windows_and_macos_leave_them(self) -> None:
        picture = self.paint("stone", BLUE).rename(self.folder / "Stone.PNG").read_bytes()
        with zipfile.ZipFile(self.home / "My Pack.ZIP", "w") as packed:
            packed.writestr(f"__MACOSX/My Pack/{BLOCKS}/._stone.png", "Finder's notes")
            packed.writestr(f"My Pack/{BLOCKS.title()}/STONE.png".replace("/", "\\"), picture)
        for pack in ("pack", "My Pack.ZIP"):
            self.assertTrue((self.worn(pack, "stone")["stone"] == BLUE).all(), pack)

    def test_more_pictures_than_layers_show_near_far_and_on_the_map(self) -> None:
        for dye in DYES:
            for stuff in ("wool", "concrete", "terracotta"):
                self.paint(f"{dye}_{stuff}", BLUE)
        self.paint("red_wool", GREEN, 32)
        self.commands("w", "fill -40 9 -40 -1 9 40 red_wool", "fill 0 9 -40 40 9 40 orange_wool")
        shot = ("shot", "w", "--size", "64x64", "--look", "0,-90", "--time", "12:00")
        for args in ((*shot, "--at", "0,13,0", "--distance", "64", "--gpu", "gles"),
                     (*shot, "--at", "0,60,0", "--distance", "256"),
                     ("map", "w", "--size", "64x64", "--at", "0,0", "--radius", "16")):
            pixels = self.picture(*args)[16:48]
            for part, strongest in ((pixels[:, 8:30], 1), (pixels[:, 34:56], 2)):
                self.assertGreater(part[:, :, strongest].min(), 110, args)
                self.assertLess(np.delete(part, strongest, 2).max(), 70, args)

    def test_an_animation_starts_at_its_first_listed_frame(self) -> None:
        strip = Image.new("RGB", (16, 32), BLUE)
        strip.paste(GREEN, (0, 16, 16, 32))
        strip.save(self.folder / "stone.png")
        frames = {"animation": {"frametime": 3, "frames": [7, {"index": 1, "time": 9}, 0]}}
        text = json.dumps(frames, indent=1).replace("\n", "\r\n")
        (self.folder / "stone.png.mcmeta").write_text(text, encoding="utf-8-sig")
        self.commands("w", "fill -9 9 -9 9 9 9 stone")
        pixels = self.picture("shot", "w", "--size", "32x32", "--look", "0,-90", "--at", "0,12,0",
                              "--distance", "64")
        self.assertEqual(pixels[16, 16].argmax(), 1)

    def test_bad_packs_are_refused_by_name(self) -> None:
        def refused(cause: str, pack: str = "pack") -> None:
            self.assert_refused(1, cause, "run", "w", "--textures", pack)

        refused("No such file", "nowhere")
        refused(f"no folder {BLOCKS}", "pack/assets")
        stone = self.paint("stone", BLUE)
        good = stone.read_bytes()
        refused("nor a readable zip", str(stone))
        header = b"IHDR" + struct.pack(">II", 16, 999_999) + good[24:29]
        tall = good[:12] + header + struct.pack(">I", zlib.crc32(header)) + good[33:]
        for contents, cause in ((b"", "it is empty"), (good[:-25], "it is not a readable PNG"),
                                (tall, "it is not a readable PNG")):
            stone.write_bytes(contents)
            refused(f"stone.png: {cause}")
        self.paint("stone", BLUE, 1024)
        refused("stone.png: it is 1024x1024")
        Image.new("RGB", (16, 24)).save(stone)
        refused("not whole frames")
        stone.write_bytes(good)
        for text, cause in (("{", "not valid JSON"), (" " * 2_000_000, "over 1 MB"),
                            ('{"animation": {"frametime": 0}}', "frametime")):
            (self.folder / "stone.png.mcmeta").write_text(text)
            result = self.attempt("run", "w", "--textures", "pack")
            self.assertRegex(result.stderr, f"stone.png.mcmeta: .*{re.escape(cause)}")


if __name__ == "__main__":
    unittest.main()
