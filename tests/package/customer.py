"""Uses an installed Karst as a player or a programmer would, far from the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
EXAMPLE = SOURCE / "examples/dig_a_well.c"
EXAMPLE_SAYS = r"Dug [1-9]\d* blocks. The land around is [1-9]\d* quads."
MANUAL = (SOURCE / "docs/library.md").read_text("utf-8")
FINDING, FETCHING = re.findall(r"```cmake\n(.*?)```", MANUAL, re.S)
(COMPILING,) = re.findall(r"```sh\n(.*?)```", MANUAL, re.S)
FINDING_STATIC = """find_package(karst REQUIRED static)
target_link_libraries(my_game PRIVATE karst::static)
"""
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(host C)
add_executable(my_game my_game.c)
"""


def run(*command: str | Path, cwd: Path | None = None, **variables: str) -> str:
    """The output of a command that must succeed."""
    result = subprocess.run(command, cwd=cwd, env={**os.environ, **variables},
                            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, f"{command}:\n{result.stdout}{result.stderr}"
    return result.stdout


def symbols(file: Path, *options: str) -> set[str]:
    """The global names that a file defines."""
    listing = run("nm", "--extern-only", "--defined-only", "--portability", *options, file)
    return {line.split()[0] for line in listing.splitlines() if not line.endswith(":")}


class CustomerTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name).resolve()
        shutil.copy(EXAMPLE, self.home / "my_game.c")

    def assert_game_runs(self, prefix: Path) -> None:
        for words in ("new first --seed 1",
                      "shot first -o first.png --size 96x54 --distance 128 --detail 32"):
            run(prefix / "bin/karst", *words.split(), cwd=self.home, HOME=str(self.home),
                XDG_DATA_HOME="", XDG_CONFIG_HOME="", DISPLAY="", WAYLAND_DISPLAY="")
        with Image.open(self.home / "first.png") as picture:
            self.assertEqual(picture.size, (96, 54))
            self.assertGreater(len(set(picture.getdata())), 100)

    def assert_pkg_config_builds(self, prefix: Path) -> None:
        """The shell would split a path with a space, so the prefix is reached through a link."""
        link = Path(tempfile.mkdtemp(dir=self.home), "prefix")
        link.symlink_to(prefix)
        folder = link / next(prefix.rglob("karst.pc")).parent.relative_to(prefix)
        for line in COMPILING.splitlines():
            run("bash", "-c", line, cwd=self.home, PKG_CONFIG_PATH=str(folder))
            libraries = "" if "--static" in line else str(folder.parent)
            self.assertRegex(run(self.home / "a.out", LD_LIBRARY_PATH=libraries), EXAMPLE_SAYS)

    def configure(self, lines: str, *options: str, **variables: str) -> Path:
        """Returns the build folder of a project that ends with those lines."""
        build = Path(tempfile.mkdtemp(dir=self.home))
        (self.home / "CMakeLists.txt").write_text(PROJECT + lines)
        run("cmake", "-S", self.home, "-B", build, "-G", "Ninja", *options, cwd=None, **variables)
        return build

    def assert_builds(self, build: Path) -> None:
        run("cmake", "--build", build, "--parallel", str(os.cpu_count()))
        self.assertRegex(run(build / "my_game"), EXAMPLE_SAYS)

    def assert_find_package_builds(self, prefix: Path) -> None:
        for lines in FINDING, FINDING_STATIC:
            self.assert_builds(self.configure(lines, f"-DCMAKE_PREFIX_PATH={prefix}"))
