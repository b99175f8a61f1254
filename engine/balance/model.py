"""What the games so far suggest that a change of cards will do.

Each figure's log-odds are taken to be a sum over the traits of the deck's cards. That holds only near the deck in
hand, so games with decks that are far from it count for less.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from engine.balance.drafts import Draft
from engine.balance.trials import Reading
from engine.rules.cards import PORTS, Card, Goal, Layer, Port

_REMEMBERED = 2_500  # decks
_FIRST_PRIOR_SD = 3.0  # the log-odds that a trait is expected to bring if every card has it, until games say otherwise
_UNEXPLAINED = 1.0  # what the traits miss of a slot's change, against what one trait of one card brings
_CARD_EFFECT = 0.3  # what a trait is expected to do to a card's own share
_FADING = 0.7  # of what is known about single cards, each round

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]


@cache
def _shape(ports: tuple[Port, ...]) -> tuple[int, ...]:
    """The same for a piece that is turned or mirrored."""
    images = ([(sign * port + turn) % len(PORTS) for port in ports] for sign in (1, -1) for turn in (0, 3))
    return min(tuple(sorted(image)) for image in images)


_SHAPES = sorted({_shape(ports) for size in range(1, len(PORTS) + 1) for ports in combinations(PORTS, size)})
_SIZES = (1, 2, 3, 4)  # the last stands for all larger ones too
_COARSE = len(_SIZES) + 3
# How much a trait may be expected to matter: a size more than one of its shapes.
SCALES = np.tile([1.0] * _COARSE + [0.4] * len(_SHAPES), len(Goal))
LAYER_OF_TRAIT = np.repeat(np.arange(len(Layer)), len(SCALES) // len(Layer))


@cache
def _of_one_goal(pieces: tuple[tuple[Port, ...], ...]) -> Vector:
    sizes, shapes = [min(len(ports), _SIZES[-1]) for ports in pieces], list(map(_shape, pieces))
    smallest = min(sizes, default=_SIZES[-1])
    coarse = [*map(sizes.count, _SIZES), smallest == 1, smallest <= 2, bool(pieces)]
    return np.array([*coarse, *map(shapes.count, _SHAPES)], float)


@lru_cache(maxsize=50_000)
def traits(card: Card) -> Vector:
    """For each layer, both colours together and then light less dark. A card and its twin cancel in the second."""
    pipes, dark_pipes, floors, dark_floors = (
        _of_one_goal(tuple(piece.ports for piece in card.pieces if piece.goal is goal)) for goal in Goal
    )
    return np.concatenate([pipes + dark_pipes, pipes - dark_pipes, floors + dark_floors, floors - dark_floors])


def traits_of(cards: Iterable[Card]) -> Vector:
    return sum(map(traits, cards), np.zeros(len(SCALES)))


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
    def __init__(self, rate_keys: Sequence[str], card_keys: Sequence[str], cards: int) -> None:
        self.rate_keys, self.card_keys = rate_keys, card_keys
        self.effects = np.zeros((len(SCALES), len(rate_keys)))  # of each trait on each rate's log-odds
        self._prior_sd = np.full(
            (len(rate_keys), len(Layer)), _FIRST_PRIOR_SD / cards
        )  # the usual size of a layer's effects
        self._seen: deque[tuple[Draft, Vector, Observation]] = deque(maxlen=_REMEMBERED)
        self._card_moments = np.zeros((len(card_keys), len(SCALES) + 1, len(SCALES) + 2))
        self._card_effects = np.zeros((len(SCALES) + 1, len(card_keys)))

    @property
    def residual_variance(self) -> Vector:
        """The variance of each rate's log-odds that the traits don't explain, for each changed slot."""
        variance: Vector = np.square(_UNEXPLAINED * self._prior_sd).mean(axis=1)
        return variance

    def observe(self, draft: Draft, reading: Reading) -> Observation:
        values = {figure.key: figure.estimate.value for figure in reading.figures}
        shares = np.array([values.get(key, 0.5) for key in self.rate_keys])
        observation = Observation(shares, np.array([reading.games.get(key, 0) for key in self.rate_keys], float))
        self._seen.append((draft, traits_of(draft.deck.cards), observation))
        for moments, key in zip(self._card_moments, self.card_keys, strict=True):
            if ratios := reading.cards.get(key):
                rows = np.column_stack([np.ones(len(ratios)), [*map(traits, ratios)], [*ratios.values()]])
                rows[:, -1] -= 1  # so that with no evidence, a card is taken to be like the mean
                moments += rows[:, :-1].T @ rows
        return observation

    def fit(self, near: Draft) -> None:
        offsets = np.array([deck_traits for _, deck_traits, _ in self._seen]) - traits_of(near.deck.cards)
        varied = np.flatnonzero(offsets.any(axis=0))
        distances = np.array([near.distance(draft) for draft, _, _ in self._seen])
        remoteness = (0.2 + distances) * (1 + distances * 8 / len(near.deck))
        shares, games = (np.array([getattr(seen, name) for *_, seen in self._seen]).T for name in ("shares", "games"))
        for column in range(len(self.rate_keys)):
            self._fit_rate(column, offsets[:, varied], varied, Observation(shares[column], games[column]), remoteness)
        prior = np.append(1e-6, (_CARD_EFFECT * SCALES) ** -2)
        for column, moments in enumerate(self._card_moments):
            self._card_effects[:, column] = np.linalg.solve(moments[:, :-1] + np.diag(prior), moments[:, -1])
        self._card_moments *= _FADING

    def against_the_mean(self, card: Card) -> Vector:
        """How often a card would be collected, for each of the card keys."""
        ratios: Vector = 1 + self._card_effects[0] + traits(card) @ self._card_effects[1:]
        return ratios

    def _fit_rate(self, column: int, offsets: Vector, varied: Indices, seen: Observation, remoteness: Vector) -> None:
        """Ridge regression by reweighted least squares. The ridge is set by the evidence, after MacKay."""
        rows, fitted = np.column_stack([np.ones(len(offsets)), offsets]), log_odds(seen.smoothed)
        scales, layers = SCALES[varied], LAYER_OF_TRAIT[varied]
        for _ in range(3):
            expected = 1 / (1 + np.exp(-np.clip(fitted, -7, 7)))
            binomial = expected * (1 - expected)
            weights = seen.games * binomial / (1 + seen.games * binomial * remoteness * self.residual_variance[column])
            aims = log_odds(expected) + np.clip((seen.shares - expected) / binomial, -3, 3)
            prior = (self._prior_sd[column, layers] * scales) ** -2
            covariance = np.linalg.inv((rows.T * weights) @ rows + np.diag(np.append(1e-2, prior)))
            effects = covariance @ (rows.T @ (weights * aims))
            fitted = rows @ effects
            learnt = np.bincount(layers, 1 - prior * covariance.diagonal()[1:], len(Layer))
            squares = np.bincount(layers, (effects[1:] / scales) ** 2, len(Layer))
            self._prior_sd[column] = np.sqrt((squares + self._prior_sd[column] ** 2 / 2) / (learnt + 1 / 2))
        self.effects[varied, column] = effects[1:]
