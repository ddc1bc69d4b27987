"""Looks at the names that the two libraries give a host."""

import os
import re
import unittest
from pathlib import Path

from customer import EXAMPLE_SAYS, SOURCE, CustomerTest, run, symbols

BUILD = Path(os.environ["KARST_BUILD"])
STATIC, SHARED = BUILD / "libkarst.a", BUILD / "libkarst.so"


class SymbolsTest(CustomerTest):
    def link(self, *rest: str) -> Path:
        run("cc", "-I", SOURCE / "include", "my_game.c", "-o", "host", STATIC, "-lm", *rest,
            cwd=self.home)
        return self.home / "host"

    def test_the_shared_library_exports_exactly_what_the_headers_declare(self) -> None:
        code = run("cc", "-E", "-P", "-I", SOURCE / "include", *SOURCE.glob("include/karst/*.h"))
        code = re.sub(r"typedef[^;{]*;|(?s:static inline .*?\n})", "", code)
        declared = set(re.findall(r"\b(karst_\w+)\((?!\*)", code))
        self.assertEqual(symbols(SHARED, "--dynamic"), declared)

    def test_the_shared_library_has_a_soname_and_no_need_of_the_game(self) -> None:
        headers = run("objdump", "--private-headers", SHARED)
        self.assertRegex(headers, r"SONAME +libkarst\.so\.\d")
        self.assertNotRegex(headers, "(?i)NEEDED.*(sdl|gl|epoxy|lua|vulkan)")

    def test_the_static_library_has_the_same_interface(self) -> None:
        outer = {name for name in symbols(STATIC) if not name.startswith("karst__")}
        self.assertEqual(outer, symbols(SHARED, "--dynamic"))

    def test_a_host_may_use_every_inner_name(self) -> None:
        inner = symbols(BUILD / "libkarst_inner.a") - symbols(STATIC)
        self.assertIn("map_put", inner)
        (self.home / "own.c").write_text("".join(f"int {name} = 1;\n" for name in inner))
        host = self.link("own.c", *os.environ["KARST_NEEDS"].split())
        self.assertRegex(run(host), EXAMPLE_SAYS)

    def test_a_host_links_only_the_parts_that_it_uses(self) -> None:
        whole = symbols(self.link(*os.environ["KARST_NEEDS"].split()))
        self.assertIn("karst_world_create", whole)
        self.assertEqual({name for name in whole if "starter" in name}, set())
        (self.home / "my_game.c").write_text(
            "#include <karst/noise.h>\nint main(void) { karst_noise_destroy(0); }\n")
        self.assertNotIn("karst_world_create", symbols(self.link()))


if __name__ == "__main__":
    unittest.main()
