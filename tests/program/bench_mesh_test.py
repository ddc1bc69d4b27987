"""`karst bench mesh` and `smooth`, and the .npy files that they read."""

import struct
import unittest

from program import ProgramTest


def npy(cells: bytes, shape: str, kind: str = "|u1", fortran: bool = False,
        version: int = 1) -> bytes:
    header = f"{{'descr': '{kind}', 'fortran_order': {fortran}, 'shape': {shape}, }}  \n".encode()
    length = len(header).to_bytes(2 if version == 1 else 4, "little")
    return b"\x93NUMPY" + bytes([version, 0]) + length + header + cells


class BenchMeshTest(ProgramTest):
    def write(self, content: bytes) -> str:
        path = self.home / "volume.npy"
        path.write_bytes(content)
        return str(path)

    def test_a_bar_of_two_blocks_across_a_chunk_border(self) -> None:
        cells = (bytes([1] * 10 + [255] * 30)) * 6
        for version in (1, 2, 3):
            path = self.write(npy(cells, "(2, 3, 40)", version=version))
            report = self.report("bench", "mesh", path)
            for figures in (report["plain"], report["shaded"]):
                self.assertEqual(figures["area"], 2 * (2 * 3 + 2 * 40 + 3 * 40))
                self.assertEqual(figures["bytes"], 8 * figures["quads"])
                self.assertGreater(figures["ms"], 0)
            self.assertEqual(report["plain"]["quads"], 2 + 4 * 3)

    def test_bad_files_are_refused_with_the_cause(self) -> None:
        cells = bytes(8)
        for content, cause in (
            (b"", "not a .npy file"),
            (b"stone, stone, air", "not a .npy file"),
            (npy(cells, "(2, 2, 2)", version=4), "version 4"),
            (npy(cells, "(2, 2, 2)")[:30], "header is damaged"),
            (npy(cells, "(2, 2, 2)", kind="<f4"), "not uint8"),
            (npy(cells, "(2, 2, 2)", fortran=True), "C order"),
            (npy(cells, "(2, 4)"), "3 dimensions"),
            (npy(cells, "(2, 2, 2, 1)"), "3 dimensions"),
            (npy(b"", "(2, 0, 2)"), "none of them empty"),
            (npy(cells, "(9999, 9999, 99999999999999999999)"), "smaller array"),
            (npy(cells[1:], "(2, 2, 2)"), "8 cells"),
            (npy(cells + cells, "(2, 2, 2)"), "8 cells"),
            (npy(bytes(20000), "(20000, 1, 1)"), "each side"),
        ):
            with self.subTest(cause):
                self.assert_refused(1, cause, "bench", "mesh", self.write(content))

    def test_smooth_meshes_every_sector(self) -> None:
        floor = b"".join(struct.pack("<f", y - 7.5) * 33 * 33 for y in range(33))
        path = self.write(npy(floor * 3, "(3, 33, 33, 33)", kind="<f4"))
        report = self.report("bench", "smooth", path)
        self.assertEqual(report["triangles"], 3 * 2 * 32 * 32)
        self.assertGreater(report["us_per_sector"], 0)

    def test_smooth_refuses_other_arrays(self) -> None:
        for content, cause in (
            (npy(bytes(32), "(1, 2, 2, 2)", kind="<f4"), "33x33x33"),
            (npy(bytes(32), "(2, 2, 2)", kind="<f4"), "4 dimensions"),
            (npy(bytes(32), "(1, 2, 2, 2)", kind=">f4"), "not float32"),
            (npy(bytes(64), "(1, 2, 2, 2)", kind="<f8"), "not float32"),
        ):
            with self.subTest(cause):
                self.assert_refused(1, cause, "bench", "smooth", self.write(content))

    def test_a_missing_file_is_named(self) -> None:
        self.assert_refused(1, "absent.npy", "bench", "mesh", "absent.npy")


if __name__ == "__main__":
    unittest.main()
