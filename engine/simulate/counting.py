"""What both kinds of tally share: whole numbers kept by group of deals, which add up the same in any batches."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.logs import Logs
from engine.match import Match
from engine.simulate.estimates import Counts

WIN = 12  # the parts of a win, so that two, three or four can share one exactly

Whole = NDArray[Any]  # of whole numbers or flags; the first axis is the game


@dataclass(frozen=True, eq=False)
class Sums:
    match: Match
    played: Counts  # games

    @property
    def games(self) -> int:
        return int(self.played.sum())

    @property
    def deals(self) -> int:
        return -(-self.games // len(self.match.lineups))

    def __add__(self, other: Self) -> Self:
        return replace(self, **{name: counts + getattr(other, name) for name, counts in self._counts().items()})

    def __eq__(self, other: object) -> bool:
        mine = self._counts().items()
        return type(other) is type(self) and all(np.array_equal(counts, getattr(other, name)) for name, counts in mine)

    def _counts(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name != "match"}


class Grouping:
    """Adds up the games of one batch, each into the group of its deal."""

    def __init__(self, logs: Logs, groups: int) -> None:
        self.deal, self.lineup = np.divmod(np.arange(logs.first, logs.first + len(logs)), len(logs.match.lineups))
        self.group, self.groups = self.deal % groups, groups

    def games(self) -> Counts:
        return np.bincount(self.group, minlength=self.groups).astype(np.int64)

    def total(self, values: Whole) -> Counts:
        """[game] or [game, n] to [group]."""
        by_game = values if values.ndim == 1 else values.sum(axis=1, dtype=np.int64)
        return np.bincount(self.group, by_game, self.groups).astype(np.int64)

    def each(self, values: Whole) -> Counts:
        """[game, n] to [group, n]."""
        return self.by(np.arange(values.shape[1]), values.shape[1], values)

    def by(self, kinds: Whole, size: int, weights: Whole | None = None) -> Counts:
        """Kinds [game, n], each below `size`, to their number or weight [group, kind]."""
        cells = (self.group[:, None] * size + kinds).ravel()
        sums = np.bincount(cells, None if weights is None else weights.ravel(), self.groups * size)
        return sums.astype(np.int64).reshape(self.groups, size)


def sides_of(match: Match) -> Whole:
    """The number of each seat's side, from 0."""
    return np.array([min(match.variant.side(seat)) for seat in range(match.players)])


def win_parts(logs: Logs) -> Whole:
    """[game, seat]: a tie is an equal share of a win, and a seat's share is its side's."""
    sides, scores = sides_of(logs.match), logs.games["scores"][:, : logs.match.players]
    pooled = np.array([scores[:, sides == side].sum(axis=1) for side in range(sides.max() + 1)])
    won = pooled == pooled.max(axis=0)
    parts: Whole = (won * (WIN // won.sum(axis=0)))[sides].T
    return parts
