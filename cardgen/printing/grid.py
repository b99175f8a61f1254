"""The one centred grid that every page of a print shares. It is arithmetic, and draws nothing.

From the paper's edge inwards come the margin, a strip for captions on two opposite sides, the cut marks and the cards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from cardgen.deck.print_settings import Layout, PrintSettings
from cardgen.printing.geometry import Rect, Segment, Spot

CAPTION = 4.0  # the height of a line of text or of the ruler
LEAST_CAPTION_LENGTH = 80.0
_LEAST_MARK, _MOST_MARK = 2.0, 5.0
_STAND_OFF = 0.5  # between a mark and a card, so that a cut which strays leaves none of the mark
_SLACK = 1e-6  # an exact fit must survive rounding


@dataclass(frozen=True)
class Axis:
    """The columns of a grid, or its rows."""

    paper: float
    count: int
    card: float
    bleed: float
    mark: float  # the blank paper around the grid, and between two bleeds, that marks lie on
    shared: bool

    @property
    def pitch(self) -> float:
        return self.card if self.shared else self.card + 2 * self.bleed + self.mark

    @property
    def starts(self) -> list[float]:
        first = (self.paper - self.card - (self.count - 1) * self.pitch) / 2
        return [first + index * self.pitch for index in range(self.count)]

    @property
    def cuts(self) -> list[float]:
        ends = [start + self.card for start in self.starts]
        return [self.starts[0], *ends] if self.shared else sorted(self.starts + ends)

    @property
    def frame(self) -> tuple[float, float]:
        """Where the outer marks end."""
        near = self.starts[0] - self.bleed - self.mark
        return near, self.paper - near

    @property
    def blanks(self) -> list[tuple[float, float]]:
        """The stretches that bear neither card nor bleed."""
        clear, starts = max(self.bleed, _STAND_OFF), self.starts
        gutters = [] if self.shared else [(one + self.card + clear, other - clear) for one, other in pairwise(starts)]
        return [(self.frame[0], starts[0] - clear), *gutters, (starts[-1] + self.card + clear, self.frame[1])]


@dataclass(frozen=True)
class SheetGrid:
    settings: PrintSettings
    across: Axis
    down: Axis
    upright: bool  # the cards stand on a short side
    turns_sideways: bool  # backs mirror the fronts from left to right, not from top to bottom
    captions_at_sides: bool

    @property
    def capacity(self) -> int:
        return self.across.count * self.down.count // (2 if self.settings.layout is Layout.FOLD else 1)

    @cached_property
    def fronts(self) -> tuple[Spot, ...]:
        """In reading order. With a fold they fill the half before it."""
        lefts, tops = self.across.starts, self.down.starts
        if self.settings.layout is Layout.FOLD:
            halved = lefts if self.turns_sideways else tops
            del halved[len(halved) // 2 :]
        size, turn = (self.across.card, self.down.card), 90 if self.upright else 0
        return tuple(Spot(Rect(left, top, *size), turn) for top, left in product(tops, lefts))

    def back_of(self, front: Spot) -> Spot:
        """Across the fold, or on the other side of the sheet."""
        paper = self.settings.paper
        back = front.behind_sideways(paper.width) if self.turns_sideways else front.behind_head_over_heels(paper.height)
        return Spot(back.rect.moved(*_offset(self.settings)), back.turn)

    @property
    def marks(self) -> list[Segment]:
        """On the line of every cut, wherever the paper is blank: at both ends and in each gutter."""
        upright = [((x, top), (x, bottom)) for x in self.across.cuts for top, bottom in self.down.blanks]
        level = [((left, y), (right, y)) for y in self.down.cuts for left, right in self.across.blanks]
        return upright + level

    @property
    def fold(self) -> Segment | None:
        if self.settings.layout is not Layout.FOLD:
            return None
        (left, right), (top, bottom) = self.across.frame, self.down.frame
        x, y = (left + right) / 2, (top + bottom) / 2
        return ((x, top), (x, bottom)) if self.turns_sideways else ((left, y), (right, y))

    @property
    def printable(self) -> Rect:
        return Rect(0, 0, self.settings.paper.width, self.settings.paper.height).grown(-self.settings.margin)

    @property
    def captions(self) -> tuple[Spot, Spot]:
        """Two strips just outside the marks. Shifted backs move away from the first."""
        area, (right, down) = self.printable, _offset(self.settings)
        if self.captions_at_sides:
            near, far = self.across.frame
            first, second = (Spot(Rect(left, area.top, CAPTION, area.height), 270) for left in (near - CAPTION, far))
        else:
            near, far = self.down.frame
            first, second = (Spot(Rect(area.left, top, area.width, CAPTION)) for top in (near - CAPTION, far))
        return (second, first) if (right if self.captions_at_sides else down) < 0 else (first, second)


def best_grid(settings: PrintSettings) -> SheetGrid | None:
    """The grid that holds the most cards, or None if not even one fits."""
    return max((grid for grid in _grids(settings) if grid.capacity), key=lambda grid: grid.capacity, default=None)


def _grids(settings: PrintSettings) -> Iterator[SheetGrid]:
    paper, folded = settings.paper, settings.layout is Layout.FOLD
    turns = (True, False) if folded else (paper.is_upright == (settings.layout is not Layout.DUPLEX_SHORT),)
    right, down = _offset(settings)
    for upright, sideways, at_sides in product((False, True), turns, (False, True)):
        if (paper.height if at_sides else paper.width) - 2 * settings.margin < LEAST_CAPTION_LENGTH:
            continue
        wide, high = (settings.card_width, settings.card_height)[:: -1 if upright else 1]
        columns = _axis(settings, paper.width, wide, right, captions=at_sides, paired=folded and sideways)
        rows = _axis(settings, paper.height, high, down, captions=not at_sides, paired=folded and not sideways)
        yield SheetGrid(settings, columns, rows, upright, sideways, at_sides)


def _axis(settings: PrintSettings, paper: float, card: float, offset: float, *, captions: bool, paired: bool) -> Axis:
    bleed, shared = settings.printed_bleed, settings.layout is Layout.SHARED
    # A shifted back has no marks, so it may use their room. It may lose half its bleed to the margin, too.
    reserved = max(CAPTION if captions else 0, abs(offset) - _LEAST_MARK - bleed / 2)
    room, cell = paper - 2 * (settings.margin + reserved), card + 2 * bleed
    gutter = 0 if shared else _LEAST_MARK
    count = max(0, int((room - 2 * _LEAST_MARK + gutter + _SLACK) / (cell + gutter)))
    count -= count % 2 if paired else 0
    mark = min(_MOST_MARK, (room - count * cell) / (2 if shared else count + 1))
    return Axis(paper, count, card, bleed, mark, shared)


def _offset(settings: PrintSettings) -> tuple[float, float]:
    return settings.offset if settings.layout.is_duplex else (0.0, 0.0)
