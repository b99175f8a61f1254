"""Where things lie on a plot, in percent of its size, so that it fits any screen while its text keeps its size."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from cardgen.reports.simulate.tables import Block
from engine.simulate.estimates import Estimate

_LEAST_REACH = 0.1  # closer in, noise would look like an edge


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def at(self, value: float) -> float:
        return round(min(max((value - self.low) / (self.high - self.low), 0), 1) * 100, 2)


WHOLE = Scale(0, 1)


def around(centre: float, estimates: Iterable[Estimate]) -> Scale:
    """Wide enough for every interval, in steps of five points."""
    ends = [abs(end - centre) for estimate in estimates for end in estimate.interval() if math.isfinite(end)]
    reach = math.ceil(max([_LEAST_REACH, *ends]) * 20 - 1e-9) / 20
    return Scale(centre - reach, centre + reach)


def wins_scale(blocks: Iterable[Block]) -> Scale:
    """One scale for all the wins of a table, round an even share."""
    measures = [measure for block in blocks for measure in block.measures]
    scale = around(measures[0].even or 0, (measure.estimate for measure in measures))
    return Scale(max(scale.low, 0), min(scale.high, 1))


def heights(block: Block) -> Scale:
    return Scale(0, max(measure.estimate.high for measure in block.measures if measure.estimate.value))


def heat(share: Estimate) -> str:
    """A cell's colour: blue for a row that wins and orange for one that loses, deeper with the edge."""
    depth = min(abs(share.value - 0.5) * 2, 0.55)
    return f"rgb({'37 118 189' if share.value > 0.5 else '224 122 31'} / {depth:.2f})"
