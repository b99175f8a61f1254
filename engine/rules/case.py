"""A case is a table, one play and what must follow: a rule's test, a figure, a witness or a puzzle."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine.rules.actions import Play
from engine.rules.cards import Card, Goal
from engine.rules.errors import IllegalAction
from engine.rules.house_rules import STANDARD_RULES, HouseRules, Seat
from engine.rules.sets import Turn, take_turn
from engine.rules.table import Laid, Table
from engine.rules.view import View


@dataclass(frozen=True)
class Ruling:
    """What follows from a play. In an expectation, None stands for "anything"."""

    legal: bool
    reason: str | None = None  # "overlap" or "mismatch"
    took: tuple[tuple[str, ...], ...] | None = None  # ids by seat, in any order
    only_best: bool | None = None  # every other play from the case's hand takes fewer cards for its seat

    def __post_init__(self) -> None:
        if self.took is not None:
            object.__setattr__(self, "took", tuple(tuple(sorted(ids)) for ids in self.took))

    def allows(self, actual: Ruling) -> bool:
        """Whether what happened meets this expectation."""
        return all(expected in (None, vars(actual)[key]) for key, expected in vars(self).items())


@dataclass(frozen=True, kw_only=True)
class Case:
    """A table, one play, and the ruling that is expected."""

    name: str
    goals: tuple[Goal, ...]  # by seat
    table: Table
    seat: Seat
    play: Laid
    expect: Ruling = Ruling(legal=True)
    rule_ids: tuple[str, ...] = ()
    rules: HouseRules = STANDARD_RULES
    hand: tuple[Card, ...] = ()  # of a puzzle

    @staticmethod
    def of(view: View, play: Play, name: str = "") -> Case:
        """A play, legal or not, by the seat that has this view."""
        goals, laid = tuple(filter(None, view.goals)), Laid(play.card, play.placement)
        return Case(name=name, goals=goals, table=view.table, seat=view.seat, play=laid, rules=view.deck.rules)

    def turn(self) -> Turn:
        """Raises `IllegalAction` if the play is illegal."""
        return take_turn(self.table, self.play.card, self.play.placement, self.goals, self.seat, self.rules)

    def judge(self) -> Ruling:
        """What the engine rules, whatever is expected."""
        try:
            turn = self.turn()
        except IllegalAction as error:
            return Ruling(legal=False, reason=error.reason)
        took = tuple(tuple(laid.card.id for laid in cards) for cards in turn.took)
        return Ruling(legal=True, took=took, only_best=self._is_only_best(turn) if self.hand else None)

    def _is_only_best(self, turn: Turn) -> bool:
        others = (
            take_turn(self.table, card, placement, self.goals, self.seat, self.rules)
            for card in dict.fromkeys(self.hand)
            for placement in self.table.places_for(card)
            if Laid(card, placement) != self.play
        )
        most = len(turn.took[self.seat])
        return self.play.card in self.hand and all(len(other.took[self.seat]) < most for other in others)

    def passes(self) -> bool:
        """Whether the engine rules as expected."""
        return self.expect.allows(self.judge())

    def as_judged(self) -> Case:
        """This case, expecting exactly what the engine rules."""
        return replace(self, expect=self.judge())
