"""Runs each target on its seeds. The current folder must be where they were built."""
import subprocess
import tempfile
import unittest
from pathlib import Path

from seeds import write_seeds


class SeedsTest(unittest.TestCase):
    def test_every_target_takes_its_seeds(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            write_seeds(Path.cwd(), Path(folder))
            for source in sorted(Path(__file__).parent.glob("*_fuzzer.c")):
                seeds = sorted(Path(folder, source.stem.removesuffix("_fuzzer")).iterdir())
                with self.subTest(source.stem):
                    self.assertEqual(subprocess.call([Path.cwd() / source.stem, *seeds]), 0)


if __name__ == "__main__":
    unittest.main()
