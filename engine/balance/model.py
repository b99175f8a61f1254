"""What a change of cards is expected to do, from what is known of traits and from the games so far.

Each figure's log-odds are taken to be a sum over the traits of the deck's cards. That holds only near the deck in
hand, so games with decks that are far from it count for less.
"""

import csv
import io
import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.balance.drafts import Draft
from engine.balance.trials import Reading
from engine.rules.cards import PORTS, Card, Goal, Layer, Port
from engine.rules.house_rules import Variant
from engine.simulate.fairness import KeyFigure
from engine.simulate.targets import CRITERIA, Topic

Vector = NDArray[np.float64]

PRIOR_FILE = Path(__file__).with_name("prior.csv")  # made by tools/train_balancer.py
_PRIOR_CARDS = 48  # its effects are those of one card among this many
_PRIOR_ERROR = 0.6  # how far an effect may be from the prior's, against the usual size of an effect
_GAIN_SD = 0.4  # how far all of a figure's effects together may be stronger or weaker than the prior's
_UNKNOWN_SD = 3.0  # without a prior: the log-odds that a trait is expected to bring if every card has it
_NO_EFFECT = 1e-5
_REMEMBERED = 2_500  # decks
_CARD_EFFECT = 0.3  # what a trait is expected to do to a card's own share
_FADING = 0.7  # of what is known about single cards, each round
_GUESS_GAMES = 40  # what a guess at the cards' shares is worth
_EVEN_ODDS = 8  # a plain number is modelled as a share, and this number as a half


@cache
def _shape(ports: tuple[Port, ...]) -> tuple[Port, ...]:
    """The same for a piece that is turned or mirrored."""
    images = ([PORTS[(sign * port + turn) % len(PORTS)] for port in ports] for sign in (1, -1) for turn in (0, 3))
    return min(tuple(sorted(image)) for image in images)


_SHAPES = sorted({_shape(ports) for size in range(1, len(PORTS) + 1) for ports in combinations(PORTS, size)})
_SIZES = (1, 2, 3, 4)  # the last stands for all larger ones too
_COARSE = ("1 port", "2 ports", "3 ports", "more ports", "any of 1 port", "any of 1 or 2", "any")
_NAMES = (*_COARSE, *("-".join(port.name for port in shape) for shape in _SHAPES))
# How much a trait may be expected to matter: a size more than one of its shapes.
_SCALES = np.tile([1.0] * len(_COARSE) + [0.5] * len(_SHAPES), len(Goal))
_LAYER_OF_TRAIT = np.repeat(np.arange(len(Layer)), len(_SCALES) // len(Layer))
_OF_BOTH_COLOURS = np.tile(np.repeat([True, False], len(_NAMES)), len(Layer))


@cache
def _of_one_goal(pieces: tuple[tuple[Port, ...], ...]) -> Vector:
    sizes, shapes = [min(len(ports), _SIZES[-1]) for ports in pieces], list(map(_shape, pieces))
    smallest = min(sizes, default=_SIZES[-1])
    coarse = [*map(sizes.count, _SIZES), smallest == 1, smallest <= 2, bool(pieces)]
    return np.array([*coarse, *map(shapes.count, _SHAPES)], float)


@lru_cache(maxsize=50_000)
def traits(card: Card) -> Vector:
    """How many pipes and patches a card has of each size and shape.

    For each layer, both colours together and then light less dark. A card and its twin cancel in the second.
    """
    pipes, dark_pipes, floors, dark_floors = (
        _of_one_goal(tuple(piece.ports for piece in card.pieces if piece.goal is goal)) for goal in Goal
    )
    return np.concatenate([pipes + dark_pipes, pipes - dark_pipes, floors + dark_floors, floors - dark_floors])


def traits_of(cards: Iterable[Card]) -> Vector:
    """The sum of the cards' traits."""
    return sum(map(traits, cards), np.zeros(len(_SCALES)))


def log_odds(share: Vector) -> Vector:
    """The logit."""
    return np.log(share / (1 - share))


def logistic(odds: Vector) -> Vector:
    """The share that has these log-odds, kept a little away from 0 and 1."""
    share: Vector = 1 / (1 + np.exp(-np.clip(odds, -9, 9)))
    return share


def as_share(topic: Topic, value: float) -> float:
    """A figure or the end of a target, from 0 to 1. The log-odds of a plain number are its logarithm, shifted."""
    if CRITERIA[topic].is_share:
        return value
    return 1.0 if math.isinf(value) else max(value, 0) / (max(value, 0) + _EVEN_ODDS)


@dataclass(frozen=True)
class Prior:
    """What is known of one figure before any game."""

    sd: Vector  # the usual size of an effect, by layer
    effects: Vector  # by trait


@cache
def shipped_priors() -> Mapping[str, Prior]:
    """By a figure's key. They know nothing of light against dark."""
    priors = {}
    for key, *cells in list(csv.reader(PRIOR_FILE.read_text("utf-8").splitlines()))[1:]:
        numbers, effects = np.array(cells, float), np.zeros(len(_SCALES))
        effects[_OF_BOTH_COLOURS] = numbers[len(Layer) :]
        priors[key] = Prior(numbers[: len(Layer)], effects)
    return priors


@dataclass(frozen=True)
class Belief:
    """A draft, and what its figures are thought to be. The vectors are in the order of the model's keys."""

    draft: Draft
    odds: Vector  # the log-odds of each rate
    variance: Vector
    ratios: Mapping[Card, Vector]  # how often each card is collected, against the mean, for each card key
    card_games: Vector  # behind those


class Model:
    """A regression for each rate, which is any figure but a least collected card, and one for each card key."""

    def __init__(self, rates: Sequence[KeyFigure], card_keys: Sequence[str], cards: int, priors: Mapping[str, Prior]):
        self.rate_keys, self.card_keys = [figure.key for figure in rates], card_keys
        unknown = Prior(np.full(len(Layer), _UNKNOWN_SD / _PRIOR_CARDS), np.zeros(len(_SCALES)))
        known = [priors.get(key, unknown) for key in self.rate_keys]
        self._prior = np.reshape([prior.effects for prior in known], (-1, len(_SCALES))).T * _PRIOR_CARDS / cards
        sd = [prior.sd * (1 if prior is unknown else _PRIOR_ERROR) for prior in known]
        self._sd = np.reshape(sd, (-1, len(Layer))) * _PRIOR_CARDS / cards
        self._sd[[figure.of == Variant.PIPES for figure in rates], list(Layer).index(Layer.FLOORS)] = 0
        self._sd = np.maximum(self._sd, _NO_EFFECT)
        self._least_sd = self._sd * bool(priors)
        self.effects = self._prior.copy()  # of each trait on each rate's log-odds
        self._seen: deque[tuple[Draft, Vector, Vector, Vector]] = deque(maxlen=_REMEMBERED)
        self._variances = np.full((2, len(rates)), 0.25)  # summed: if a game were a coin toss, and as seen
        card_priors = [[0, *priors.get(key, unknown).effects] for key in card_keys]
        self._card_prior = np.reshape(card_priors, (-1, len(_SCALES) + 1)).T
        self._card_effects = self._card_prior.copy()
        self._card_moments = np.zeros((len(card_keys), len(_SCALES) + 1, len(_SCALES) + 2))

    @property
    def residual_variance(self) -> Vector:
        """[rate, layer]: what the traits don't explain of redrawing that layer of one slot."""
        return np.square(np.maximum(self._sd, self._least_sd))

    @property
    def tosses(self) -> Vector:
        """For each rate, how many coin tosses one game is worth: the inverse of the design effect."""
        tosses: Vector = self._variances[0] / self._variances[1]
        return tosses

    def unknown(self, draft: Draft) -> Belief:
        """A belief that any game will outweigh."""
        rates, ratios = len(self.rate_keys), dict.fromkeys(draft.deck.designs, np.ones(len(self.card_keys)))
        return Belief(draft, np.zeros(rates), np.full(rates, 25.0), ratios, np.full(len(self.card_keys), 1e-3))

    def predicted(self, belief: Belief, draft: Draft) -> Belief:
        """What is expected of another draft, given a belief about one near it."""
        shift = (traits_of(draft.deck.cards) - traits_of(belief.draft.deck.cards)) @ self.effects
        unexplained = 2 * self.residual_variance @ belief.draft.redrawn_layers(draft) + np.square(_GAIN_SD * shift / 2)
        ratios = {card: belief.ratios.get(card, self.against_the_mean(card)) for card in draft.deck.designs}
        card_games = np.minimum(belief.card_games, _GUESS_GAMES)
        return Belief(draft, belief.odds + shift, belief.variance + unexplained, ratios, card_games)

    def updated(self, belief: Belief, reading: Reading) -> Belief:
        """The belief after these games, which the model learns from too. A rate is its posterior's mode."""
        shares, games = self.observe(belief.draft, reading)
        tosses, odds, precision = games * self.tosses, belief.odds, 1 / belief.variance
        for step in np.geomspace(2, 0.3, 20):  # Newton's method, damped
            expected = logistic(odds)
            precision = 1 / belief.variance + tosses * expected * (1 - expected)
            slope = tosses * (shares - expected) - (odds - belief.odds) / belief.variance
            odds = odds + np.clip(slope / precision, -step, step)
        fresh = np.array([reading.games.get(key, 0) for key in self.card_keys])
        seen = [reading.cards.get(key, {}) for key in self.card_keys]
        ratios = {
            card: old + (np.array([each.get(card, was) for each, was in zip(seen, old, strict=True)]) - old) * weight
            for weight in [fresh / (fresh + belief.card_games)]
            for card, old in belief.ratios.items()
        }
        return Belief(belief.draft, odds, 1 / precision, ratios, belief.card_games + fresh)

    def observe(self, draft: Draft, reading: Reading) -> tuple[Vector, Vector]:
        """Keep these games for the next `fit`. Returns each rate's share, and its games: 0 if it wasn't measured."""
        figures = {figure.key: figure for figure in reading.figures}
        shares, games = np.full(len(self.rate_keys), 0.5), np.zeros(len(self.rate_keys))
        for column, key in enumerate(self.rate_keys):
            if figure := figures.get(key):
                estimate, share = figure.estimate, as_share(figure.topic, figure.estimate.smooth)
                slope = 1 if CRITERIA[figure.topic].is_share else (1 - share) ** 2 / _EVEN_ODDS
                shares[column], games[column] = share, reading.games[key]
                variances = np.array([share * (1 - share), estimate.variance * slope**2 * games[column]])
                self._variances[:, column] += variances * (min(estimate.deals, 100) - 1)
        self._seen.append((draft, traits_of(draft.deck.cards), shares, games))
        for moments, key in zip(self._card_moments, self.card_keys, strict=True):
            if ratios := reading.cards.get(key):
                rows = np.column_stack([np.ones(len(ratios)), [*map(traits, ratios)], [*ratios.values()]])
                rows[:, -1] -= 1  # so that with no evidence, a card is taken to be like the mean
                moments += rows[:, :-1].T @ rows * reading.games[key] / (reading.games[key] + _GUESS_GAMES)
        return shares, games

    def fit(self, near: Draft, locality: float = 1) -> None:
        """Learn the effects that hold near this draft. With less `locality`, far decks count for more."""
        drafts, deck_traits, shares, games = zip(*self._seen, strict=True)
        offsets = np.array(deck_traits) - traits_of(near.deck.cards)
        distances = np.array([near.distance(draft) for draft in drafts])
        remoteness = locality * (0.2 + distances) * (1 + distances * 8 / len(near.deck))
        for column, seen in enumerate(zip(np.array(shares).T, (np.array(games) * self.tosses).T, strict=True)):
            self._fit_rate(column, offsets, *seen, remoteness)
        ridge = np.append(1e-6, (_CARD_EFFECT * _SCALES) ** -2)
        for column, moments in enumerate(self._card_moments):
            aims = moments[:, -1] + ridge * self._card_prior[:, column]
            self._card_effects[:, column] = np.linalg.solve(moments[:, :-1] + np.diag(ridge), aims)
        self._card_moments *= _FADING

    def against_the_mean(self, card: Card) -> Vector:
        """How often a card would be collected, for each of the card keys."""
        ratios: Vector = 1 + self._card_effects[0] + traits(card) @ self._card_effects[1:]
        return ratios

    def as_priors(self) -> str:
        """What it has learnt, as the text of `PRIOR_FILE`. The deck must have been of 48 cards."""
        sds = [*self._sd, *np.zeros((len(self.card_keys), len(Layer)))]
        effects = np.hstack([self.effects, self._card_effects[1:]])[_OF_BOTH_COLOURS].T
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        names = [f"{layer}: {name}" for layer in Layer for name in _NAMES]
        writer.writerow(["figure", *(f"{layer}: sd" for layer in Layer), *names])
        for key, sd, of_traits in zip([*self.rate_keys, *self.card_keys], sds, effects, strict=True):
            writer.writerow([key, *(f"{number:z.4f}" for number in (*sd, *of_traits))])
        return text.getvalue()

    def _fit_rate(self, column: int, offsets: Vector, shares: Vector, tosses: Vector, remoteness: Vector) -> None:
        """Ridge regression towards the prior, by reweighted least squares. The evidence sets the ridge (MacKay)."""
        varied = np.flatnonzero(offsets.any(axis=0))
        by_prior = offsets @ self._prior[:, column]
        rows = np.column_stack([np.ones(len(offsets)), by_prior, offsets[:, varied]])
        fitted, scales, layers = (
            log_odds((shares * tosses + 0.5) / (tosses + 1)),
            _SCALES[varied],
            _LAYER_OF_TRAIT[varied],
        )
        for _ in range(3):
            expected = logistic(fitted)
            binomial = expected * (1 - expected)
            weights = tosses * binomial / (1 + tosses * binomial * remoteness * self.residual_variance[column].mean())
            aims = log_odds(expected) + np.clip((shares - expected) / binomial, -3, 3) - by_prior
            ridge = (self._sd[column, layers] * scales) ** -2
            covariance = np.linalg.inv((rows.T * weights) @ rows + np.diag([1e-2, _GAIN_SD**-2, *ridge]))
            solution = covariance @ (rows.T @ (weights * aims))
            fitted, gain, effects = rows @ solution + by_prior, solution[1], solution[2:]
            learnt = np.bincount(layers, 1 - ridge * covariance.diagonal()[2:], len(Layer))
            squares = np.bincount(layers, (effects / scales) ** 2, len(Layer))
            self._sd[column] = np.sqrt((squares + self._sd[column] ** 2 / 2) / (learnt + 1 / 2))
        self.effects[:, column] = self._prior[:, column] * (1 + gain)
        self.effects[varied, column] += effects
