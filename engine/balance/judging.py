"""How far a deck is from its targets, how sure that is, and which games would tell more."""

import math
from collections.abc import Collection, Mapping, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np

from engine.balance.model import Belief, Model, Vector, as_share, log_odds, logistic
from engine.balance.trials import Seating, cost_of
from engine.simulate.fairness import KeyFigure
from engine.simulate.targets import Target, Targets, Topic

CHANGE = 0.25  # the price of one changed card, where 1 is about two points of a seat's wins
_MISS = 1.0  # the price of missing a target at all, beside that of the distance
_STEP = 0.08  # the log-odds from 50% to 52%
_LEAST_LEEWAY = 0.5  # steps
_MARGIN = 2.5  # it aims inside a target by this many standard errors of the games that judge the result
_MARGINS = (0.04, 0.16)  # the least and the most, in log-odds
_CARD_STEP = 0.0625  # of a card's share against the mean
_CARD_MARGIN = 0.05
_CARD_WEIGHT = 0.5
_CARD_PRECISION = 1.3  # of a rare card's share against the mean, from one game
_SURE = 3.0  # standard errors, since there are many figures and several looks
_FINEST = 0.015  # no standard error need be smaller
# Fairness between the goals comes first, and with `expert` depth too. Topics with many figures count each for less.
_WEIGHTS = {
    Topic.LAYERS: 8.0,
    Topic.SEARCH_LAYERS: 3.0,
    Topic.GOALS: 2.0,
    Topic.TABLE_SIZE: 2.0,
    Topic.EXPERT_LAYERS: 2.0,
    Topic.EXPERT_COLLECTED: 1.5,
    Topic.EXPERT_SEATS: 0.7,
    Topic.EXPERT_TEAMS: 0.25,
    Topic.EXPERT_GOALS: 0.3,
    Topic.SWEEPS: 0.1,
}
_BESIDE_EXPERT = 0.25  # of greedy's prices, where the deck has targets for both


def meets(figure: KeyFigure, targets: Targets) -> bool:
    """Whether the measured value lies within its target."""
    least, most = targets[figure.topic]
    return least <= figure.estimate.value <= most


class Judge:
    """Gives a deck a loss. It aims inside each target, so that a result doesn't just miss it on other seeds.

    `seatings` has the games that bear on each of the model's keys, and `final_games` those that judge the result.
    """

    def __init__(
        self,
        model: Model,
        rates: Sequence[KeyFigure],
        targets: Targets,
        seatings: Mapping[str, Seating],
        final_games: Mapping[str, int],
    ) -> None:
        self._model, self._seatings = model, [seatings[key] for key in (*model.rate_keys, *model.card_keys)]
        bots = [bot for bot, _ in self._seatings]
        self._final_games = np.array([final_games[bot] for bot in bots])
        self._costs = np.array([*map(cost_of, self._seatings)])
        priority = np.array([_BESIDE_EXPERT if bot == "greedy" and "expert" in bots else 1 for bot in bots])
        bounds = np.array([_bounds(figure, targets[figure.topic]) for figure in rates]).reshape(-1, 2)
        self._least, self._most = log_odds(np.clip(bounds, 1e-9, 1 - 1e-9)).T
        weights = [_WEIGHTS.get(figure.topic, 1.0) for figure in rates] + [_CARD_WEIGHT] * len(model.card_keys)
        self._weights = (priority * weights).astype(np.float32)
        self._misses = (_MISS * priority[: len(rates)]).astype(np.float32)
        self._least_cards = np.array([targets[Topic(key.partition(".")[0])][0] for key in model.card_keys])
        self.aim(np.zeros(len(rates)))

    def aim(self, log_odds_to_mend_later: Vector) -> None:
        """Set the margins by the noise seen so far.

        Go easy on small misses of rates that one edit can mend, or their noise would drown the other figures.
        """
        edge = logistic(np.where(abs(self._least) < abs(self._most), self._least, self._most))
        errors = (self._final_games[: len(edge)] * self._model.tosses * edge * (1 - edge)) ** -0.5
        margins = np.clip((self._most - self._least) * 0.35, 1e-3, np.clip(_MARGIN * errors, *_MARGINS))
        self._aims = np.array([self._least + margins, self._most - margins], np.float32)
        self._ramp = (_STEP / margins / 2).astype(np.float32)
        self._leeway = np.maximum(log_odds_to_mend_later / _STEP, _LEAST_LEEWAY).astype(np.float32)

    def rates(self, odds: Vector) -> Vector:
        """The loss for log-odds [..., rate]."""
        losses: Vector = self._each_rate(odds) @ np.ones(len(self._leeway), np.float32)
        return losses

    def cards(self, ratios: Collection[Vector]) -> float:
        """The loss for cards' shares against the mean. Each card that falls short adds, not only the worst."""
        if not ratios or not len(self._least_cards):
            return 0.0
        shortfalls = np.maximum(self._least_cards + _CARD_MARGIN - np.array([*ratios]), 0)
        return float((_pseudo_huber(shortfalls / _CARD_STEP, _LEAST_LEEWAY) @ self._weights[len(self._leeway) :]).sum())

    def loss(self, belief: Belief) -> float:
        """With the price of the changes, and with the doubt, so that a lucky draft doesn't oust a proven one."""
        misses = float(self._either_way(belief).mean(axis=0).sum()) + self.cards(belief.ratios.values())
        return misses + CHANGE * belief.draft.changes

    def standard_error(self, belief: Belief) -> float:
        """Of the loss, roughly."""
        return float(np.linalg.norm(np.diff(self._either_way(belief), axis=0))) / 2

    def inside(self, belief: Belief) -> Vector:
        """For each key, how far the figure is thought to be inside its target. Below 0 it is outside."""
        least_cards = np.min([*belief.ratios.values()], axis=0) - self._least_cards
        return np.append(np.minimum(belief.odds - self._least, self._most - belief.odds), least_cards)

    def risks(self, belief: Belief) -> Vector:
        """For each key, the chance that the games which judge the result would show a miss."""
        variance = self._variance(belief) + 1 / (self._final_games * self._precision_of_a_game(belief))
        return np.array([NormalDist().cdf(-z) for z in self.inside(belief) / np.sqrt(variance)])

    def surely_misses(self, belief: Belief) -> bool:
        """Whether some figure is outside its target by more than chance explains."""
        return bool((self.inside(belief) < -_SURE * np.sqrt(self._variance(belief))).any())

    def games_for(
        self, beliefs: Sequence[Belief], most_cost: float, *, misses_only: bool = False
    ) -> list[dict[Seating, int]]:
        """The games that each belief needs, within a cost in greedy games.

        A figure that is plainly met needs none, and one in doubt as many as will judge it. Where those cost too much,
        they are shared out by Neyman's rule: more where a figure weighs much, is noisy and is cheap to measure.
        With `misses_only`, figures that seem to miss get all the games, and are measured twice as finely.
        """
        inside, variance, precision = (
            np.array([of(belief) for belief in beliefs])
            for of in (self.inside, self._variance, self._precision_of_a_game)
        )
        finest = np.maximum((self._final_games * precision) ** -0.5, _FINEST)
        enough = np.maximum(np.where(inside > 0, inside / 2.7, -inside / 10), finest)
        if misses_only:
            enough = np.where(inside > 0, np.inf, finest / 2)
        neyman = (self._costs / precision) ** 0.25 / np.sqrt(self._weights + _MISS / 2)
        seatings = list(dict.fromkeys(self._seatings))
        bears_on = np.array([[seating == other for other in self._seatings] for seating in seatings])
        for coarseness in np.geomspace(1e-4, 10, 200):
            wanted = (np.maximum(enough, coarseness * neyman) ** -2 - 1 / variance) / precision
            games = (np.maximum(wanted, 0)[:, None] * bears_on).max(axis=2).round()
            if (games @ [*map(cost_of, seatings)]).sum() <= most_cost:
                break
        return [{seating: int(n) for seating, n in zip(seatings, row, strict=True) if n} for row in games]

    def _each_rate(self, odds: Vector) -> Vector:
        steps = np.maximum(np.maximum(self._aims[0] - odds, odds - self._aims[1]), 0) / _STEP
        distance = _pseudo_huber(steps, self._leeway) * self._weights[: len(self._leeway)]
        losses: Vector = distance + self._misses * np.minimum(steps * self._ramp, 1)
        return losses

    def _either_way(self, belief: Belief) -> Vector:
        return self._each_rate(belief.odds + np.outer([-1, 1], np.sqrt(belief.variance)))

    def _variance(self, belief: Belief) -> Vector:
        return np.append(belief.variance, 1 / (belief.card_games * _CARD_PRECISION))

    def _precision_of_a_game(self, belief: Belief) -> Vector:
        shares = logistic(belief.odds)
        return np.append(self._model.tosses * shares * (1 - shares), [_CARD_PRECISION] * len(self._least_cards))


def _bounds(figure: KeyFigure, target: Target) -> list[float]:
    """As shares. A median of whole numbers is steered by the interpolated one, which may be a half further out."""
    if figure.estimate.unrounded is not None:
        target = (math.ceil(target[0]) - 0.5, float(np.floor(target[1])) + 0.5)
    return [as_share(figure.topic, end) for end in target]


def _pseudo_huber(steps: Vector, leeway: Any) -> Vector:
    """Gentle within the leeway, and a straight line from there on."""
    loss: Vector = np.sqrt(steps * steps + leeway * leeway) - leeway
    return loss
