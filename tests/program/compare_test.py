"""Runs the light parts of the script that times Karst beside its peers."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

COMPARE = Path(__file__).resolve().parents[2] / "bench/compare.py"


def compare(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(COMPARE), "--karst", os.environ["KARST"], *arguments],
                          capture_output=True, text=True)


class CompareTest(unittest.TestCase):
    def test_it_tabulates_a_folder_of_volumes(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            cells = np.random.default_rng(1).integers(0, 3, (40, 40, 40))
            np.save(Path(folder, "rubble"), cells.astype(np.uint8))
            np.save(Path(folder, "not_cells"), cells.astype(np.float32))
            result = compare("mesh", "--volumes", folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        rows = [line.strip("| ").split(" | ") for line in result.stdout.splitlines()[2:]]
        self.assertEqual([row[0] for row in rows],
                         ["Meshing rubble, plain (ms)", "Meshing rubble, shaded (ms)"])
        for row in rows:
            ours, theirs, ratio = (float(row[i].strip("×").replace(",", "")) for i in (1, 3, 4))
            self.assertAlmostEqual(ratio * ours / theirs, 1, delta=0.02)

    def test_an_unknown_part_is_wrong_usage(self) -> None:
        result = compare("lighting")
        self.assertEqual(result.returncode, 2)
        self.assertIn("choose from noise, mesh", result.stderr)


if __name__ == "__main__":
    unittest.main()
