"""A series of games, described so that game k depends only on the seed and k."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules.cards import Goal
from engine.rules.deck import Deck
from engine.rules.errors import SetupError
from engine.rules.house_rules import Variant

BUILT_IN_BOTS = ("random", "greedy", "search")
DEFAULT_EFFORT = 100


class Engine(StrEnum):
    FAST = "fast"
    REFERENCE = "reference"


@dataclass(frozen=True)
class Lineup:
    """Who sits where."""

    bots: tuple[str, ...]  # by seat: a built-in bot or "module:Class"
    goals: tuple[Goal, ...] | None = None  # opening goals by seat; None leaves them to the variant or the bots


@dataclass(frozen=True)
class Match:
    """Each deal is played once by each lineup: game k is deal k // len(lineups) with lineup k % len(lineups)."""

    deck: Deck
    variant: Variant
    lineups: tuple[Lineup, ...]
    seed: int = 0
    effort: int = DEFAULT_EFFORT  # of the search bot: the lines of play that it tries for one choice
    engine: Engine = Engine.FAST

    def __post_init__(self) -> None:
        self.deck.require_playable(self.variant, self.players)
        for goals in (lineup.goals for lineup in self.lineups if lineup.goals is not None):
            if not self.variant.chooses_goals:
                raise SetupError(f"{self.variant} has fixed goals. Only open and teams take opening goals.")
            if not len(set(goals)) == len(goals) == self.players:
                raise SetupError(f"give each of the {self.players} seats a different goal.")

    @property
    def players(self) -> int:
        return len(self.lineups[0].bots)

    def deal_of(self, game: int) -> int:
        return game // len(self.lineups)

    def lineup_of(self, game: int) -> Lineup:
        return self.lineups[game % len(self.lineups)]
