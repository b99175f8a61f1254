"""The bot that looks ahead. Its thinking is too slow for plain Python, so it asks the kernel."""

import random
from collections.abc import Sequence

from engine.bots.bot import Bot
from engine.kernel.position import Position
from engine.match import DEFAULT_EFFORT
from engine.rules.actions import Play
from engine.rules.cards import Card, Goal
from engine.rules.view import View


class SearchBot(Bot):
    """`effort` is the number of lines of play that it tries for one choice."""

    def __init__(self, rng: random.Random | None = None, effort: int = DEFAULT_EFFORT) -> None:
        super().__init__(rng)
        self.effort = effort

    def choose_goal(self, view: View) -> Goal:
        return self._position(view).goal("search")

    def discard(self, view: View) -> Sequence[Card]:
        merits = self._position(view).merits("search")
        worst_first = sorted(range(len(view.hand)), key=merits.__getitem__)
        return [view.hand[position] for position in worst_first[: view.deck.rules.discards]]

    def play(self, view: View) -> Play:
        return self._position(view).move("search")

    def after_sweep(self, view: View) -> Goal | None:
        goal = self.choose_goal(view)
        return None if goal is view.goals[view.seat] else goal

    def _position(self, view: View) -> Position:
        return Position(view, self.effort, self.rng.getrandbits(63))
