"""Sizes of paper, and the limits of other sizes. Every length is in millimetres."""

from dataclasses import dataclass

INCH = 25.4
LEAST_PAPER, MOST_PAPER = 75.0, 2000.0  # each side
LEAST_CARD, MOST_CARD = 20.0, 2000.0  # the long side
MOST_OFFSET = 10.0  # each way


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def is_upright(self) -> bool:
        return self.width <= self.height


PAPERS = {
    paper.name.lower(): paper
    for paper in (
        Paper("A5", 148, 210),
        Paper("Letter", 215.9, 279.4),
        Paper("A4", 210, 297),
        Paper("Legal", 215.9, 355.6),
        Paper("Tabloid", 279.4, 431.8),
        Paper("A3", 297, 420),
    )
}


def millimetres(*lengths: float) -> str:
    """Such as "88.9 × 44.45 mm"."""
    return " × ".join(f"{round(length, 2):g}" for length in lengths) + " mm"
