"""Closed sets, and who picks them up (R7 to R11)."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.rules.cards import Card, Goal, Layer, Piece, Port
from engine.rules.grid import Placement, Square
from engine.rules.house_rules import STANDARD_RULES, HouseRules, Seat
from engine.rules.table import Laid, Table


@dataclass(frozen=True)
class Group:
    """Joined pipes, or one region of floor. With no leak it is a closed set."""

    goal: Goal
    pieces: tuple[tuple[Laid, Piece], ...]
    leaks: tuple[tuple[Laid, Port], ...]  # ports that face an open empty square
    columns: tuple[Square, ...]  # the columns that close it

    @property
    def closed(self) -> bool:
        return not self.leaks

    @property
    def cards(self) -> tuple[Laid, ...]:
        """D8: the cards that bear part of the group, each once."""
        return tuple(dict.fromkeys(laid for laid, _ in self.pieces))


def group_of(table: Table, start: Laid, piece: Piece, rules: HouseRules = STANDARD_RULES) -> Group:
    """R7, R9: follow a piece from card to card, and note where it ends."""
    goal = piece.goal
    columns_close = goal.layer is Layer.PIPES or rules.columns_bound_floors  # R8, D7
    pieces, seen = [(start, piece)], {(start, piece)}
    leaks, columns = [], []
    for laid, part in pieces:  # grows while we walk it
        for port in part.ports:
            if met := table.meeting(laid.placement, port):
                neighbour, their_port = met
                beyond = neighbour.card.piece_at(goal.layer, their_port)
                if beyond.goal is goal and (neighbour, beyond) not in seen:  # the other colour is a boundary
                    seen.add((neighbour, beyond))
                    pieces.append((neighbour, beyond))
            elif columns_close and table.is_column(laid.faces(port)):
                columns.append(laid.faces(port))
            else:
                leaks.append((laid, port))
    return Group(goal, tuple(pieces), tuple(leaks), tuple(dict.fromkeys(columns)))


def groups(table: Table, goal: Goal, rules: HouseRules = STANDARD_RULES) -> list[Group]:
    """Every group of one goal on the table, open or closed."""
    goal = Goal(goal)  # its word will do
    found: list[Group] = []
    seen: set[tuple[Laid, Piece]] = set()
    for laid in table:
        for piece in laid.card.pieces:
            if piece.goal is goal and (laid, piece) not in seen:
                found.append(group_of(table, laid, piece, rules))
                seen.update(found[-1].pieces)
    return found


def closed_sets(table: Table, goal: Goal, rules: HouseRules = STANDARD_RULES) -> list[Group]:
    return [group for group in groups(table, goal, rules) if group.closed]


def clockwise_from(seat: Seat, players: int) -> list[Seat]:
    return [(seat + step) % players for step in range(players)]


@dataclass(frozen=True)
class Turn:
    """What follows from laying one card."""

    mover: Seat
    laid: Laid
    table: Table  # with the card laid, and nothing picked up yet
    sets: tuple[tuple[Group, ...], ...]  # by seat
    took: tuple[tuple[Laid, ...], ...]  # by seat
    after: Table

    @property
    def swept(self) -> bool:
        return not self.after


def take_turn(
    table: Table,
    card: Card,
    placement: Placement,
    goals: Sequence[Goal],
    mover: Seat,
    rules: HouseRules = STANDARD_RULES,
) -> Turn:
    """R10, R11, D9: lay a card, find every held goal's sets, and only then pick up, the mover first."""
    table = table.lay(card, placement)
    sets = tuple(tuple(closed_sets(table, goal, rules)) for goal in goals)
    taker: dict[Laid, Seat] = {}
    for seat in clockwise_from(mover, len(goals)):
        for closed in sets[seat]:
            for laid in closed.cards:
                taker.setdefault(laid, seat)
    took = tuple(tuple(laid for laid in table if taker.get(laid) == seat) for seat in range(len(goals)))
    return Turn(mover, Laid(card, placement), table, sets, took, table.without(taker) if taker else table)
