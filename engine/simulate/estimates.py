"""A measured figure with its interval.

Games that share a deal aren't independent, nor are the cards of one game. Deals are. So every count is kept apart for
a fixed number of groups of deals, and a figure's error is read from how much the groups disagree.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

RISK = 0.05  # of a 95% interval
_ROUNDING = 1e-12

Counts = NDArray[np.int64]  # the first axis is the group


@dataclass(frozen=True)
class Estimate:
    value: float
    sway: NDArray[np.float64] = field(repr=False, compare=False)  # how far each group pulls the value
    deals: int  # the independent trials behind it
    is_rate: bool = False  # from 0 to 1, so its interval is lopsided near either end
    least: float = -math.inf
    picked_from: int = 1  # the lowest of many figures is partly so by luck, and its interval allows for that

    @property
    def low(self) -> float:
        return self.interval()[0]

    @property
    def high(self) -> float:
        return self.interval()[1]

    @cached_property
    def error(self) -> float:
        """The standard error."""
        return math.sqrt(float(np.square(self.sway).sum()) * self._groups / max(self._groups - 1, 1))

    def interval(self, tests: float = 1) -> tuple[float, float]:
        """The 95% interval. With `tests`, it is widened so that that many all hold at once (Bonferroni)."""
        if self._groups < 2:
            return (0.0, 1.0) if self.is_rate else (self.least, math.inf)
        reach = t_quantile(RISK / tests / self.picked_from, self._groups - 1)
        if self.is_rate:
            return _wilson(self.value, self._effective_trials(), reach)
        margin = reach * math.hypot(self.error, self._doubt / self.deals)
        return max(self.value - margin, self.least), self.value + margin

    def differs_from(self, value: float, tests: float = 1) -> bool:
        """Whether chance can't explain the gap, where this is one of `tests` figures that were looked at."""
        low, high = self.interval(tests)
        return not low <= value <= high

    def __sub__(self, other: Estimate) -> Estimate:
        """The difference. Whatever luck the two share, by being played on the same deals, cancels."""
        deals, picked_from = min(self.deals, other.deals), max(self.picked_from, other.picked_from)
        return Estimate(self.value - other.value, self.sway - other.sway, deals, picked_from=picked_from)

    def __truediv__(self, other: Estimate) -> Estimate:
        ratio = self.value / other.value
        return Estimate(ratio, (self.sway - ratio * other.sway) / other.value, min(self.deals, other.deals), least=0)

    def above(self, level: float) -> Estimate:
        return replace(self, value=self.value - level, is_rate=False, least=-math.inf)

    @property
    def _groups(self) -> int:
        return min(self.deals, len(self.sway))

    @cached_property
    def _doubt(self) -> float:
        """Where hardly any groups differ, a small error proves little: the next deal might differ by a whole one.

        So this is 1 where none does, and falls towards 0 with the number of groups that the error comes from.
        """
        squares = np.square(self.sway)
        fourths = float(np.square(squares).sum())
        return 1 / (1 + float(squares.sum()) ** 2 / fourths) if self.error > _ROUNDING else 1.0

    def _effective_trials(self) -> float:
        """How many coin tosses would give this error. In full doubt, as at 0 and 1, each deal counts as one."""
        tossed, seen = self.deals * self.value * (1 - self.value), (self.deals * self.error) ** 2
        return self.deals * (tossed + self._doubt**2) / (seen + self._doubt**2)


def mean(totals: Counts, counts: Counts, deals: int) -> Estimate:
    """The sum of `totals` over the sum of `counts`, which must not be 0. Both are by group."""
    count = int(counts.sum())
    value = int(totals.sum()) / count
    met = np.count_nonzero(counts)
    # A group that never saw the thing shows that it is rare, and then fewer deals bear on it than were played.
    trials = min(deals, count) if met >= min(deals, len(counts)) else int(met)
    return Estimate(value, (totals - value * counts) / count, trials, least=0)


def rate(hits: Counts, chances: Counts, deals: int, *, parts: int = 1) -> Estimate:
    """A share from 0 to 1, where `parts` hits make a whole one."""
    whole = mean(hits, chances, deals)
    return Estimate(whole.value / parts, whole.sway / parts, whole.deals, is_rate=True, least=0)


def _wilson(share: float, trials: float, reach: float) -> tuple[float, float]:
    pull = reach * reach / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return max(min(centre - margin, share), 0.0), min(max(centre + margin, share), 1.0)


@cache
def t_quantile(risk: float, freedom: int) -> float:
    """Student's t is beyond this, on either side, with the chance `risk`.

    With t = √freedom / tan(angle), the angle's density is sin(angle) ** (freedom - 1), which is easy to add up.
    """
    edges = np.linspace(0, math.pi / 2, 4097)
    tail = np.cumsum(np.sin((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) / math.tan(float(np.interp(risk * tail[-1], np.append(0, tail), edges)))
