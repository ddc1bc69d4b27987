"""Builds a copy of the checkout as strangers would. It is slow, so only `check --all` runs it."""

import json
import re
import shutil
import unittest
from pathlib import Path

from customer import FETCHING, SOURCE, CustomerTest, run

LIBRARY_NEEDS = "sqlite3 libzstd libxxhash libcjson zlib libpng".split()


class FromScratchTest(CustomerTest):
    def setUp(self) -> None:
        """The copy is a repository of the files as they are now, committed or not."""
        super().setUp()
        self.copy = self.home / "karst"
        shutil.copytree(SOURCE, self.copy, symlinks=True, ignore=lambda folder, names: [
            name for name in names if Path(folder) == SOURCE and re.match(r"build|\.", name)])
        for words in ("init -b main", "add .", "commit -m Copy"):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@karst.invalid",
                *words.split(), cwd=self.copy, GIT_CONFIG_GLOBAL="/dev/null")

    def test_fetch_content_needs_and_changes_nothing_but_the_library(self) -> None:
        known = self.home / "pkgconfig"
        known.mkdir()
        for name in LIBRARY_NEEDS:
            folder = run("pkg-config", "--variable=pcfiledir", name).strip()
            shutil.copy(Path(folder, f"{name}.pc"), known)
        build = self.configure(
            FETCHING.replace("<url>", self.copy.as_uri()) + "enable_testing()",
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", PKG_CONFIG_LIBDIR=str(known))
        self.assert_builds(build)

        for entry in json.loads((build / "compile_commands.json").read_text()):
            if entry["file"].endswith("/my_game.c"):
                self.assertNotRegex(entry["command"], r" -[DfWOms]|karst-src/src")
            else:
                self.assertRegex(entry["command"], r" -O3 .* -ffp-contract=off ")
                self.assertNotRegex(entry["file"], r"karst-src/(src/app|tests|examples)/")
        self.assertIn("Total Tests: 0", run("ctest", "-N", cwd=build))
        cache = run("cmake", "-L", "-N", build)
        self.assertNotRegex(cache, r"(?m)^(KARST_|CPACK_|CMAKE_BUILD_TYPE:STRING=.)")
        run("cmake", "--install", build, "--prefix", self.home / "installed")
        self.assertFalse((self.home / "installed").exists())

    def test_what_is_installed_or_packaged_outlives_the_source_and_the_build(self) -> None:
        build, installed, unpacked = self.copy / "build", self.home / "opt", self.home / "root"
        run("cmake", "-S", self.copy, "-B", build, "-G", "Ninja")
        run("cmake", "--build", build)
        run("cmake", "--install", build, "--prefix", installed)
        run("cpack", cwd=build)
        deb = Path(shutil.move(next(build.glob("karst_*.deb")), self.home))
        shutil.rmtree(self.copy)

        run("dpkg-deb", "--extract", deb, unpacked)
        for prefix in (installed, unpacked / "usr"):
            self.assert_game_runs(prefix)
            self.assert_pkg_config_builds(prefix)
            self.assert_find_package_builds(prefix)
            shutil.rmtree(self.home / ".local")
        self.assertEqual(
            run("desktop-file-validate", unpacked / "usr/share/applications/karst.desktop"), "")
        needs = run("dpkg-deb", "--field", deb, "Depends").strip()
        for name in ("libsdl2", "liblua5.4", "libsqlite3", "libgl1", "libegl1", "fonts-"):
            self.assertIn(name, needs)
        self.assertIn("libvulkan1", run("dpkg-deb", "--field", deb, "Recommends"))
        run("dpkg-checkbuilddeps", "-d", needs, "/dev/null")


if __name__ == "__main__":
    unittest.main()
