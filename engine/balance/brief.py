"""What the balancer is asked for, and what it may touch."""

from dataclasses import dataclass

from engine.rules.cards import Card, crossings
from engine.simulate.targets import TARGETS, Target, Topic, topics_of


@dataclass(frozen=True)
class Busiest:
    """The most that one card may show."""

    pipes: int = 5
    crossings: int = 1
    patches: int = 4

    def allows(self, card: Card) -> bool:
        return len(card.pipes) <= self.pipes and crossings(card) <= self.crossings and len(card.patches) <= self.patches


@dataclass(frozen=True, kw_only=True)
class Brief:
    # The other bots are too slow to be a default.
    targets: tuple[tuple[Topic, Target], ...] = tuple((topic, TARGETS[topic]) for topic in topics_of("greedy"))
    locked: frozenset[str] = frozenset()  # ids
    most_changes: int | None = None  # cards changed, added or removed; None is half of the deck
    size: int | None = None
    busiest: Busiest | None = None  # None leaves the user's busy cards alone, and draws new ones within the default
