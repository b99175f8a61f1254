"""One number for how far a deck is from its brief. Lower is better."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from engine.balance.model import Vector, log_odds
from engine.simulate.fairness import Figure
from engine.simulate.targets import Targets, Topic

CHANGE = 0.25  # the price of one changed card, where 1 is about two points of a seat's wins
_STEP = 0.08  # the log-odds from 50% to 52%
_LEAST_LEEWAY = 0.5  # steps
_CARD_STEP = 0.0625  # of a card's share against the mean
_CARD_MARGIN = 0.05
_CARD_WEIGHT = 0.5
# Fairness between the goals comes first.
_WEIGHTS = {Topic.LAYERS: 8.0, Topic.SEARCH_LAYERS: 3.0, Topic.GOALS: 2.0}


def meets(figure: Figure, targets: Targets) -> bool:
    least, most = targets[figure.topic]
    return least <= figure.estimate.value <= most


class Judge:
    """It aims inside each target, so that a deck which just meets it here doesn't miss it on other seeds."""

    def __init__(self, rates: Sequence[Figure], targets: Targets) -> None:
        bounds = np.array([targets[figure.topic] for figure in rates]).reshape(-1, 2)
        least, most = log_odds(np.clip(bounds, 1e-9, 1 - 1e-9)).T
        margins = np.minimum((most - least) * 0.35, _STEP)
        self._least, self._most = (least + margins).astype(np.float32), (most - margins).astype(np.float32)
        self._weights = np.array([_WEIGHTS.get(figure.topic, 1.0) for figure in rates], np.float32)
        self._leeway = np.full(len(rates), _LEAST_LEEWAY, np.float32)
        self._least_card = targets.get(Topic.LEAST_COLLECTED, (0, 0))[0] + _CARD_MARGIN

    def allow(self, log_odds_to_mend_later: Vector) -> None:
        """Go easy on small misses of rates that one edit can mend, or their noise would drown the other figures."""
        self._leeway = np.maximum(log_odds_to_mend_later / _STEP, _LEAST_LEEWAY).astype(np.float32)

    def rates(self, odds: Vector) -> Vector:
        """For log-odds [..., rate]."""
        steps = np.maximum(np.maximum(self._least - odds, odds - self._most), 0) / _STEP
        misses: Vector = _pseudo_huber(steps, self._leeway) @ self._weights
        return misses

    def cards(self, ratios: Collection[Vector]) -> float:
        """For any number of cards' shares against the mean. Each card that falls short adds, not only the worst."""
        shortfalls = np.maximum(self._least_card - np.array([*ratios]), 0)
        return _CARD_WEIGHT * float(_pseudo_huber(shortfalls / _CARD_STEP, _LEAST_LEEWAY).sum())


def _pseudo_huber(steps: Vector, leeway: Any) -> Vector:
    """Gentle within the leeway, and a straight line from there on."""
    eased: Vector = np.sqrt(steps * steps + leeway * leeway) - leeway
    return eased
