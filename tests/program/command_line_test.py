"""Usage, and the subcommands that make and describe worlds."""

import os
import unittest

from program import ProgramTest


class Usage(ProgramTest):
    def test_help_lists_every_subcommand(self) -> None:
        text = self.karst("--help")
        for usage in ("[WORLD]", "new WORLD", "info WORLD", "run WORLD [SCRIPT]", "shot WORLD",
                      "map WORLD", "bench mesh VOLUME.npy", "bench fly"):
            self.assertIn(f"karst {usage}", text)
        self.assertEqual(self.karst("help"), text)

    def test_help_of_a_subcommand_has_only_its_options(self) -> None:
        text = self.karst("shot", "--help")
        self.assertIn("--look YAW,PITCH", text)
        self.assertNotIn("--seed", text)
        self.assertEqual(self.karst("help", "shot"), text)

    def test_version(self) -> None:
        self.assertRegex(self.karst("--version"), r"^karst \d+\.\d+\.\d+\n$")

    def test_wrong_usage_is_status_2_and_creates_nothing(self) -> None:
        for line, cause in {
            "--colour": "--colour",
            "-x": "-x",
            "nwe w": '"nwe"',
            "new": "WORLD is missing",
            "new a b": '"b"',
            "new some/where": ".karst",
            "new w --seed": "needs a value",
            "new w --seed=": "--seed",
            "new w --json=yes": "no value",
            "new w --time 12:00": "does not take --time",
            "new w --threads 0": "1 to 256",
            "new w --threads 1.5": "1.5",
            "new w --simd mmx": "plain",
            "shot w": "--output",
            "shot w -o w.karst": ".png",
            "shot w -o a.png --at 1,2": "three numbers",
            "shot w -o a.png --at 1,2,nan": "three numbers",
            "shot w -o a.png --at 2e9,0,0": "1000000000",
            "shot w -o a.png --look 0,91": "pitch",
            "shot w -o a.png --time 25:00": "24:00",
            "shot w -o a.png --size 100": "1280x720",
            "shot w -o a.png --size 99999x100": "4096",
            "w --distance 1": "--distance",
            "w --distance 131073": "131072",
            "w --detail 1025": "1024",
            "w --quality best": "low, medium, high or ultra",
            "w --set quality=best": "low, medium, high or ultra",
            "w --set quality": "KEY=VALUE",
            "w --set seed=1": "KEY=VALUE",
            "w --terrain moon": "classic",
            "new w --terrain moon": "classic",
            "new w --terrain heightmap": "needs a heightmap",
            "new w --heightmap a.png --heights 1:2": "needs --scale",
            "new w --scale 2 --heights 1:2": "needs --heightmap",
            "new w --heightmap a.png --scale 0 --heights 1:2": "--scale",
            "new w --heightmap a.png --scale 2 --heights 9:1": "454:4810",
            "map w": "--output",
            "map w -o a.png --at 1,2,3": "X,Z",
            "map w -o a.png --radius 262145": "262144",
            "w --gpu metal": "gles or vulkan",
            "bench": "noise, mesh",
            "bench speed": "noise, mesh",
            "bench mesh": "VOLUME.npy",
        }.items():
            with self.subTest(line):
                self.assert_refused(2, cause, *line.split())
        self.assertEqual(list(self.home.iterdir()), [])

    def test_an_error_stays_on_one_line(self) -> None:
        self.assert_refused(1, "two lines", "info", "two\nlines")

    def test_playing_needs_a_display(self) -> None:
        self.assert_refused(1, "DISPLAY", "w")
        self.assertFalse(self.data.exists())


class Worlds(ProgramTest):
    def test_a_name_is_in_the_data_folder(self) -> None:
        made = self.report("new", "w", "--seed", "-42", "--terrain", "flat")
        self.assertEqual((made["seed"], made["terrain"]), (-42, "flat"))
        self.assertEqual(made["path"], str(self.data / "worlds" / "w.karst"))
        self.assertEqual(os.listdir(self.data / "worlds"), ["w.karst"])
        self.assertEqual(self.report("info", "w"), made)
        self.assertRegex(self.karst("info", "w"), r"seed +-42\n")

    def test_the_data_folder_is_under_home_by_default(self) -> None:
        self.env["XDG_DATA_HOME"] = ""
        self.karst("new", "w", "--terrain", "void")
        self.assertTrue((self.home / ".local/share/karst/worlds/w.karst").exists())

    def test_options_go_anywhere_in_either_form(self) -> None:
        made = self.report("--seed=7", "new", "--terrain", "FLAT", "w.karst", "--threads=1")
        self.assertEqual((made["seed"], made["terrain"], made["path"]), (7, "flat", "w.karst"))

    def test_seeds(self) -> None:
        def seed(name: str, *option: str) -> int:
            return int(self.report("new", name, "--terrain", "void", *option)["seed"])

        self.assertNotEqual(seed("a"), seed("b"))
        hashed = seed("c", "--seed", "hello world")
        self.assertEqual(seed("d", "--seed", "hello world"), hashed)
        self.assertEqual(seed("e", "--seed", str(hashed)), hashed)

    def test_threads_and_simd_do_not_change_the_world(self) -> None:
        self.karst("new", "w", "--seed", "3")
        script = "hash -40 0 -40 40 255 40"
        self.assertEqual(self.karst("run", "w", "--simd", "plain", "--threads", "1", script=script),
                         self.karst("run", "w", "--threads", "4", script=script))

    def test_new_refuses_to_overwrite(self) -> None:
        self.karst("new", "w.karst", "--terrain", "flat")
        before = (self.home / "w.karst").read_bytes()
        self.assert_refused(1, "w.karst", "new", "w.karst")
        self.assertEqual((self.home / "w.karst").read_bytes(), before)

    def test_missing_things_are_named(self) -> None:
        self.assert_refused(1, "karst new", "info", "w.karst")
        self.assert_refused(1, "karst new", "run", "w.karst")
        self.assert_refused(1, "karst new", "shot", "w.karst", "-o", "a.png")
        self.assert_refused(1, "no-pack", "new", "w.karst", "--pack", "no-pack")
        self.assert_refused(1, "no-folder", "new", "no-folder/w.karst")
        self.assert_refused(1, "volume.npy", "bench", "mesh", "volume.npy")
        self.assertEqual(list(self.home.iterdir()), [])

    def test_a_foreign_file_is_refused_and_left_alone(self) -> None:
        letter = self.home / "letter.karst"
        letter.write_text("Dear diary\n" * 100)
        self.assert_refused(1, "letter.karst", "run", "letter.karst")
        self.assertEqual(letter.read_text(), "Dear diary\n" * 100)

    def test_names_in_any_script(self) -> None:
        (self.home / "Миры").mkdir()
        for world in ("Миры/Höhle 世界.karst", "Höhle 世界", "it's \"100%s\" ?#.karst"):
            with self.subTest(world):
                self.assertIn(world, self.report("new", world, "--terrain", "void")["path"])
                self.commands(world, "setblock 1 2 3 stone")
                self.assertEqual(self.block(world, "1 2 3"), "stone")
                self.assertEqual(self.report("info", world)["edited_chunks"], 1)


if __name__ == "__main__":
    unittest.main()
