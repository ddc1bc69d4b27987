"""The Markdown table of results."""
from dataclasses import dataclass
from statistics import median
from typing import Iterable, Iterator, Optional

HEADER = ("| Measure | Karst | Peer | Peer's | Karst is better by | At least |\n"
          "|---|--:|---|--:|--:|--:|")


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Row:
    measure: str
    unit: str
    ours: float
    peer: str = ""
    theirs: Optional[float] = None

    def ratio(self) -> Optional[float]:
        if self.theirs is None:
            return None
        is_rate = self.unit.endswith("/s")
        more, less = (self.ours, self.theirs) if is_rate else (self.theirs, self.ours)
        return more / less if less else None


def line(repeats: list[Row]) -> str:
    """The medians of one measure over several seeds, and its lowest ratio."""
    first = repeats[0]
    theirs = [row.theirs for row in repeats if row.theirs is not None]
    ratios = [ratio for row in repeats if (ratio := row.ratio()) is not None]
    cells = [f"{first.measure} ({first.unit})", figure(median(row.ours for row in repeats)),
             first.peer, figure(median(theirs)) if theirs else "",
             f"{figure(median(ratios))}×" if ratios else "",
             f"{figure(min(ratios))}×" if len(ratios) > 1 else ""]
    return f"| {' | '.join(cells)} |"


def lines(rows: Iterable[Row]) -> Iterator[str]:
    by_measure: dict[str, list[Row]] = {}
    for row in rows:
        by_measure.setdefault(row.measure, []).append(row)
    yield HEADER
    yield from map(line, by_measure.values())
