"""A closed set under construction. This only proposes layouts: the engine judges each that is reported.

Positions are whole numbers on a grid three times as fine as the table's, so that a square, each of its
ports and the port across the edge all have a number of their own.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.check.shapes import Ports, Shape, ports_in
from engine.rules.grid import FACINGS, Facing, Placement, Square

_ROW = 3 << 16
_SIDES = (3, 3 * _ROW, -3, -3 * _ROW)


def _position(square: Square) -> int:
    return 3 * (square[0] + square[1] * _ROW)


class Place(NamedTuple):
    """Two squares, facing east or south. A card laid the other way round lies there as its turned shape."""

    placement: Placement
    turned: Placement
    squares: tuple[int, int]
    ports: tuple[int, ...]
    across: tuple[int, ...]  # by port: the port that it would meet
    faced: tuple[int, ...]  # by port: the square that it faces


@cache
def place_at(position: int, facing: Facing) -> Place:
    y, x = divmod(position // 3 + _ROW // 2, _ROW)
    placement = Placement((x - _ROW // 2, y), facing)
    west, east = map(_position, placement.squares)
    edges = [(_position(inside), _position(outside)) for inside, outside in placement.edges]
    ports = tuple((2 * inside + outside) // 3 for inside, outside in edges)
    across = tuple((inside + 2 * outside) // 3 for inside, outside in edges)
    turned = Placement(placement.squares[1], FACINGS[facing.quarter_turns + 2])
    return Place(placement, turned, (west, east), ports, across, tuple(outside for _, outside in edges))


@cache
def _places_over(square: int) -> tuple[Place, ...]:
    starts = ((0, Facing.EAST), (_SIDES[2], Facing.EAST), (0, Facing.SOUTH), (_SIDES[3], Facing.SOUTH))
    return tuple(place_at(square + offset, facing) for offset, facing in starts)


Member = tuple[int, Ports]  # a piece of the set: the number of its card in the layout, and its ports


@dataclass(slots=True)
class Layout:
    """Never changed once made. Each method that adds something returns a new layout."""

    cards: tuple[tuple[Shape, Place], ...]
    covered: frozenset[int]
    ports: dict[int, tuple[int, int, Ports]]  # the card's number, 1 for a dark pipe, and the goal's piece there
    members: frozenset[Member]
    leaks: tuple[int, ...]  # empty squares that the set faces, yet to be covered or made columns
    columns: frozenset[int]
    walls: tuple[int, ...]  # empty squares beside a column

    @staticmethod
    def begin(shape: Shape, piece: Ports) -> Layout:
        layout = Layout((), frozenset(), {}, frozenset(), (), frozenset(), ()).lay(shape, place_at(0, Facing.EAST))
        layout._spread([(0, piece)])
        return layout

    @property
    def set_size(self) -> int:
        return len({number for number, _ in self.members})

    def copies_used(self, shape: Shape) -> int:
        return sum(laid.kind == shape.kind for laid, _ in self.cards)

    def places_over(self, square: int) -> Iterator[Place]:
        for place in _places_over(square):
            if self.covered.isdisjoint(place.squares) and self.columns.isdisjoint(place.squares):
                yield place

    def demands(self, place: Place) -> tuple[Ports, Ports, Ports, Ports]:
        """The ports that meet a card, meet a dark pipe, meet the set, and face a square that is still nobody's care."""
        met = dark = from_set = free = 0
        for port, across in enumerate(place.across):
            if there := self.ports.get(across):
                number, is_dark, piece = there
                met |= 1 << port
                dark |= is_dark << port
                from_set |= ((number, piece) in self.members) << port
            elif place.faced[port] not in self.columns and place.faced[port] not in self.leaks:
                free |= 1 << port
        return met, dark, from_set, free

    def lay(self, shape: Shape, place: Place) -> Layout:
        number, dark = len(self.cards), shape.look.dark
        ports, joined = self.ports.copy(), []
        for port, piece in enumerate(shape.piece_at):
            ports[place.ports[port]] = (number, dark >> port & 1, piece)
            if piece and (there := ports.get(place.across[port])) and (there[0], there[2]) in self.members:
                joined.append((number, piece))
        layout = Layout(
            (*self.cards, (shape, place)),
            self.covered.union(place.squares),
            ports,
            self.members,
            tuple([square for square in self.leaks if square not in place.squares]),
            self.columns,
            tuple([square for square in self.walls if square not in place.squares]),
        )
        if joined:
            layout._spread(joined)
        return layout

    def with_column(self, square: int) -> Layout:
        """The square stays empty, so its four sides must be covered. It must not be one of `walls`."""
        sides = (square + side for side in _SIDES)
        walls = self.walls + tuple([side for side in sides if side not in self.covered and side not in self.walls])
        leaks = tuple([leak for leak in self.leaks if leak != square])
        return Layout(self.cards, self.covered, self.ports, self.members, leaks, self.columns | {square}, walls)

    def _spread(self, joined: list[Member]) -> None:
        """Take these pieces into the set, with all that they lead to."""
        members, leaks = set(self.members), list(self.leaks)
        for member in joined:  # grows while we walk it
            if member in members:
                continue
            members.add(member)
            place = self.cards[member[0]][1]
            for port in ports_in(member[1]):
                if there := self.ports.get(place.across[port]):
                    if there[2]:
                        joined.append((there[0], there[2]))
                elif place.faced[port] not in self.columns and place.faced[port] not in leaks:
                    leaks.append(place.faced[port])
        self.members, self.leaks = frozenset(members), tuple(leaks)
