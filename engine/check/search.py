"""A best-first search for a layout that closes a set.

Each step takes one square that must be dealt with, and tries all that could lie there: every card that fits, and a
column. So any layout that closes the set contains one that the search reaches, and running out of layouts is a proof.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from engine.check.layout import Layout, Place
from engine.check.shapes import Fit, Stock

# What a layout is thought to cost. These only order the search, and were tuned on random decks.
_CARD, _LEAK, _WALL, _NEXT_CHOICE = 10, 24, 11, 3


@dataclass(frozen=True)
class Limits:
    steps: int
    cards: int  # on the table
    set_size: int
    columns: bool  # whether a column may close the set


@dataclass(frozen=True)
class Searched:
    layout: Layout | None
    steps: int
    exhausted: bool = False  # no layout within the limits closes the set
    cut_short: bool = False  # some layout was dropped for having too many cards on the table


@dataclass(frozen=True, slots=True)
class _Choice:
    """The cards still to be tried in one place: `fits`, from `index` on."""

    layout: Layout
    place: Place
    fits: Sequence[Fit]
    index: int
    cost: int  # without the leaks that the card opens


def search(stock: Stock, starts: Iterable[Layout], limits: Limits) -> Searched:
    return _Search(stock, limits).run(starts)


class _Search:
    def __init__(self, stock: Stock, limits: Limits) -> None:
        self._stock, self._limits = stock, limits
        self._queue: list[tuple[int, int, Layout | _Choice]] = []
        self._newest_first = count(0, -1)
        self._cut_short = False

    def run(self, starts: Iterable[Layout]) -> Searched:
        for start in reversed(list(starts)):
            self._push(_cost(start), start)
        for step in range(self._limits.steps):
            if not self._queue:
                return Searched(None, step, exhausted=True, cut_short=self._cut_short)
            *_, task = heappop(self._queue)
            layout = self._take(task) if isinstance(task, _Choice) else task
            if layout.set_size > self._limits.set_size:
                continue
            if not layout.leaks and not layout.walls:
                return Searched(layout, step + 1)
            self._branch(layout)
        return Searched(None, self._limits.steps)

    def _push(self, cost: int, task: Layout | _Choice) -> None:
        heappush(self._queue, (cost, next(self._newest_first), task))

    def _take(self, choice: _Choice) -> Layout:
        self._offer(choice.layout, choice.place, choice.fits, choice.index + 1, choice.cost + _NEXT_CHOICE)
        return choice.layout.lay(choice.fits[choice.index].shape, choice.place)

    def _offer(self, layout: Layout, place: Place, fits: Sequence[Fit], first: int, cost: int) -> None:
        """Queue the next card for this place that the deck still has."""
        may_grow = layout.set_size < self._limits.set_size
        for index in range(first, len(fits)):
            leaks, joins, shape = fits[index]
            if joins and not may_grow:
                return  # those that don't join came first
            if layout.copies_used(shape) < len(self._stock.cards[shape.kind]):
                self._push(cost + leaks * _LEAK, _Choice(layout, place, fits, index, cost))
                return

    def _branch(self, layout: Layout) -> None:
        # A leak that can't be a column has the fewest ways out, so dead ends show soonest there.
        forced = [square for square in layout.leaks if square in layout.walls]
        square = (forced or layout.leaks or layout.walls)[0]
        if self._limits.columns and square not in layout.walls:
            walled = layout.with_column(square)
            self._push(_cost(walled), walled)
        if len(layout.cards) + max(1, (len(layout.walls) + 1) // 2) > self._limits.cards:
            self._cut_short = True
            return
        cost = _cost(layout) + _CARD
        for place in layout.places_over(square):
            saved = sum(_LEAK * (at in layout.leaks) + _WALL * (at in layout.walls) for at in place.squares)
            self._offer(layout, place, self._stock.fits(*layout.demands(place)), 0, cost - saved)


def _cost(layout: Layout) -> int:
    return _CARD * len(layout.cards) + _LEAK * len(layout.leaks) + _WALL * len(layout.walls)
