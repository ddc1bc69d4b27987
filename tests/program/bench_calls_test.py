"""Runs a little of the two benchmarks of calls, so that neither falls behind what it times."""
import os
import subprocess
import unittest
from pathlib import Path

KARST = Path(os.environ["KARST"])
COMMANDS = Path(__file__).resolve().parents[2] / "bench/commands.py"


class BenchCallsTest(unittest.TestCase):
    def assert_tabulates(self, command: list[str], name: str) -> None:
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        (row,) = (line.strip("| ").split(" | ") for line in result.stdout.splitlines()[2:])
        self.assertEqual((row[0], len(row)), (name, 8))

    def test_every_command_has_a_row(self) -> None:
        self.assert_tabulates([str(COMMANDS), "--karst", str(KARST), "seed"], "`seed`")

    def test_a_call_of_the_library_is_timed(self) -> None:
        self.assert_tabulates([str(KARST.parent / "bench/time_library"), "blocks_parse"],
                              "blocks_parse")


if __name__ == "__main__":
    unittest.main()
