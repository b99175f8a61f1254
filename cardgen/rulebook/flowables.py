"""The few Platypus flowables that the booklet is built from, besides paragraphs. Lengths are in points."""

from collections.abc import Sequence
from typing import cast

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from cardgen.drawing.pdf import PictureCanvas
from cardgen.drawing.picture import Picture

_ENDLESS = 1e6


def height_of(flowable: Flowable, width: float) -> float:
    """Breaking lines is most of the booklet's cost, so what has been wrapped to this width isn't wrapped again."""
    return flowable.height if getattr(flowable, "width", None) == width else flowable.wrap(width, _ENDLESS)[1]


class Drawn(Flowable):
    """A picture, centred, and shrunk if it is wider than its place."""

    def __init__(self, picture: Picture, scale: float = 1) -> None:
        super().__init__()
        self.picture, self.largest_scale = picture, scale

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.scale = min(self.largest_scale, width / (self.picture.width * mm))
        self.width, self.height = width, self.picture.height * mm * self.scale
        return self.width, self.height

    def draw(self) -> None:
        left = (self.width - self.picture.width * mm * self.scale) / 2
        cast(PictureCanvas, self.canv).draw_picture(self.picture, left, 0, self.scale)


class Stack(Flowable):
    """Flowables one under another."""

    def __init__(self, members: Sequence[Flowable], gap: float = 0) -> None:
        super().__init__()
        self.members, self.gap = members, gap

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.heights = [height_of(member, width) for member in self.members]
        self.width, self.height = width, sum(self.heights) + self.gap * max(len(self.members) - 1, 0)
        return self.width, self.height

    def draw(self) -> None:
        top = self.height
        for member, height in zip(self.members, self.heights, strict=True):
            member.drawOn(self.canv, 0, top - height)
            top -= height + self.gap


class Row(Flowable):
    """Flowables side by side, each with its share of the width, and centred on one line or hanging from the top."""

    def __init__(self, cells: Sequence[tuple[Flowable, float]], gap: float = 0, *, hanging: bool = False) -> None:
        super().__init__()
        self.cells, self.gap, self.hanging = cells, gap, hanging

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        per_share = (width - self.gap * (len(self.cells) - 1)) / sum(share for _, share in self.cells)
        self.sizes = [(share * per_share, height_of(cell, share * per_share)) for cell, share in self.cells]
        self.width, self.height = width, max(height for _, height in self.sizes)
        return self.width, self.height

    def draw(self) -> None:
        left = 0.0
        for (cell, _), (width, height) in zip(self.cells, self.sizes, strict=True):
            cell.drawOn(self.canv, left, (self.height - height) / (1 if self.hanging else 2))
            left += width + self.gap


class Framed(Flowable):
    """A flowable on a panel with round corners."""

    def __init__(self, content: Flowable, padding: float, fill: str, outline: str) -> None:
        super().__init__()
        self.content, self.padding, self.fill, self.outline = content, padding, fill, outline

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = width, height_of(self.content, width - 2 * self.padding) + 2 * self.padding
        return self.width, self.height

    def draw(self) -> None:
        self.canv.setFillColor(HexColor(self.fill))
        self.canv.setStrokeColor(HexColor(self.outline))
        self.canv.setLineWidth(0.4)
        self.canv.roundRect(0, 0, self.width, self.height, 1.8 * mm, stroke=1, fill=1)
        self.content.drawOn(self.canv, self.padding, self.padding)


class Shrunk(Flowable):
    """A flowable made smaller as a whole, for what can neither fit a column nor be split."""

    def __init__(self, content: Flowable, scale: float) -> None:
        super().__init__()
        self.content, self.scale = content, scale

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = width, height_of(self.content, width) * self.scale
        return self.width, self.height

    def draw(self) -> None:
        self.canv.translate(self.width * (1 - self.scale) / 2, 0)
        self.canv.scale(self.scale, self.scale)
        self.content.drawOn(self.canv, 0, 0)
