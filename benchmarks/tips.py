"""Whether the rulebook's tips hold: bots that lean each way, among the few plays that `expert` ranks highest."""

from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measuring import STANDARD_DECK, Row, share_row
from benchmarks.strength import wins_against
from cardgen import load_deck
from engine import Play, Port, Variant, View
from engine.bots.compiled import ExpertBot
from engine.bots.greedy import gain
from engine.match import Engine
from engine.rules.sets import groups
from engine.simulate.pool import Pool

_GAMES = 600

Leaning = Callable[[Play], int]


def rows(folder: Path) -> Iterator[Row]:
    deck = load_deck(STANDARD_DECK).deck
    with Pool() as pool:
        for pair in ((Unbiased, Hasty), (Meddler, Trusting), (Mason, Sprawler)):
            names = [f"{__name__}:{bot.__name__}" for bot in pair]
            wins = wins_against(deck, Variant.PIPES, names[0], names[1], _GAMES, pool, Engine.REFERENCE)
            yield share_row(f"A bot that {pair[0].__doc__}, against one that {pair[1].__doc__}", wins, (0.5, 1))


class Unbiased(ExpertBot):
    """takes cards when it sees fit"""

    sign = 1

    def play(self, view: View) -> Play:
        leaning = self.leaning(view)
        return max((play for play, _ in self.rank(view)), key=lambda play: self.sign * leaning(play))

    def leaning(self, view: View) -> Leaning:
        return lambda play: 0


class Hasty(Unbiased):
    """takes cards as soon as it can"""

    def leaning(self, view: View) -> Leaning:
        return lambda play: gain(view, play)


class Meddler(Unbiased):
    """plays at the last leak of the other's pipes"""

    def leaning(self, view: View) -> Leaning:
        rival = view.goals[1 - view.seat]
        assert rival
        nearly_closed = (group for group in groups(view.table, rival) if len(group.leaks) == 1 < len(group.cards))
        leaks = {laid.faces(port) for group in nearly_closed for laid, port in group.leaks}
        return lambda play: not leaks.isdisjoint(play.placement.squares)


class Trusting(Meddler):
    """leaves it alone"""

    sign = -1


class Mason(Unbiased):
    """finishes a column when it can"""

    def leaning(self, view: View) -> Leaning:
        def finishes_one(play: Play) -> bool:
            turn = view.preview(play)
            return any(turn.table.is_column(turn.laid.faces(port)) for port in Port)

        return finishes_one


class Sprawler(Mason):
    """avoids that"""

    sign = -1
