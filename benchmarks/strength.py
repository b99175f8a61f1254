"""How well `expert` plays, on decks that it was not trained on, and what it loses by ignoring the rulebook's tips."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measuring import FRESH_SEED, STANDARD_DECK, STARTER_DECK, Row, share_row
from cardgen import load_deck
from engine import Card, Deck, Play, Variant, View
from engine.bots.compiled import ExpertBot
from engine.bots.greedy import gain
from engine.match import QUICK_EXPERT, Engine, Match, lineups
from engine.rules.sets import groups
from engine.simulate.estimates import Estimate
from engine.simulate.pool import Pool
from engine.simulate.runs import run_match
from tools.random_decks import random_deck

_GAMES = 1_000
_GAMES_FOR_A_TIP = 400
_LEAST_WINS = {Variant.PIPES: 0.7, Variant.FLOORS: 0.7, Variant.OPEN: 0.6}


def rows(folder: Path) -> Iterator[Row]:
    decks = {"standard": load_deck(STANDARD_DECK).deck, "starter": load_deck(STARTER_DECK).deck}
    unseen = {f"random {number}": random_deck(random.Random(f"unseen {number}")) for number in (1, 2, 3)}
    with Pool() as pool:
        for name, deck in (decks | unseen).items():
            for variant, least in _LEAST_WINS.items():
                wins = _wins(deck, variant, "expert", "search", _GAMES, pool)
                yield share_row(f"`expert` against `search`, {name} deck, `{variant}`", wins, (least, 1))
        for name, deck in decks.items():
            for variant in (Variant.PIPES, Variant.FLOORS):
                wins = _wins(deck, variant, QUICK_EXPERT, "search", _GAMES, pool)
                yield share_row(f"`{QUICK_EXPERT}` against `search`, {name} deck, `{variant}`", wins, (0.5, 1))
        for more, less in (("expert@30", QUICK_EXPERT), ("expert", "expert@30"), ("expert@300", "expert")):
            wins = _wins(decks["standard"], Variant.PIPES, more, less, _GAMES, pool)
            yield share_row(f"`{more}` against `{less}`, standard deck, `pipes`", wins, (0.5, 1))


def tip_rows(folder: Path) -> Iterator[Row]:
    deck = load_deck(STANDARD_DECK).deck
    with Pool() as pool:
        for bot in (Hasty, Spendthrift, Trusting):
            name = f"{__name__}:{bot.__name__}"
            wins = _wins(deck, Variant.PIPES, name, f"{__name__}:Heedful", _GAMES_FOR_A_TIP, pool, Engine.REFERENCE)
            yield share_row(f"Wins of a bot that {bot.__doc__}", wins, (0, 0.5))


def _wins(
    deck: Deck, variant: Variant, bot: str, rival: str, games: int, pool: Pool, engine: Engine = Engine.FAST
) -> Estimate:
    """Each deal is played twice, with the bots in each other's seats."""
    match = Match(deck, variant, lineups((bot, rival), rotate_bots=True), FRESH_SEED, engine=engine)
    return run_match(match, games, pool).tally.bot_share(bot)


class Heedful(ExpertBot):
    """Makes the best of the few plays that `expert` ranks. Each bot below prefers another kind among the same plays."""

    def play(self, view: View) -> Play:
        return max((play for play, _ in self.rank(view)), key=self.preference(view))

    def preference(self, view: View) -> Callable[[Play], int]:
        return lambda play: 0


class Hasty(Heedful):
    """takes cards as soon as it can"""

    def preference(self, view: View) -> Callable[[Play], int]:
        return lambda play: gain(view, play)


class Spendthrift(Heedful):
    """lays the caps of its own colour first"""

    def preference(self, view: View) -> Callable[[Play], int]:
        def has_cap(card: Card) -> bool:
            return any(pipe.is_cap and pipe.goal is view.goals[view.seat] for pipe in card.pipes)

        return lambda play: has_cap(play.card)


class Trusting(Heedful):
    """leaves alone the other player's pipes that have one or two leaks"""

    def preference(self, view: View) -> Callable[[Play], int]:
        rival = view.goals[1 - view.seat]
        assert rival
        nearly_closed = (group for group in groups(view.table, rival) if len(group.leaks) <= 2 and len(group.cards) > 1)
        leaks = {laid.faces(port) for group in nearly_closed for laid, port in group.leaks}
        return lambda play: leaks.isdisjoint(play.placement.squares)
