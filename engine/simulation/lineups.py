"""Ways to seat bots and goals so that no seat's edge is put down to either."""

from collections.abc import Sequence
from itertools import permutations, product

from engine.rules.cards import Goal
from engine.rules.house_rules import Variant
from engine.simulation.match import Lineup


def even_share(variant: Variant, players: int) -> float:
    """The share of the wins that each seat has in a fair game."""
    return len(variant.side(0)) / players


def goals_rotated(bot: str, variant: Variant, players: int) -> tuple[Lineup, ...]:
    """One bot in all seats, with the opening goals in every order where the variant lets players choose."""
    return lineups((bot,) * players, rotate_goals=variant.chooses_goals)


def lineups(
    bots: Sequence[str], goals: Sequence[Goal] | None = None, *, rotate_bots: bool = False, rotate_goals: bool = False
) -> tuple[Lineup, ...]:
    """Each seating of the bots with each order of the goals. Without `goals`, all four are rotated."""
    shifts = range(len(bots) if rotate_bots else 1)
    seatings = dict.fromkeys((*bots[shift:], *bots[:shift]) for shift in shifts)
    orders: list[tuple[Goal, ...] | None] = [tuple(goals) if goals else None]
    if rotate_goals:
        orders = list(permutations(goals) if goals else permutations(Goal, len(bots)))
    return tuple(Lineup(seating, order) for order, seating in product(orders, seatings))
