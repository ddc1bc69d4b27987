"""The Markdown table of results."""
from dataclasses import dataclass
from typing import Optional

HEADER = "| Measure | Karst | Peer | Peer's | Karst is better by |\n|---|--:|---|--:|--:|"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Row:
    measure: str
    unit: str
    ours: float
    peer: str = ""
    theirs: Optional[float] = None

    def __str__(self) -> str:
        theirs = ratio = ""
        if self.theirs is not None:
            theirs = figure(self.theirs)
            is_rate = self.unit.endswith("/s")
            more, less = (self.ours, self.theirs) if is_rate else (self.theirs, self.ours)
            ratio = f"{figure(more / less)}×" if less else ""
        cells = [f"{self.measure} ({self.unit})", figure(self.ours), self.peer, theirs, ratio]
        return f"| {' | '.join(cells)} |"
