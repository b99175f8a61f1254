"""The variants (R15 to R18) and the house rules that a deck may set."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules.cards import Goal
from engine.rules.errors import SetupError

Seat = int


class Variant(StrEnum):
    PIPES = "pipes"
    FLOORS = "floors"
    OPEN = "open"
    TEAMS = "teams"

    @property
    def player_counts(self) -> tuple[int, ...]:
        return {Variant.OPEN: (2, 3, 4), Variant.TEAMS: (4,)}.get(self, (2,))

    @property
    def chooses_goals(self) -> bool:
        """R17, R18: players pick their goals. Elsewhere seat n opens with the nth of `goals`."""
        return self in (Variant.OPEN, Variant.TEAMS)

    @property
    def goals(self) -> tuple[Goal, ...]:
        """R15, R16, R17: the goals that can be held."""
        return tuple(goal for goal in Goal if self.chooses_goals or goal.layer.value == self.value)

    def side(self, seat: Seat) -> tuple[Seat, ...]:
        """R18, D11: the seats that pool their points with this one, itself included."""
        return (seat % 2, seat % 2 + 2) if self is Variant.TEAMS else (seat,)


# Each variant with each of its numbers of players.
SETTINGS = tuple((variant, players) for variant in Variant for players in variant.player_counts)


class SweepChoice(StrEnum):
    OPEN_VARIANTS = "open-variants"
    ALWAYS = "always"
    NEVER = "never"


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    deal: int = 9
    hand: int = 5
    columns_bound_floors: bool = True
    sweep_choice: SweepChoice = SweepChoice.OPEN_VARIANTS
    cards_used: int | None = None  # None is the whole deck

    def __post_init__(self) -> None:
        if not 1 <= self.hand <= self.deal:
            raise SetupError(f"hand is {self.hand} and deal is {self.deal}, but hand must be from 1 to deal.")
        if self.sweep_choice not in tuple(SweepChoice):
            raise SetupError(f'sweep_choice is "{self.sweep_choice}". Use one of {", ".join(SweepChoice)}.')
        object.__setattr__(self, "sweep_choice", SweepChoice(self.sweep_choice))

    @property
    def discards(self) -> int:
        """R1: how many cards each player puts back."""
        return self.deal - self.hand

    def sweep_brings_choice(self, variant: Variant) -> bool:
        """R19, as this house plays it."""
        if self.sweep_choice is SweepChoice.OPEN_VARIANTS:
            return variant.chooses_goals
        return self.sweep_choice is SweepChoice.ALWAYS


STANDARD_RULES = HouseRules()


def discards_return(players: int) -> bool:
    """R2, D3: only with four players are the discards shuffled back into the pile."""
    return players == 4
