"""What the games so far suggest that a change of cards will do.

Each figure's log-odds are taken to be a sum over the traits of the deck's cards. That holds only near the deck in
hand, so games with decks that are far from it count for less.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.balancing.drafts import Draft
from engine.balancing.traits import SCALES, Vector, traits, traits_of
from engine.balancing.trials import Reading
from engine.rules.cards import Card

_REMEMBERED = 1_200  # decks
_EFFECT = 3.0  # the log-odds that a trait may be expected to bring if every card has it
_UNEXPLAINED = 0.06  # log-odds that the traits miss, for each changed slot of a 48-card deck
_CARD_EFFECT = 0.3  # the same as _EFFECT, for a card's own share
_FADING = 0.7  # of what is known about single cards, each round


def log_odds(share: Vector) -> Vector:
    return np.log(share / (1 - share))


@dataclass(frozen=True)
class Observation:
    """Of each rate, in the order of the model's keys."""

    shares: Vector
    games: Vector  # 0 where it wasn't measured

    @property
    def smoothed(self) -> Vector:
        return (self.shares * self.games + 0.5) / (self.games + 1)

    @property
    def precision(self) -> Vector:
        """Of the log-odds."""
        return self.games * self.smoothed * (1 - self.smoothed)


class Model:
    def __init__(self, rate_keys: Sequence[str], card_keys: Sequence[str]) -> None:
        self.rate_keys, self.card_keys = rate_keys, card_keys
        self.effects = np.zeros((len(SCALES), len(rate_keys)))  # of each trait on each rate's log-odds
        self._seen: deque[tuple[Draft, Vector, Observation]] = deque(maxlen=_REMEMBERED)
        self._card_moments = np.zeros((len(card_keys), len(SCALES) + 1, len(SCALES) + 2))
        self._card_effects = np.zeros((len(SCALES) + 1, len(card_keys)))

    def observe(self, draft: Draft, reading: Reading) -> Observation:
        values = {figure.key: figure.estimate.value for figure in reading.figures}
        shares = np.array([values.get(key, 0.5) for key in self.rate_keys])
        observation = Observation(shares, np.array([reading.games.get(key, 0) for key in self.rate_keys], float))
        self._seen.append((draft, traits_of(draft.deck.cards), observation))
        for moments, key in zip(self._card_moments, self.card_keys, strict=True):
            if ratios := reading.cards.get(key):
                rows = np.column_stack([np.ones(len(ratios)), [*map(traits, ratios)], [*ratios.values()]])
                moments += rows[:, :-1].T @ rows
        return observation

    def fit(self, near: Draft) -> None:
        size = len(near.deck)
        offsets = np.array([deck_traits for _, deck_traits, _ in self._seen]) - traits_of(near.deck.cards)
        varied = np.flatnonzero(offsets.any(axis=0))
        rows = np.column_stack([np.ones(len(offsets)), offsets[:, varied]])
        distances = np.array([near.distance(draft) for draft, _, _ in self._seen])
        slack = (_UNEXPLAINED * 48 / size) ** 2 * (0.2 + distances) * (1 + distances * 8 / size)
        prior = np.append(1e-2, (_EFFECT * SCALES[varied] / size) ** -2)
        for column in range(len(self.rate_keys)):
            shares, games = np.array([(seen.shares[column], seen.games[column]) for _, _, seen in self._seen]).T
            self.effects[varied, column] = _logistic_fit(rows, shares, games, slack, prior)[1:]
        prior = np.append(1e-6, (_CARD_EFFECT * SCALES) ** -2)
        for column, moments in enumerate(self._card_moments):
            self._card_effects[:, column] = np.linalg.solve(moments[:, :-1] + np.diag(prior), moments[:, -1])
        self._card_moments *= _FADING

    def against_the_mean(self, card: Card) -> Vector:
        """How often a card would be collected, for each of the card keys."""
        ratios: Vector = self._card_effects[0] + traits(card) @ self._card_effects[1:]
        return ratios


def _logistic_fit(rows: Vector, shares: Vector, games: Vector, slack: Vector, prior: Vector) -> Vector:
    """Ridge regression by reweighted least squares. `slack` is the variance that isn't down to chance."""
    fitted = log_odds(Observation(shares, games).smoothed)
    for _ in range(3):
        expected = 1 / (1 + np.exp(-np.clip(fitted, -7, 7)))
        spread = expected * (1 - expected)
        weights = games * spread / (1 + games * spread * slack)
        aims = log_odds(expected) + np.clip((shares - expected) / spread, -3, 3)
        weighted = rows.T * weights
        effects: Vector = np.linalg.solve(weighted @ rows + np.diag(prior), weighted @ aims)
        fitted = rows @ effects
    return effects
