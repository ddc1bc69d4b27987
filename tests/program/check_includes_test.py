"""Runs the checker of includes on small trees."""
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKER = Path(__file__).resolve().parents[2] / "tools/check_includes.py"
TREE = {
    "include/karst/light.h": "", "include/karst/view.h": "", "src/base/map.h": "",
    "src/light/sweep.h": "", "src/ui/hud.h": "", "src/gpu/gpu.h": "", "src/common/hash.h": "",
    "src/gpu/gl.h": "#include <epoxy/gl.h>",
}


def check(file: str, include: str) -> str:
    """The checker's complaints about the tree with one more file."""
    with tempfile.TemporaryDirectory() as root:
        for name, text in {**TREE, file: f"\n#include {include}"}.items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        result = subprocess.run([str(CHECKER), root], capture_output=True, text=True)
    assert result.returncode == (1 if result.stderr else 0)
    return result.stderr


class CheckIncludesTest(unittest.TestCase):
    def test_downward_includes_pass(self) -> None:
        for file, include in [("src/mesh/a.c", '"base/map.h"'), ("src/mesh/a.c", '"karst/light.h"'),
                              ("src/app/a.c", '"gpu/gpu.h"'), ("src/gpu/a.c", '"gl.h"'),
                              ("src/app/a.c", '"common/hash.h"'),
                              ("src/base/a.c", '"common/hash.h"'),
                              ("src/pack/a.c", "<lua.h>"), ("examples/a.c", "<karst/view.h>")]:
            with self.subTest(file=file, include=include):
                self.assertEqual(check(file, include), "")

    def test_each_fault_is_named_with_its_line(self) -> None:
        for file, include, fault in [
            ("src/render/a.c", '"ui/hud.h"', "ui is not below render"),
            ("src/base/a.c", '"../light/sweep.h"', "light is not below base"),
            ("src/common/a.h", '"base/map.h"', "base is not below common"),
            ("src/mesh/a.c", '"light/sweep.h"', "light is not below mesh"),
            ("src/store/a.c", '"karst/view.h"', "world is not below store"),
            ("src/app/a.c", '"base/map.h"', "only through include/karst"),
            ("include/karst/sim.h", '"base/map.h"', "only public headers"),
            ("examples/a.c", '"base/map.h"', "only public headers"),
            ("src/app/a.c", "<SDL2/SDL.h>", "only platform may know SDL"),
            ("src/render/a.c", '"gpu/gl.h"', "only gpu may know OpenGL"),
            ("src/sim/a.c", "<lauxlib.h>", "only pack may know Lua"),
            ("src/store/a.c", "<sys/stat.h>", "only base and platform may call the system"),
        ]:
            with self.subTest(file=file, include=include):
                self.assertRegex(check(file, include), f"^{file}:2: .*{fault}\n$")

    def test_a_call_to_the_system_is_found_without_its_header(self) -> None:
        code = "<stdlib.h>\nchar *whole = realpath(path, NULL);"
        self.assertRegex(check("src/app/a.c", code), "^src/app/a.c:3: realpath: only base and")
        self.assertEqual(check("src/platform/a.c", code), "")

    def test_a_new_room_must_be_listed(self) -> None:
        self.assertIn("attic is not in the list of rooms", check("src/attic/a.c", "<stdio.h>"))


if __name__ == "__main__":
    unittest.main()
