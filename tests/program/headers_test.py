"""What a host can count on in the library's headers and sources."""
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = sorted((ROOT / "include/karst").glob("*.h"))
ROOMS = "base voxel terrain light mesh store world sim formats command starter".split()
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wundef", "-Werror"]
ALLOCATING = re.compile(r"\b(malloc|calloc|realloc|reallocarray|aligned_alloc|posix_memalign|free|"
                        r"strn?dup|v?asprintf|getline|ZSTD_create[CD]Ctx|ZSTD_(de)?compress)"
                        r"(?=\(|\);)")


def code_of(file: Path) -> str:
    return re.sub(r'/\*.*?\*/|"(\\.|[^"\\\n])*"', "", file.read_text(encoding="utf-8"), flags=re.S)


class HeadersTest(unittest.TestCase):
    def compile_each(self, *compiler: str) -> None:
        done = subprocess.run([*compiler, *STRICT, "-fsyntax-only", f"-I{ROOT}/include", *HEADERS],
                              capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_each_compiles_alone_as_c(self) -> None:
        self.compile_each("cc", "-xc", "-std=c11", "-Wstrict-prototypes")

    def test_each_compiles_alone_as_cpp(self) -> None:
        self.compile_each("g++", "-xc++", "-std=c++11", "-Wold-style-cast")

    def test_each_is_in_the_whole_and_names_its_threads(self) -> None:
        whole = ROOT / "include/karst/karst.h"
        for header in set(HEADERS) - {whole}:
            text = header.read_text(encoding="utf-8")
            with self.subTest(header.name):
                self.assertIn(f'"karst/{header.name}"', whole.read_text(encoding="utf-8"))
                self.assertTrue('extern "C"' in text)
                self.assertTrue("thread" in text or not re.search(r"karst_\w+\(", code_of(header)))

    def test_all_memory_comes_through_one_file(self) -> None:
        takers = [f"{room}/{file.name}" for room in ROOMS
                  for file in (ROOT / "src" / room).glob("*.[ch]")
                  if ALLOCATING.search(code_of(file))]
        self.assertEqual(takers, ["base/memory.c"])


if __name__ == "__main__":
    unittest.main()
