"""Uses an installed Karst as a player or a programmer would, far from the checkout."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
EXAMPLE = SOURCE / "examples/dig_a_well.c"
EXAMPLE_SAYS = r"Dug [1-9]\d* blocks. The land around is [1-9]\d* quads."
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(host C)
{finding}
add_executable(host host.c)
target_link_libraries(host PRIVATE {target})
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
        shutil.copy(EXAMPLE, self.home / "host.c")

    def assert_game_runs(self, prefix: Path) -> None:
        for words in ("new first --seed 1",
                      "shot first -o first.png --size 96x54 --distance 128 --detail 32"):
            run(prefix / "bin/karst", *words.split(), cwd=self.home, HOME=str(self.home),
                XDG_DATA_HOME="", XDG_CONFIG_HOME="", DISPLAY="", WAYLAND_DISPLAY="")
        with Image.open(self.home / "first.png") as picture:
            self.assertEqual(picture.size, (96, 54))
            self.assertGreater(len(set(picture.getdata())), 100)

    def assert_pkg_config_builds(self, prefix: Path) -> None:
        folder = next(prefix.rglob("karst.pc")).parent
        for chosen, asked in ("", "karst"), ("-l:libkarst.a -Wl,--as-needed", "--static karst"):
            flags = run("pkg-config", "--cflags", "--libs", *asked.split(),
                        PKG_CONFIG_PATH=str(folder))
            run("cc", "host.c", "-o", "host", *shlex.split(f"{chosen} {flags}"), cwd=self.home)
            libraries = "" if chosen else str(folder.parent)
            self.assertRegex(run(self.home / "host", LD_LIBRARY_PATH=libraries), EXAMPLE_SAYS)

    def assert_cmake_builds(self, finding: str, target: str, *options: str,
                            **variables: str) -> Path:
        """Returns the build folder."""
        build = Path(tempfile.mkdtemp(dir=self.home))
        (self.home / "CMakeLists.txt").write_text(PROJECT.format(finding=finding, target=target))
        run("cmake", "-S", self.home, "-B", build, "-G", "Ninja", *options, cwd=None, **variables)
        run("cmake", "--build", build, "--parallel", str(os.cpu_count()))
        self.assertRegex(run(build / "host"), EXAMPLE_SAYS)
        return build

    def assert_find_package_builds(self, prefix: Path) -> None:
        for finding, target in [("find_package(karst 0.1 REQUIRED)", "karst::karst"),
                                ("find_package(karst REQUIRED static)", "karst::static")]:
            self.assert_cmake_builds(finding, target, f"-DCMAKE_PREFIX_PATH={prefix}")
