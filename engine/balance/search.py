"""The balancer. Each round plays random variations of the best deck, fits the model, and tries what it suggests."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from engine.balance.brief import Brief, Busiest
from engine.balance.drafts import Draft, first_draft
from engine.balance.judging import Judge, meets
from engine.balance.model import Model, log_odds
from engine.balance.planning import Belief, Edit, Planner
from engine.balance.redrawing import Redrawer
from engine.balance.trials import Evaluator, Reading, Trial
from engine.check.check import check_deck
from engine.rules.deck import Deck
from engine.rules.house_rules import Variant
from engine.simulate.targets import CRITERIA, Topic

BUDGETS = {"greedy": 1_200_000, "expert": 240_000}  # for 48 cards, by the bot in whose games it is counted
JUDGING_GAMES = 20_000  # of each kind between greedy bots, for 48 cards
_ROUNDS = 26  # for that budget
_GROWTH = 12  # the last round has this many times the games of the first, since it decides finer points
_PROBES = 30  # the fewest in a round
_GAMES_A_PROBE = 1_200
_LEEWAY = 3  # for a rate at first, in the model's error on one edit
_LOOSE = 0.7  # the share of the budget over which that leeway shrinks away
_PLAN_LENGTHS = (1, 1, 3)  # steps, in a deck of 48 cards
_SURE = 0.03  # log-odds: a deck that meets its targets is measured this closely before the search ends early


def scaled_to(deck: Deck, games_for_48_cards: int) -> int:
    """As many games as take about the same time. A longer game has more turns, each on a larger table."""
    return max(int(games_for_48_cards * min(48 / deck.cards_in_game, 1) ** 2), 1)


def judging_games(greedy_games: int) -> dict[str, int]:
    """By bot. The slower ones play fewer."""
    return {"greedy": greedy_games, "expert": -(-greedy_games // 5), "search": max(greedy_games // 10, 1)}


class Balancer:
    """`best` is always a deck within the brief's limits, so the search can be stopped at any time."""

    def __init__(self, deck: Deck, brief: Brief, seed: int, evaluator: Evaluator) -> None:
        self._rng, self._evaluator, self._targets = random.Random(f"balance {seed}"), evaluator, dict(brief.targets)
        redrawer = Redrawer(brief.busiest or Busiest(), self._rng, brief.layers)
        self.best = first_draft(deck, brief, redrawer)
        self._planner = Planner(self.best, brief, redrawer, self._rng)
        self.best.deck.require_playable(Variant.PIPES, 2)
        self._seatings = evaluator.seatings(self.best.deck)
        self._faults = _faults(self.best.deck)

    def search(self, budget: int | None) -> None:
        budget = scaled_to(self.best.deck, BUDGETS[self._evaluator.unit]) if budget is None else budget
        if not budget or not self._seatings:
            return
        self._evaluator.pool.watcher.expect(budget, "Searching")
        (reading,) = self._play([self.best], budget / 50)
        if all(meets(figure, self._targets) for figure in reading.figures):
            return
        rates = [figure for figure in reading.figures if not figure.card and CRITERIA[figure.topic].is_share]
        variants = (Variant.PIPES, Variant.FLOORS) if Topic.LEAST_COLLECTED in self._targets else ()
        card_keys = [f"{Topic.LEAST_COLLECTED}.{variant}" for variant in variants]
        self._model = Model([figure.key for figure in rates], card_keys, len(self.best.deck))
        self._judge = Judge(rates, self._targets)
        belief = self._updated(Belief(self.best, np.zeros(len(rates)), np.full(len(rates), 1e3), {}), reading)
        for share in _shares_of_what_is_left(budget):
            if self._evaluator.spent >= budget or not (edits := self._planner.edits(self.best)):
                return
            loose = max(1 - self._evaluator.spent / (budget * _LOOSE), 0)
            self._judge.allow(_LEEWAY * np.sqrt(self._model.residual_variance) * loose)
            belief, had_plans = self._round(belief, edits, share * (budget - self._evaluator.spent))
            self.best = belief.draft
            if not had_plans and self._is_surely_met(belief):
                return

    def _round(self, belief: Belief, edits: Sequence[Edit], games: float) -> tuple[Belief, bool]:
        probes = [self._planner.probe(belief, edits) for _ in range(max(_PROBES, int(games / 2 / _GAMES_A_PROBE)))]
        for probe, reading in zip(probes, self._play(probes, games / 2), strict=True):
            self._model.observe(probe, reading)
        self._model.fit(belief.draft)
        rivals = [belief, *self._plans(belief, edits)]
        readings = self._play([rival.draft for rival in rivals], games / 2)
        tested = [self._updated(rival, reading) for rival, reading in zip(rivals, readings, strict=True)]
        return min(tested, key=lambda rival: rival.loss(self._judge)), len(rivals) > 1

    def _plans(self, belief: Belief, edits: Sequence[Edit]) -> Iterator[Belief]:
        """Each from its own share of the edits, so that they don't all stand or fall by one card."""
        tried = {belief.draft.slots}
        for length in _PLAN_LENGTHS:
            offered = self._rng.sample(edits, len(edits) // 2 + 1)
            path = self._planner.path(belief, offered, self._model, self._judge)
            for plan in [*islice(path, length * max(len(belief.draft.deck) // 48, 1))][-1:]:
                if plan.draft.slots not in tried and _faults(plan.draft.deck) <= self._faults:
                    tried.add(plan.draft.slots)
                    yield plan

    def _play(self, drafts: Sequence[Draft], games: float) -> list[Reading]:
        """Seeds below 0 are the search's own, so the seed that judges its result is always a fresh one."""
        each = games / len(drafts) / len(self._seatings)
        shares = {seating: max(round(each / self._evaluator.cost(seating)), 1) for seating in self._seatings}
        trials = [Trial(draft.deck, -1 - self._rng.getrandbits(62), shares) for draft in drafts]
        return self._evaluator.play(trials)

    def _updated(self, belief: Belief, reading: Reading) -> Belief:
        """What was believed and what was measured, each weighed by its precision."""
        seen = self._model.observe(belief.draft, reading)
        variance = 1 / (1 / belief.variance + seen.precision)
        odds = belief.odds + variance * seen.precision * (log_odds(seen.smoothed) - belief.odds)
        ratios = {
            card: np.array([reading.cards.get(key, {}).get(card, 1.0) for key in self._model.card_keys])
            for card in belief.draft.deck.designs
        }
        return Belief(belief.draft, odds, variance, ratios)

    def _is_surely_met(self, belief: Belief) -> bool:
        return belief.misses(self._judge) < 0.1 and bool(np.median(belief.variance) < _SURE**2)


def _shares_of_what_is_left(budget: int) -> list[float]:
    rounds = max(round(_ROUNDS * (budget / BUDGETS["greedy"]) ** 0.4), 4)
    sizes = np.geomspace(1, _GROWTH, rounds)
    return [float(size / sizes[index:].sum()) for index, size in enumerate(sizes)]


def _faults(deck: Deck) -> set[str]:
    """A change may not bring a kind of finding that the deck doesn't have yet."""
    return {finding.code for finding in check_deck(deck, quick=True).findings}
