"""All the games that a report on a deck rests on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from engine.logs import Logs
from engine.match import BUILT_IN_BOTS, DEFAULT_EFFORT, Match, goals_rotated, lineups
from engine.rules.deck import Deck
from engine.rules.house_rules import SETTINGS, STANDARD_RULES, Variant
from engine.simulate.card_tally import CardTally, DealTally
from engine.simulate.fairness import fairness_match, whole_deals
from engine.simulate.pool import Pool
from engine.simulate.runs import Interrupted, MatchResult, run_match
from engine.simulate.tally import Sums
from engine.simulate.targets import FLOORS, OPEN_TWO, PIPES

LONGEST_GAME = 160  # cards; a report on a larger deck shuffles all of it and plays with this many

_USUAL_CARDS = 48
_SLOW_TO_SHUFFLE = 1_600  # cards
_FEWEST_GAMES = 96
_VERY_LONG_GAME = 1_500  # cards
_GREEDY_GAMES_FOR_ONE_SEARCHED = 32


class Scope(StrEnum):
    QUICK = "quick"
    FULL = "full"


_DOINGS = ("Greedy bots are playing", "Search bots are playing", "Each bot plays each")
_USUAL_GAMES = {Scope.QUICK: 4_800, Scope.FULL: 20_000}


@dataclass(frozen=True)
class Study:
    deck: Deck
    scope: Scope | None  # None for a single match of the user's own choosing
    tables: tuple[MatchResult, ...]  # one for each variant and number of players
    searched: tuple[MatchResult, ...] = ()  # `search` in every seat
    duels: tuple[MatchResult, ...] = ()  # each bot against each
    unplayed: int = 0  # games, if it was stopped

    @property
    def runs(self) -> tuple[MatchResult, ...]:
        return (*self.tables, *self.searched, *self.duels)

    @property
    def games(self) -> int:
        return sum(run.tally.games for run in self.runs)

    @property
    def seed(self) -> int:
        return self.tables[0].tally.match.seed


class StudyInterrupted(KeyboardInterrupt):
    """Ctrl-C in a study. `study` holds the games finished by then, of which there is at least one."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study = study


def usual_games(deck: Deck, scope: Scope) -> int:
    """For each table of a study."""
    return scaled_games(_shortened(deck), _USUAL_GAMES[scope])


def scaled_games(deck: Deck, games: int) -> int:
    """How many games of this deck take about as long as `games` with 48 cards, judged never by the clock.

    Some take longer, since a handful of games says nothing: only a very long game is played just a few times.
    """
    length = deck.cards_in_game / _USUAL_CARDS
    work = max(length, length**2) * max(1, deck.rules.hand / STANDARD_RULES.hand, len(deck) / _SLOW_TO_SHUFFLE)
    fewest = min(games / 50, _FEWEST_GAMES) * min(1, (_VERY_LONG_GAME / deck.cards_in_game) ** 2)
    return round(max(2, fewest, games / max(work, 0.5)))


def study_deck(
    deck: Deck, scope: Scope, pool: Pool, *, games: int | None = None, seed: int = 0, effort: int = DEFAULT_EFFORT
) -> Study:
    """`greedy` plays `games` games at each table that can be dealt. A full study adds `search`, with fewer."""
    deck.require_playable(*PIPES)
    games, played = games or usual_games(deck, scope), _shortened(deck)
    few = max(1, games // _GREEDY_GAMES_FOR_ONE_SEARCHED)
    plan = [[(_table(played, *setting, seed), games) for setting in SETTINGS if played.can_deal(setting[1])]]
    if scope is Scope.FULL:
        searched = (fairness_match(played, setting, "search", seed, effort) for setting in (PIPES, FLOORS, OPEN_TWO))
        pairs = (lineups(pair, rotate_bots=True) for pair in combinations(BUILT_IN_BOTS, 2))
        plan.append([(match, few) for match in searched])
        plan.append([(Match(played, Variant.PIPES, pair, seed, effort), few) for pair in pairs])
    return _play(deck, scope, [[(match, whole_deals(match, n)) for match, n in stage] for stage in plan], pool)


def _shortened(deck: Deck) -> Deck:
    most = max(LONGEST_GAME, max(Variant.OPEN.player_counts) * deck.rules.deal)
    return deck if deck.cards_in_game <= most else Deck(deck.cards, replace(deck.rules, cards_used=most), deck.name)


def _table(deck: Deck, variant: Variant, players: int, seed: int) -> Match:
    return Match(deck, variant, goals_rotated("greedy", variant, players), seed)


def _play(deck: Deck, scope: Scope, plan: Sequence[Sequence[tuple[Match, int]]], pool: Pool) -> Study:
    """The plan has a stage for each of a study's kinds of run: matches, with their numbers of games."""
    done: list[list[MatchResult]] = [[] for _ in _DOINGS]

    def so_far() -> Study:
        tables, searched, duels = (tuple(run for run in runs if run.tally.games) for runs in done)
        study = Study(deck, scope, tables, searched, duels)
        return replace(study, unplayed=sum(games for stage in plan for _, games in stage) - study.games)

    try:
        for stage, doing, runs in zip(plan, _DOINGS, done, strict=False):
            pool.watcher.expect(sum(games for _, games in stage), doing)
            for match, games in stage:
                try:
                    runs.append(run_match(match, games, pool, extras=_extras(match)))
                except Interrupted as stop:
                    runs.append(stop.run)
                    raise
    except KeyboardInterrupt:
        if so_far().games:
            raise StudyInterrupted(so_far()) from None
        raise
    return so_far()


def _extras(match: Match) -> list[Callable[[Logs], Sums]]:
    """Cards are judged in the two basic games. Tables share their deals, so one of them shows the shuffle."""
    if len(match.lineups) > 1:
        return []
    return [CardTally.of, DealTally.of] if match.variant is Variant.PIPES else [CardTally.of]
