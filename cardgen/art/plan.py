"""Where the squares of a table lie in its picture, in a card's units."""

from collections.abc import Collection

from cardgen.art.geometry import PORT_POINTS, SIDE
from cardgen.drawing.paths import Path, Point, Transform, place, polygon
from engine.rules.cards import Port
from engine.rules.grid import Square, closed_up
from engine.rules.table import Laid

# The grid has no edge, so cards can lie miles apart. A longer run of empty rows or columns is drawn this long.
LONGEST_GAP = 6


class Plan:
    def __init__(self, squares: Collection[Square]) -> None:
        self._columns = closed_up((x for x, _ in squares), LONGEST_GAP + 1)
        self._rows = closed_up((y for _, y in squares), LONGEST_GAP + 1)
        self.size: Point = (max(self._columns.values()) + 1) * SIDE, (max(self._rows.values()) + 1) * SIDE

    def middle(self, square: Square) -> Point:
        return (self._columns[square[0]] + 0.5) * SIDE, (self._rows[square[1]] + 0.5) * SIDE

    def corners(self, square: Square) -> list[Point]:
        """Clockwise."""
        x, y = self.middle(square)
        return [(x + across, y + down) for across, down in ((-50, -50), (50, -50), (50, 50), (-50, 50))]

    def transform(self, laid: Laid) -> Transform:
        """From a card's own coordinates to the picture's."""
        turn = 90 * laid.placement.facing.quarter_turns
        return place(*place(*self.middle(laid.placement.at), turn).apply((-SIDE / 2, -SIDE / 2)), turn)

    def card_corners(self, laid: Laid, inset: float = 0) -> list[Point]:
        """Clockwise from the top left of the picture, whichever way the card faces."""
        (left, top), (right, bottom) = sorted(map(self.middle, laid.placement.squares))
        half = SIDE / 2 - inset
        return [
            (left - half, top - half),
            (right + half, top - half),
            (right + half, bottom + half),
            (left - half, bottom + half),
        ]

    def outline(self, laid: Laid, inset: float = 0) -> Path:
        return polygon(*self.card_corners(laid, inset))

    def beyond_port(self, laid: Laid, port: Port, distance: float = 0) -> Point:
        """The point that far out from a port."""
        (x, y), (inside, outside) = self.transform(laid).apply(PORT_POINTS[port]), laid.placement.edges[port]
        return x + (outside[0] - inside[0]) * distance, y + (outside[1] - inside[1]) * distance
