"""Installs the build, moves what was installed, and uses it."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from customer import FETCHING, SOURCE, CustomerTest, run

COMPLETER = """source /usr/share/bash-completion/bash_completion
source "$1"
COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3))
_karst karst 2>/dev/null
printf '%s\\n' "${COMPREPLY[@]}"
"""


class InstalledTest(CustomerTest):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        first = Path(folder.name, "first")
        run("cmake", "--install", os.environ["KARST_BUILD"], "--prefix", first)
        cls.prefix = first.rename(first.with_name("moved here"))

    def complete(self, line: str) -> set[str]:
        words = shlex.split(line) + [""] * line.endswith(" ")
        script = self.prefix / "share/bash-completion/completions/karst"
        answer = run("bash", "-c", COMPLETER, "bash", script, line, *words, cwd=self.home,
                     XDG_DATA_HOME=str(self.home), HOME=str(self.home))
        return set(filter(None, answer.splitlines()))

    def help(self, *words: str) -> str:
        return run(self.prefix / "bin/karst", *words, "--help")

    def test_the_game_creates_a_world_and_takes_a_picture(self) -> None:
        self.assert_game_runs(self.prefix)

    def test_a_program_builds_with_pkg_config(self) -> None:
        self.assert_pkg_config_builds(self.prefix)

    def test_a_program_builds_with_find_package(self) -> None:
        self.assert_find_package_builds(self.prefix)

    def test_a_program_is_set_up_to_build_from_source(self) -> None:
        """Fetching and compiling it all is slow, and left to from_scratch.py."""
        build = self.configure(FETCHING, f"-DFETCHCONTENT_SOURCE_DIR_KARST={SOURCE}")
        self.assertIn("libkarst.a", run("ninja", "-t", "query", "my_game", cwd=build))

    def test_the_package_has_the_version_of_the_program(self) -> None:
        version = run("pkg-config", "--modversion", "karst",
                      PKG_CONFIG_PATH=str(next(self.prefix.rglob("karst.pc")).parent))
        self.assertEqual(run(self.prefix / "bin/karst", "--version"), f"karst {version}")

    def test_the_manual_has_all_that_help_has(self) -> None:
        source = run("gzip", "-dc", self.prefix / "share/man/man6/karst.6.gz")
        page = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=999n"],
                              input=source, capture_output=True, text=True, check=True)
        self.assertEqual(page.stderr, "")
        rows = re.findall(r"^  +(\S.*)", self.help(), re.MULTILINE)
        self.assertGreater(len(rows), 30)
        for row in rows:
            for part in re.split("  +", row):
                self.assertIn(part, " ".join(page.stdout.split()))

    def test_completion_offers_the_subcommands_and_the_options_of_each(self) -> None:
        usages = re.findall(r"^  karst((?: [a-z]+)+)", self.help(), re.MULTILINE)
        self.assertGreater(len(usages), 10)
        for *group, name in map(str.split, usages):
            self.assertIn(name, self.complete(" ".join(["karst", *group, ""])))
            taken = re.findall(r"^  (?:-., |    )(--\S+)", self.help(*group, name), re.MULTILINE)
            self.assertEqual(self.complete(" ".join(["karst", *group, name, "--"])), set(taken))

    def test_completion_offers_worlds_files_and_choices(self) -> None:
        for name in ("karst/worlds/my hills.karst", "near.karst", "sky.png", "notes.txt"):
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).touch()
        for line, expected in [("karst my", {"my hills"}), ("karst shot n", {"near.karst"}),
                               ("karst --threads 2 info m", {"my hills"}),
                               ("karst run near.karst no", {"notes.txt"}),
                               ("karst new a --heightmap ", {"sky.png", "karst"}),
                               ("karst --quality h", {"high"}), ("karst --gpu gle", {"gles"}),
                               ("karst new a --terrain cl", {"classic"}),
                               ("karst new a --seed ", set()), ("karst info near.karst n", set())]:
            with self.subTest(line):
                self.assertEqual(self.complete(line), expected)


if __name__ == "__main__":
    unittest.main()
