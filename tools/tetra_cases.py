#!/usr/bin/python3
"""Derives the smooth mesher's case table from the six tetrahedra of a cell.

usage: tools/tetra_cases.py > src/mesh/tetra_cases.c

For each way that the corners can be inside, it marches the tetrahedra, and then spans the rim of
each piece of surface with the vertices on the cell's edges alone. The rims are kept, so neighbours
still agree, and so is each piece's shape, disc or tube. No new edge may lie in a face of the cell,
where the neighbour might make it too. A disc that cannot do without one keeps its central vertex.
"""
import itertools
import math
from collections.abc import Iterator

# Corner (x, y, z) is y * 4 + z * 2 + x. A vertex is named by the corners that it lies between.
Vertex = tuple[int, int]
Triangle = tuple[Vertex, Vertex, Vertex]
Point = tuple[float, ...]

CENTRE = (0, 7)
DIRECTIONS = (1, 2, 4, 7)
TETRAHEDRA = [(0, a, a | b, 7) for a, b in itertools.permutations((1, 2, 4), 2)]


def between(a: int, b: int) -> Vertex:
    return min(a, b), max(a, b)


def place(*corners: int) -> Point:
    return tuple(sum(corner >> bit & 1 for corner in corners) / len(corners) for bit in (0, 2, 1))


def minus(a: Point, b: Point) -> Point:
    return tuple(p - q for p, q in zip(a, b))


def normal(triangle: Triangle) -> Point:
    a, b, c = (place(*vertex) for vertex in triangle)
    u, v = minus(b, a), minus(c, a)
    return tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))


def area(triangles: list[Triangle]) -> float:
    return round(sum(math.hypot(*normal(triangle)) for triangle in triangles), 9)


def march(case: int) -> Iterator[Triangle]:
    for corners in TETRAHEDRA:
        inside = [corner for corner in corners if case >> corner & 1]
        outside = [corner for corner in corners if corner not in inside]
        cut = [between(a, b) for a in inside for b in outside]
        for a, b, c in zip(cut, cut[1:], cut[2:]):
            outward = minus(place(*outside), place(*inside))
            facing = sum(p * q for p, q in zip(normal((a, b, c)), outward))
            yield (a, b, c) if facing > 0 else (a, c, b)


def pieces(case: int) -> list[list[Triangle]]:
    found: list[list[Triangle]] = []
    for triangle in march(case):
        joined = [piece for piece in found if any(set(triangle) & set(t) for t in piece)]
        found = [piece for piece in found if piece not in joined] + [sum(joined, [triangle])]
    return found


def rims(piece: list[Triangle]) -> Iterator[list[Vertex]]:
    """The loops that bound a piece, without the vertices on diagonals."""
    sides = {(triangle[i - 1], triangle[i]) for triangle in piece for i in range(3)}
    following = {a: b for a, b in sides if (b, a) not in sides}
    while following:
        loop = [min(following)]
        while (vertex := following.pop(loop[-1])) != loop[0]:
            loop.append(vertex)
        yield [(a, b) for a, b in loop if b - a in (1, 2, 4)]


def share_face(a: Vertex, b: Vertex) -> bool:
    return any(len({corner & bit for corner in a + b}) == 1 for bit in (1, 2, 4))


def spans(rim: list[Vertex]) -> Iterator[list[Triangle]]:
    """Every way to fill a loop with triangles whose new edges go through the cell."""
    if len(rim) == 2:
        yield []
    for apex in range(1, len(rim) - 1):
        parts = rim[:apex + 1], rim[apex:]
        if not any(len(part) > 2 and share_face(part[0], part[-1]) for part in parts):
            for left, right in itertools.product(*map(spans, parts)):
                yield [(rim[0], rim[apex], rim[-1])] + left + right


def fan(rim: list[Vertex]) -> list[Triangle]:
    return [(rim[i - 1], rim[i], CENTRE) for i in range(len(rim))]


def tube(first: list[Vertex], second: list[Vertex]) -> list[Triangle]:
    """Joins each side of two loops of three to the nearest vertex of the other loop."""
    def cone(rim: list[Vertex], other: list[Vertex]) -> list[Triangle]:
        return [(a, b, min(other, key=lambda c: math.dist(place(*c), place(*a, *b))))
                for a, b in zip(rim, rim[1:] + rim[:1])]
    return cone(first, second) + cone(second, first)


def merged(piece: list[Triangle]) -> list[Triangle]:
    loops = list(rims(piece))
    if len(loops) == 2:
        return tube(*loops)
    return min(spans(loops[0]), key=area, default=fan(loops[0]))


def spelled(case: int) -> str:
    triangles = [triangle for piece in pieces(case) for triangle in merged(piece)]
    return "".join(chr(ord("A") + low * 4 + DIRECTIONS.index(high - low))
                   for triangle in triangles for low, high in triangle)


def main() -> None:
    print("/* Written by tools/tetra_cases.py. */")
    print('#include "mesh/tetra_cases.h"\n')
    print("const char *const TETRA_CASES[TETRA_CASE_COUNT] = {")
    for case in range(256):
        print(f'    [0x{case:02X}] = "{spelled(case)}",')
    print("};")


if __name__ == "__main__":
    main()
