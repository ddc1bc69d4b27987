"""Runs the examples in the README and the manual, and follows their links."""

import re
import shlex
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from PIL import Image

import build_files
from desktop import DesktopTest
from program import KARST, PATIENCE

ROOT = Path(__file__).resolve().parents[2]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
SHOWN_FROM_SOURCE = ("c", "glsl")
# The tests in tests/package build and install with these, and CI itself runs the last.
RUN_ELSEWHERE = {("library.md", "sh"), ("library.md", "cmake"), ("installing.md", "sh")}
THE_CHECK = "./check"


def examples(*languages: str) -> dict[str, str]:
    """All that each page shows in those languages, by the page's name."""
    found = {page.name: "".join(code for language, code in FENCED.findall(text)
                                if language in languages
                                and (page.name, language) not in RUN_ELSEWHERE)
             for page, text in PAGES.items()}
    return {name: code for name, code in found.items() if code}


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", PAGES[page]), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class TextTest(unittest.TestCase):
    def test_no_example_is_in_a_language_that_nothing_runs(self) -> None:
        for page, text in PAGES.items():
            for language, _ in FENCED.findall(text):
                if (page.name, language) not in RUN_ELSEWHERE:
                    self.assertIn(language, ("sh", "karst", "lua", "ini", *SHOWN_FROM_SOURCE), page)

    def test_compiled_examples_are_parts_of_programs_that_are_run(self) -> None:
        programs = [" ".join(path.read_text("utf-8").split()) for path in ROOT.glob("examples/*.c")]
        for page, text in PAGES.items():
            for language, code in FENCED.findall(text):
                if language in SHOWN_FROM_SOURCE:
                    words = " ".join(code.split())
                    self.assertTrue(any(words in program for program in programs), (page, code))

    def test_links_lead_somewhere(self) -> None:
        for page, text in PAGES.items():
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                target = (page.parent / path).resolve() if path else page
                self.assertTrue(target.exists(), f"{page.name} links to {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page.name} links to {path}")

    def test_the_readme_lists_every_page(self) -> None:
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"](docs/{page.name}) |", PAGES[ROOT / "README.md"])


class RunningTest(DesktopTest):
    def setUp(self) -> None:
        """The home folder stands for a checkout, and holds the files that the examples name."""
        super().setUp()
        for name in ("bench", "docs", "examples", "tools"):
            (self.home / name).symlink_to(ROOT / name)
        (self.home / "build").symlink_to(Path(KARST).parent)
        (self.home / "play").symlink_to(KARST)
        self.env["PATH"] = f"{Path(KARST).parent}:{self.env['PATH']}"

        Image.linear_gradient("L").save(self.home / "alps.png")
        textures = self.home / "faithful/assets/minecraft/textures/block"
        textures.mkdir(parents=True)
        Image.new("RGB", (16, 16), "grey").save(textures / "stone.png")
        shutil.make_archive(str(self.home / "Downloads/faithful"), "zip", self.home / "faithful")
        castle = build_files.region((0, 0, 0), (1, 1, 1), ["minecraft:bricks"])
        (self.home / "castle.litematic").write_bytes(
            build_files.nbt({"Version": 6, "Regions": {"keep": castle}}))
        (self.home / "My builds").mkdir()
        (self.home / "My builds/tree.mts").write_bytes(
            build_files.mts((1, 1, 1), [("default:tree", 0)]))

    def follow(self, line: str) -> None:
        """A line that opens the game is played until it has drawn a frame."""
        program, *words = shlex.split(line.replace("~/", f"{self.home}/"), comments=True)
        subcommands = re.findall(r"^  karst ([a-z]+)", self.karst("--help"), re.M)
        if program in ("karst", "./play") and not set(words[:1]) & set(subcommands):
            self.play(*words)
            self.quit(signal.SIGTERM)
        elif program != THE_CHECK:
            result = subprocess.run(["bash", "-o", "pipefail", "-c", line], env=self.env,
                                    cwd=self.home, capture_output=True, text=True,
                                    timeout=PATIENCE)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_shell_lines(self) -> None:
        for page, lines in examples("sh").items():
            with self.subTest(page):
                shutil.rmtree(self.data, ignore_errors=True)
                self.karst("new", "lakes", "--seed", "1")  # the world that the reader has
                for line in lines.splitlines():
                    self.follow(line)

    def test_commands(self) -> None:
        for page, script in examples("karst").items():
            with self.subTest(page):
                self.karst("new", page, "--seed", "1")
                self.karst("run", page, script=script)

    def test_packs(self) -> None:
        """A page's pieces make one pack. Each terrain in it, and the one it may extend, is used."""
        for page, code in examples("lua").items():
            pack = self.home / Path(page).stem
            pack.mkdir()
            (pack / "init.lua").write_text(code, "utf-8")
            blocks = re.findall(r'karst.block {\s*name = "(\w+)"', code)
            script = "".join(f"setblock {x} 900 0 {block}\n" for x, block in enumerate(blocks))
            for terrain in ("default", *re.findall(r'karst.terrain {\s*name = "(\w+)"', code)):
                with self.subTest(f"{page} {terrain}"):
                    world = f"{pack.name}-{terrain}"
                    self.karst("new", world, "--seed=1", "--pack", str(pack), "--terrain", terrain)
                    self.karst("run", world, "--pack", str(pack), script=script)

    def test_settings(self) -> None:
        """A bad line would be reported ahead of the screenshot, which `play` does not allow."""
        self.settings.parent.mkdir(parents=True)
        for code in examples("ini").values():
            self.settings.write_text(code, "utf-8")
            self.follow("karst plain --terrain flat")


if __name__ == "__main__":
    unittest.main()
