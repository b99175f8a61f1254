"""The balancer. It races the model's plans against the best deck so far, and then undoes what wasn't needed."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.balance.brief import Brief, Busiest
from engine.balance.drafts import Draft, first_draft, free_slots
from engine.balance.judging import Judge
from engine.balance.model import Belief, Model, shipped_priors
from engine.balance.planning import Planner
from engine.balance.redrawing import Redrawer
from engine.balance.trials import COSTS, Evaluator, Reading, Seating, Trial
from engine.check.check import analyse
from engine.rules.cards import Layer
from engine.rules.deck import Deck
from engine.rules.house_rules import Variant
from engine.simulate.targets import CRITERIA, Targets

BUDGETS = {"greedy": 1_200_000, "expert": 240_000}  # for 48 cards, by the bot in whose games it is counted
JUDGING_GAMES = 20_000  # of each kind between greedy bots, for 48 cards

# Shares of the budget.
_FIRST_LOOK = 0.008
_CLOSE_LOOK = 0.05  # at most, to see whether a deck really meets its targets
_FIRST_ROUND = 0.01  # more of a small budget
_LARGEST_ROUND = 0.12
_FOR_UNDOING = 0.12  # kept back
_LOOSE = 0.5  # over this much, the leeway shrinks away

_MOST_ROUNDS = 40
_GROWTH = 1.6  # of the games in a round, after one that found nothing: finer points are left to decide
_PATIENCE = 7  # rounds in a row that find nothing better
_TRIES_TO_UNDO = 2  # likewise
_PLAN_LENGTHS = (1, 1, 2, 4)  # steps, in a deck of 48 cards
_POLISHES = 2  # of each longer plan
_PROBES = 16  # in a round
_ONE_SIDED = 3.5  # log-odds: 97%. There a few changes show nothing, so probes make many
_LEEWAY = 3  # for a rate at first, in the model's error on one edit
_RISK = 0.15  # the targets count as met once the final games are expected to show fewer misses than this


def scaled_to(deck: Deck, games_for_48_cards: int) -> int:
    """As many games as take about the same time. A longer game has more turns, each on a larger table."""
    return max(int(games_for_48_cards * min(48 / deck.cards_in_game, 1) ** 2), 1)


def judging_games(greedy_games: int) -> dict[str, int]:
    """By bot. The slower ones play fewer."""
    return {"greedy": greedy_games, "expert": -(-greedy_games // 5), "search": max(greedy_games // 10, 1)}


class Balancer:
    """`best` is always a deck within the brief's limits, so the search can be stopped at any time."""

    def __init__(self, deck: Deck, brief: Brief, seed: int, evaluator: Evaluator) -> None:
        self._rng, self._evaluator, self._brief = random.Random(f"balance {seed}"), evaluator, brief
        redrawer = Redrawer(brief.busiest or Busiest(), self._rng, brief.layers)
        self.best = first_draft(deck, brief, redrawer)
        self._planner = Planner(self.best, brief, redrawer, self._rng)
        self.best.deck.require_playable(Variant.PIPES, 2)
        self._seatings = [
            seating
            for seating in evaluator.seatings(self.best.deck)
            if Layer.PIPES in brief.layers or seating[1][0] is not Variant.PIPES  # which no floor can change
        ]
        self._faults = _faults(self.best.deck)

    def search(self, budget: int | None = None) -> None:
        """Improve `best` until it meets the targets, nothing better turns up, or about `budget` games are played."""
        usual = BUDGETS[self._evaluator.unit]
        self._budget = scaled_to(self.best.deck, usual) if budget is None else budget
        can_change = free_slots(self.best, self._brief) and self._brief.most_changes != 0
        if not (self._budget and self._seatings and can_change):
            return
        self._evaluator.pool.watcher.expect(self._budget, "Searching")
        if belief := self._first_look():
            self._undo_needless(self._improve(belief, self._budget * _FIRST_ROUND * (usual / self._budget) ** 0.3))

    def _first_look(self) -> Belief | None:
        """None if there is nothing to mend."""
        each = self._budget * _FIRST_LOOK / len(self._seatings)
        games = {seating: max(round(each / self._evaluator.cost(seating)), 1) for seating in self._seatings}
        (reading,) = self._play([self.best], [games])
        targets = dict(self._brief.targets)
        of_cards = _card_seatings(targets, self._seatings)
        rates = [figure for figure in reading.figures if not figure.card]
        self._model = Model(rates, list(of_cards), len(self.best.deck), shipped_priors())
        final_games = judging_games(scaled_to(self.best.deck, JUDGING_GAMES))
        self._judge = Judge(self._model, rates, targets, {**reading.seatings, **of_cards}, final_games)
        belief = self._model.updated(self._model.unknown(self.best), reading)
        # A deck is changed only for a miss that is sure, or that stays after a close look.
        for misses_only in (False,) * 4 + (True,) * 3:
            if not self._judge.surely_misses(belief):
                (belief,) = self._measured([belief], self._budget * _CLOSE_LOOK / 2, misses_only=misses_only)
        return belief if (self._judge.inside(belief) < 0).any() else None

    def _improve(self, belief: Belief, games: float) -> Belief:
        failures, tightening, limit = 0, 1.0, self._budget * (1 - _FOR_UNDOING)
        for _ in range(_MOST_ROUNDS):
            left = limit - self._evaluator.spent
            if left < games / 4 or failures == _PATIENCE or self._is_met(belief):
                break
            loose = tightening * max(1 - self._evaluator.spent / (self._budget * _LOOSE), 0)
            self._judge.aim(_LEEWAY * loose * np.sqrt(self._model.residual_variance.mean(axis=1)))
            belief = self._round(belief, min(games, left), probing=failures > 0)
            if belief.draft is self.best:
                failures, tightening = failures + 1, tightening / 2
                games = max(games, min(games * _GROWTH, self._budget * _LARGEST_ROUND))
                continue
            self.best, failures = belief.draft, 0
            if (self._judge.inside(belief) > 0).all():
                belief = self._confirmed(belief)
        self._judge.aim(np.zeros(len(belief.odds)))
        return belief

    def _round(self, belief: Belief, games: float, *, probing: bool) -> Belief:
        """The best of the deck in hand and a few plans.

        Where the model has failed, some games go to teaching it, and some to what the deck in hand really lacks.
        """
        if probing:
            (belief,) = self._measured([belief], games * 0.25)
            if self._is_met(belief):
                return belief
            self._probe(belief, games * 0.25)
        self._model.fit(belief.draft)
        plans = self._plans(belief, (length * max(len(belief.draft.deck) // 48, 1) for length in _PLAN_LENGTHS))
        belief, *rivals = self._measured([belief, *plans], games * 0.3)
        if not rivals:
            return belief
        rival = min(rivals, key=self._judge.loss)
        noise = np.hypot(self._judge.standard_error(belief), self._judge.standard_error(rival))
        if abs(self._judge.loss(rival) - self._judge.loss(belief)) < 2.5 * noise:
            belief, rival = self._measured([belief, rival], games * (0.4 if probing else 0.7))
        return min(belief, rival, key=self._judge.loss)

    def _probe(self, belief: Belief, games: float) -> None:
        is_lopsided = (self._judge.inside(belief) < -_ONE_SIDED).any()
        probes = [self._planner.probe(belief.draft, 4 if is_lopsided else 1) for _ in range(_PROBES)]
        unknown = replace(belief, variance=belief.variance + 100)
        (each,) = self._judge.games_for([unknown], self._as_greedy(games / _PROBES))
        for probe, reading in zip(probes, self._play(probes, [each] * _PROBES), strict=True):
            self._model.observe(probe, reading)

    def _plans(self, belief: Belief, lengths: Iterable[int], *, undoing: bool = False) -> Iterator[Belief]:
        """Each from its own choice of edits, so that they don't all stand or fall by one card."""
        tried = {belief.draft.slots}
        for length in lengths:
            edits = self._planner.edits(belief.draft, changed_only=undoing) + self._planner.undoings(belief.draft)
            path = self._planner.path(belief, edits, self._model, self._judge, undoing=undoing)
            for found in [*islice(path, length)][-1:]:
                plan = self._polished(belief, found) if length > 1 else found
                if plan.draft.slots not in tried and _faults(plan.draft.deck) <= self._faults:
                    tried.add(plan.draft.slots)
                    yield plan

    def _polished(self, belief: Belief, plan: Belief) -> Belief:
        """With better cards in the slots that it changes anyway, so that fewer are needed. That costs no games."""
        for _ in range(_POLISHES):
            edits = self._planner.edits(plan.draft, changed_only=True) + self._planner.undoings(plan.draft)
            *_, last = plan, *self._planner.path(plan, edits, self._model, self._judge)
            plan = self._model.predicted(belief, last.draft)
        return plan

    def _undo_needless(self, belief: Belief) -> None:
        """Give back the user's cards, one step at a time, for as long as the deck is as good without the change."""
        failures = 0
        while failures < _TRIES_TO_UNDO and (left := self._budget - self._evaluator.spent) > 0:
            self._model.fit(belief.draft)
            games = min(left, self._budget * _CLOSE_LOOK)
            plans = list(self._plans(belief, (1, 1, 1), undoing=True))
            # Each heat has more games for fewer plans, and less patience with them.
            for share, most, slack in ((0.25, 3, 0.9), (0.25, 1, 0.5), (0.5, 1, 0.25)):
                plans = sorted(filter(self._as_good_as(belief, slack), plans), key=self._judge.loss)[:most]
                plans = self._measured(plans, games * share)
            if plans := list(filter(self._as_good_as(belief, 0), plans)):
                belief, failures = plans[0], 0
                self.best = belief.draft
            else:
                failures += 1

    def _as_good_as(self, belief: Belief, slack: float) -> Callable[[Belief], bool]:
        """A test: no met target is put at risk, and no missed one gets worse by more than the changes were worth."""
        risks = self._judge.risks(belief)
        met = risks < 0.5
        most_risk = max(risks[met].sum(), _RISK) + slack

        def is_as_good(plan: Belief) -> bool:
            is_worse = not met.all() and self._judge.loss(plan) > self._judge.loss(belief) + 2 * slack
            return not is_worse and bool(self._judge.risks(plan)[met].sum() <= most_risk)

        return is_as_good

    def _is_met(self, belief: Belief) -> bool:
        return bool(self._judge.risks(belief).sum() < _RISK)

    def _confirmed(self, belief: Belief) -> Belief:
        """A winner was partly lucky, so what was known of it counts for half, and fresh games make up the rest."""
        belief = replace(belief, variance=belief.variance * 2, card_games=belief.card_games / 2)
        for _ in range(3):
            if (self._judge.inside(belief) > 0).all():
                left = self._budget - self._evaluator.spent
                (belief,) = self._measured([belief], min(self._budget * _CLOSE_LOOK / 3, left))
        return belief

    def _measured(self, beliefs: Sequence[Belief], most_games: float, *, misses_only: bool = False) -> list[Belief]:
        if not beliefs:
            return []
        games = self._judge.games_for(beliefs, self._as_greedy(most_games), misses_only=misses_only)
        readings = self._play([belief.draft for belief in beliefs], games)
        return [self._model.updated(belief, reading) for belief, reading in zip(beliefs, readings, strict=True)]

    def _as_greedy(self, games: float) -> float:
        return games * COSTS[self._evaluator.unit]

    def _play(self, drafts: Sequence[Draft], games: Sequence[Mapping[Seating, int]]) -> list[Reading]:
        """All on the same deals. Seeds below 0 are the search's own, so the one that judges its result is fresh."""
        seed = -1 - self._rng.getrandbits(62)
        return self._evaluator.play([Trial(draft.deck, seed, each) for draft, each in zip(drafts, games, strict=True)])


def _card_seatings(targets: Targets, seatings: Sequence[Seating]) -> dict[str, Seating]:
    """By the key of each least-collected figure, which a reading lacks for as long as nothing is collected."""
    return {
        f"{topic}.{setting[0]}": (bot, setting)
        for topic in targets
        for bot, setting in seatings
        if (of := CRITERIA[topic]).measure == "least_collected" and bot == of.bot and setting in of.settings
    }


def _faults(deck: Deck) -> set[str]:
    """A change may not bring a kind of finding that the deck doesn't have yet."""
    return {finding.code for finding in analyse(deck, quick=True).findings}
