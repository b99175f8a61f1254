"""Drafts that are worth playing: random ones to learn from, and those that the model expects to be better."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.balance.brief import Brief
from engine.balance.drafts import Draft, Slot, filled_with, free_slots
from engine.balance.judging import CHANGE, Judge
from engine.balance.model import Model, Vector, traits_of
from engine.balance.redrawing import Redrawer
from engine.rules.cards import Card

_SLOTS_A_ROUND = 24
_EDITS_A_SLOT = 40
_STEPS_TRIED = 200
_ONE_SIDED = 3.5  # log-odds: 97%
_RISK = 0.05  # an edit must promise at least this much
_INFLATION = 2  # the model's effects are in doubt too, beside what it can't explain


@dataclass(frozen=True)
class Belief:
    """A draft, and what its figures are thought to be."""

    draft: Draft
    odds: Vector  # the log-odds of each rate
    variance: Vector
    ratios: Mapping[Card, Vector]  # each card against the mean, for each of the model's card keys

    def loss(self, judge: Judge) -> float:
        return self.misses(judge) + CHANGE * self.draft.changes

    def misses(self, judge: Judge) -> float:
        """As expected with the doubt, so that a draft which may only have been lucky doesn't oust a proven one."""
        either_way = self.odds + np.outer([-1, 1], np.sqrt(self.variance))
        return float(judge.rates(either_way).mean()) + judge.cards(self.ratios.values())


@dataclass(frozen=True)
class Edit:
    index: int
    slot: Slot


class Planner:
    def __init__(self, first: Draft, brief: Brief, redrawer: Redrawer, rng: random.Random) -> None:
        self._brief, self._redrawer, self._rng = brief, redrawer, rng
        usual = first.changes + len(first.deck) // 2
        self._most_changes = usual if brief.most_changes is None else brief.most_changes

    def edits(self, draft: Draft) -> list[Edit]:
        """A fresh choice of changes to single slots, with each return to the user's own card."""
        free, edits = free_slots(draft, self._brief), []
        for index in self._rng.sample(free, min(len(free), _SLOTS_A_ROUND)):
            slot, before = draft.slots[index], draft.before[index]
            same_ports = not draft.spares_holes(index, ())
            cards = (self._redrawer.redraw(slot[0], same_ports=same_ports) for _ in range(_EDITS_A_SLOT))
            edits += [Edit(index, filled_with(card, len(slot))) for card in dict.fromkeys(cards)]
            if before and before != slot and (not self._brief.busiest or self._brief.busiest.allows(before[0])):
                edits.append(Edit(index, before))
        return edits

    def probe(self, belief: Belief, edits: Sequence[Edit]) -> Draft:
        """A draft with a few random changes. It is never a result, so it may break the limits.

        Where one side wins every game, a few changes show nothing, and it makes many.
        """
        draft = belief.draft
        most = len(draft.slots) * 2 if np.abs(belief.odds).max(initial=0) > _ONE_SIDED else len(draft.slots) // 4
        for edit in self._rng.choices(edits, k=self._rng.randint(2, max(most, 2))):
            draft = draft.with_slot(edit.index, edit.slot)
        return draft

    def path(self, belief: Belief, edits: Sequence[Edit], model: Model, judge: Judge) -> Iterator[Belief]:
        """Step after step, each the best by the model, for as long as they are expected to help.

        A step is one edit or two, since an edit that mends one figure often needs another to offset it.
        """
        start = belief.draft
        edits = [edit for edit in edits if _allows(start, edit)]
        ratios = [{card: model.against_the_mean(card) for card in edit.slot} for edit in edits]
        now = [judge.cards([belief.ratios[card] for card in slot]) for slot in start.slots]
        # Each array has a last entry for making no edit.
        indices = np.array([*(edit.index for edit in edits), -1])
        shifts = np.array([*(traits_of(e.slot) - traits_of(start.slots[e.index]) for e in edits), traits_of(())])
        shifts = (shifts @ model.effects).astype(np.float32)
        costs = np.array([*(start.cost(e.index, e.slot) - start.cost(e.index, start.slots[e.index]) for e in edits), 0])
        prices = CHANGE * costs
        prices[:-1] += [_RISK + judge.cards(new.values()) - now[e.index] for e, new in zip(edits, ratios, strict=True)]
        while True:
            losses = judge.rates(belief.odds.astype(np.float32) + shifts[:, None] + shifts) + prices[:, None] + prices
            unchanged = losses[-1, -1]
            losses[indices[:, None] >= indices] = np.inf
            losses[costs[:, None] + costs > self._most_changes - belief.draft.changes] = np.inf
            for pair in np.argsort(losses, axis=None, kind="stable")[:_STEPS_TRIED]:
                numbers = [number for number in divmod(int(pair), len(indices)) if number < len(edits)]
                if losses.flat[pair] < unchanged and (draft := _edited(belief.draft, [edits[n] for n in numbers])):
                    break
            else:
                return
            known = {**belief.ratios, **ratios[numbers[0]], **ratios[numbers[-1]]}
            odds = belief.odds + shifts[numbers].sum(axis=0)
            variance = belief.variance + len(numbers) * _INFLATION * model.residual_variance
            yield (belief := Belief(draft, odds, variance, {card: known[card] for card in draft.deck.designs}))
            prices[np.isin(indices, indices[numbers])] = np.inf


def _allows(draft: Draft, edit: Edit) -> bool:
    return draft.spares_holes(edit.index, edit.slot) and draft.is_fresh(edit.index, edit.slot)


def _edited(draft: Draft, edits: Sequence[Edit]) -> Draft | None:
    """None if that would lose a hole or repeat a design."""
    for edit in edits:
        if not _allows(draft, edit):
            return None
        draft = draft.with_slot(edit.index, edit.slot)
    return draft
