"""Places on a page, in millimetres from its top left corner."""

from dataclasses import dataclass, replace

from cardgen.drawing.paths import Point

Segment = tuple[Point, Point]


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, right: float, down: float) -> "Rect":
        return replace(self, left=self.left + right, top=self.top + down)


@dataclass(frozen=True)
class Spot:
    """The room that something takes on a page, and how far it is turned clockwise to lie there."""

    rect: Rect
    turn: int = 0

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the thing before it is turned."""
        return (self.rect.height, self.rect.width) if self.turn % 180 else (self.rect.width, self.rect.height)

    def behind_sideways(self, page_width: float) -> "Spot":
        """The same piece of paper, top to top, when the page is turned over from left to right."""
        return Spot(replace(self.rect, left=page_width - self.rect.right), -self.turn % 360)

    def behind_head_over_heels(self, page_height: float) -> "Spot":
        """The same piece of paper, top to top, when the page is turned over from top to bottom."""
        return Spot(replace(self.rect, top=page_height - self.rect.bottom), (180 - self.turn) % 360)
