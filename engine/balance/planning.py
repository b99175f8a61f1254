"""Drafts that are worth playing: random ones to learn from, and those that the model expects to be better."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.balance.brief import Brief
from engine.balance.drafts import Draft, Slot, filled_with, free_slots
from engine.balance.judging import CHANGE, Judge
from engine.balance.model import Belief, Model, traits_of
from engine.balance.redrawing import Redrawer, clutter, drawn
from engine.rules.cards import Layer

_SLOTS_A_ROUND = 24
_EDITS_A_SLOT = 32
_STEPS_TRIED = 200
_RISK = 0.05  # an edit must promise at least this much
_CLUTTER = 0.04  # the price of each point of it
_SECOND_LAYER = 0.04  # the price of redrawing both layers of the user's card, where one might do


@dataclass(frozen=True)
class SlotEdit:
    """New cards for one slot."""

    index: int
    slot: Slot


class Planner:
    """Offers edits, and puts them together."""

    def __init__(self, first: Draft, brief: Brief, redrawer: Redrawer, rng: random.Random) -> None:
        self._brief, self._redrawer, self._rng = brief, redrawer, rng
        usual = first.changes + len(first.deck) // 2
        self._most_changes = usual if brief.most_changes is None else brief.most_changes

    def edits(self, draft: Draft, *, changed_only: bool = False) -> list[SlotEdit]:
        """A fresh choice of changes to single slots: few enough for `path` to weigh every pair."""
        free, edits = free_slots(draft, self._brief), []
        free = [index for index in free if not changed_only or draft.slots[index] != draft.before[index]]
        for index in self._rng.sample(free, min(len(free), _SLOTS_A_ROUND)):
            slot, before = draft.slots[index], draft.before[index]
            same_ports = not draft.spares_holes(index, ())
            # A slot that is changed already costs nothing to change again, so it gets more of the choice.
            tries = _EDITS_A_SLOT if slot != before else _EDITS_A_SLOT // 3
            cards = (self._redrawer.redraw(slot[0], same_ports=same_ports) for _ in range(tries))
            edits += [SlotEdit(index, filled_with(card, len(slot))) for card in dict.fromkeys(cards)]
        return edits

    def undoings(self, draft: Draft) -> list[SlotEdit]:
        """Each return to the user's own card that the brief allows."""
        busiest = self._brief.busiest
        return [
            SlotEdit(index, before)
            for index in free_slots(draft, self._brief)
            if (before := draft.before[index]) not in ((), draft.slots[index])
            and (not busiest or busiest.allows(before[0]))
        ]

    def probe(self, draft: Draft, boldness: int = 1) -> Draft:
        """A draft to learn from. It is never a result, so it may break the limits.

        It gives the same pipes or floor to several slots, which shows their effect in far fewer games than one would.
        """
        free = free_slots(draft, self._brief)
        for _ in range(self._rng.randint(1, 2) * boldness):
            new, layer = self._redrawer.redraw(None), self._rng.choice(self._brief.layers)
            for index in self._rng.choices(free, k=self._rng.randint(1, max(len(draft.slots) // 5, 1))):
                old = draft.slots[index][0]
                card = drawn(new.pipes, old.floors) if layer is Layer.PIPES else drawn(old.pipes, new.floors)
                draft = draft.with_slot(index, filled_with(card, len(draft.slots[index])))
        return draft

    def path(
        self, belief: Belief, edits: Sequence[SlotEdit], model: Model, judge: Judge, *, undoing: bool = False
    ) -> Iterator[Belief]:
        """Step after step, each the best by the model, for as long as they are expected to help.

        A step is one edit or two, since an edit that mends one figure often needs another to offset it. With
        `undoing`, each step must leave fewer cards changed, and needn't help.
        """
        start = belief.draft
        edits = [edit for edit in edits if _allows(start, edit)]
        now = [judge.cards([belief.ratios[card] for card in slot]) for slot in start.slots]
        # Each array has a last entry for making no edit.
        indices = np.array([*(edit.index for edit in edits), -1])
        shifts = np.array([*(traits_of(e.slot) - traits_of(start.slots[e.index]) for e in edits), traits_of(())])
        shifts = (shifts @ model.effects).astype(np.float32)
        costs = np.array([*(start.cost(e.index, e.slot) - start.cost(e.index, start.slots[e.index]) for e in edits), 0])
        prices = CHANGE * costs
        prices[:-1] += [
            _price(start, edit) + judge.cards([*map(model.against_the_mean, edit.slot)]) - now[edit.index]
            for edit in edits
        ]
        firsts, seconds = np.nonzero(indices[:, None] > indices)
        draft, odds = start, belief.odds.astype(np.float32)
        while True:
            room = -1 if undoing else self._most_changes - draft.changes
            allowed = (costs[firsts] + costs[seconds] <= room) & np.isfinite(prices[firsts] + prices[seconds])
            firsts, seconds = firsts[allowed], seconds[allowed]
            losses = judge.rates(odds + shifts[firsts] + shifts[seconds]) + prices[firsts] + prices[seconds]
            to_beat = np.inf if undoing else judge.rates(odds.astype(float))
            for pair in np.argsort(losses, kind="stable")[:_STEPS_TRIED]:
                numbers = [number for number in (firsts[pair], seconds[pair]) if number < len(edits)]
                if losses[pair] < to_beat and (edited := _edited(draft, [edits[number] for number in numbers])):
                    break
            else:
                return
            draft, odds = edited, odds + shifts[numbers].sum(axis=0)
            yield model.predicted(belief, draft)
            prices[np.isin(indices, indices[numbers])] = np.inf


def _price(draft: Draft, edit: SlotEdit) -> float:
    """What counts against an edit, beside its figures and the number of changes."""
    new, before = edit.slot[0], draft.before[edit.index]
    if edit.slot == before:
        return 0.0
    both = bool(before) and new.pipes != before[0].pipes and new.floors != before[0].floors
    return _RISK + _CLUTTER * max(clutter(new) - clutter(draft.slots[edit.index][0]), 0) + _SECOND_LAYER * both


def _allows(draft: Draft, edit: SlotEdit) -> bool:
    return draft.spares_holes(edit.index, edit.slot) and draft.is_fresh(edit.index, edit.slot)


def _edited(draft: Draft, edits: Sequence[SlotEdit]) -> Draft | None:
    """None if that would lose a hole or repeat a design."""
    for edit in edits:
        if not _allows(draft, edit):
            return None
        draft = draft.with_slot(edit.index, edit.slot)
    return draft
