#!/usr/bin/python3
"""Draws the tables of compare.py as a bar chart: Markdown on standard input, SVG on output.

Rows with no ratio, and those that compare Karst with itself, are left out.
"""
import math
import re
import sys
from html import escape
from typing import Iterable, Iterator, NamedTuple

WIDTH, MARGIN, ROW = 880, 16, 22
PLOT_LEFT, PLOT_RIGHT, PLOT_TOP = 370, 690, 62
TICKS = (1, 2, 5, 10, 20, 50, 100, 200)
GOAL = 2
INK, FAINT, MET, UNMET = "#24292f", "#6e7781", "#2f7d5b", "#c98a2b"
TABLE_ROW = re.compile(r"\| ([^|]+) \([^|]*\) \|[^|]+\| ([^|]+) \|[^|]+\| ([\d.,]+)× \|")


class Bar(NamedTuple):
    measure: str
    peer: str
    ratio: float


def read_bars(lines: Iterable[str]) -> list[Bar]:
    rows = (match.groups() for line in lines if (match := TABLE_ROW.match(line)))
    return [Bar(measure, peer, float(ratio.replace(",", "")))
            for measure, peer, ratio in rows if not peer.startswith("Karst")]


def x_of(ratio: float) -> float:
    share = min(max(math.log(ratio, TICKS[-1]), 0), 1)
    return round(PLOT_LEFT + share * (PLOT_RIGHT - PLOT_LEFT), 1)


def text(x: float, y: float, words: str, colour: str = INK, anchor: str = "start") -> str:
    return f'<text x="{x:g}" y="{y}" fill="{colour}" text-anchor="{anchor}">{escape(words)}</text>'


def draw(bars: list[Bar]) -> Iterator[str]:
    bottom = PLOT_TOP + ROW * len(bars)
    yield (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + MARGIN}" '
           'font-family="sans-serif" font-size="12">')
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield text(MARGIN, 24, "How many times better Karst is than its peer, on a logarithmic scale. "
               f"Amber is under {GOAL}×.")
    for tick in TICKS:
        yield f'<path d="M{x_of(tick)} {PLOT_TOP - 4}V{bottom}" stroke="#d8dee4"/>'
        yield text(x_of(tick), PLOT_TOP - 10, f"{tick}×", FAINT, "middle")
    for index, bar in enumerate(bars):
        middle, end = PLOT_TOP + ROW * index + ROW // 2, x_of(bar.ratio)
        colour = MET if bar.ratio >= GOAL else UNMET
        yield text(PLOT_LEFT - 8, middle + 4, bar.measure, anchor="end")
        yield f'<path d="M{PLOT_LEFT} {middle}H{end}" stroke="{colour}" stroke-width="14"/>'
        yield text(end + 5, middle + 4, f"{bar.ratio:g}×")
        yield text(WIDTH - MARGIN, middle + 4, bar.peer, FAINT, "end")
    yield "</svg>"


if __name__ == "__main__":
    found = read_bars(sys.stdin)
    if not found:
        sys.exit("chart.py: the input has no rows from compare.py")
    print(*draw(found), sep="\n")
