"""What the balancer is asked for, and what it may touch."""

from dataclasses import dataclass

from engine.rules.cards import Card, Layer, crossings
from engine.simulate.targets import TARGETS, Target, Topic, topics_of


@dataclass(frozen=True)
class Busiest:
    """The most that one card may show."""

    pipes: int = 5
    crossings: int = 1
    patches: int = 4

    def allows(self, card: Card) -> bool:
        """Whether the card is within all three limits."""
        return not self.exceeded_by(card)

    def exceeded_by(self, card: Card) -> set[Layer]:
        """The layers in which the card is too busy."""
        pipes = {Layer.PIPES} if len(card.pipes) > self.pipes or crossings(card) > self.crossings else set()
        return pipes | ({Layer.FLOORS} if len(card.patches) > self.patches else set())


@dataclass(frozen=True, kw_only=True)
class Brief:
    """The targets and limits of one search."""

    # The other bots are too slow to be a default.
    targets: tuple[tuple[Topic, Target], ...] = tuple((topic, TARGETS[topic]) for topic in topics_of("greedy"))
    locked: frozenset[str] = frozenset()  # ids
    layers: tuple[Layer, ...] = tuple(Layer)  # those that may be redrawn
    most_changes: int | None = None  # cards changed, added or removed; None is half of the deck
    size: int | None = None
    busiest: Busiest | None = None  # None leaves the user's busy cards alone, and draws new ones within the default
