"""What a player can do, and the events that a game is made of."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules.cards import Card, Goal
from engine.rules.errors import SetupError
from engine.rules.grid import Placement
from engine.rules.house_rules import Seat


class Phase(StrEnum):
    """What the game waits for."""

    GOAL = "goal"  # ChooseGoal
    DISCARD = "discard"  # Discard
    PLAY = "play"  # Play
    SWEEP = "sweep"  # Keep or ChooseGoal
    OVER = "over"


@dataclass(frozen=True)
class ChooseGoal:
    goal: Goal


@dataclass(frozen=True)
class Discard:
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Play:
    card: Card
    placement: Placement

    def __post_init__(self) -> None:
        if not (isinstance(self.card, Card) and isinstance(self.placement, Placement)):
            raise SetupError("a play is a Card and a Placement, as in Play(view.hand[0], Placement((0, 0))).")


@dataclass(frozen=True)
class Keep:
    """After a sweep: everyone keeps their goal."""


Action = ChooseGoal | Discard | Play | Keep


@dataclass(frozen=True)
class Acted:
    seat: Seat
    action: Action
    took: tuple[tuple[Card, ...], ...] = ()  # by seat, after a Play


@dataclass(frozen=True)
class Reshuffled:
    pile: tuple[Card, ...]  # top first


Event = Acted | Reshuffled
