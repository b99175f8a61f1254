"""The registration marks that a Silhouette reads: a square at the top left, an L at the top right and bottom left."""

import math
from dataclasses import dataclass

from cardgen.deck.paper import Paper
from cardgen.deck.print_settings import Cutter, PrintSettings
from cardgen.drawing.colours import BLACK
from cardgen.drawing.paths import line, rect
from cardgen.drawing.picture import Item, Shape

ARM, LINE = 20.0, 0.5
_SQUARE, _LEAST_INSET = 5.0, 10.0
_CLEAR = 1.5  # blank paper beyond an arm, so that the sensor sees nothing else


@dataclass(frozen=True)
class Registration:
    """The marks of one page. The machine cuts only between them."""

    paper: Paper
    inset: float  # from the paper's edge to the middle of a line

    @property
    def corner(self) -> float:
        """The side of the square that stays blank in each corner of the paper, but for its mark."""
        return self.inset + ARM + _CLEAR

    @property
    def items(self) -> tuple[Item, ...]:
        """The marks, drawn."""
        near, right, bottom = self.inset, self.paper.width - self.inset, self.paper.height - self.inset
        upper = line((right - ARM, near), (right, near), (right, near + ARM))
        lower = line((near, bottom - ARM), (near, bottom), (near + ARM, bottom))
        return Shape(rect(near, near, _SQUARE, _SQUARE), fill=BLACK), Shape(upper + lower, stroke=BLACK, width=LINE)


def registration_for(settings: PrintSettings) -> Registration | None:
    """None unless the cutter is a Silhouette. A wide margin moves the marks in by whole millimetres."""
    if settings.cutter is not Cutter.SILHOUETTE:
        return None
    return Registration(settings.paper, max(_LEAST_INSET, math.ceil(settings.margin + LINE / 2)))
