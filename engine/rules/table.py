"""The cards on the table, and where another may be laid (R3 to R6, R8)."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from engine.rules.cards import PORTS, Card, Colour, Port
from engine.rules.errors import IllegalAction
from engine.rules.grid import FACINGS, Placement, Square, neighbours


@dataclass(frozen=True)
class Laid:
    """One card in its place."""

    card: Card
    placement: Placement

    def faces(self, port: Port) -> Square:
        return self.placement.edges[port][1]

    def __hash__(self) -> int:
        return hash(self.placement.at)


class Table:
    """A legal arrangement of cards. It never changes: laying or lifting cards gives a new table."""

    def __init__(self, cards: Iterable[Laid] = ()) -> None:
        self._cards: list[Laid] = []
        self._covering: dict[Square, Laid] = {}
        self._port_on_edge: dict[tuple[Square, Square], tuple[Laid, Port]] = {}
        for laid in cards:
            self._require_legal(laid)
            self._put(laid)

    def __iter__(self) -> Iterator[Laid]:
        """The cards, oldest first."""
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._covering == other._covering

    def __hash__(self) -> int:
        return hash(frozenset(self._cards))

    def __repr__(self) -> str:
        return f"<Table: {'; '.join(f'{laid.card.id} at {laid.placement}' for laid in self) or 'empty'}>"

    def lay(self, card: Card, placement: Placement) -> Table:
        """This table with one card more, or `IllegalAction`. Nothing is picked up."""
        laid = Laid(card, placement)
        self._require_legal(laid)
        table = Table()
        table._cards, table._covering = self._cards.copy(), self._covering.copy()
        table._port_on_edge = self._port_on_edge.copy()
        table._put(laid)
        return table

    def without(self, lifted: Collection[Laid]) -> Table:
        table = Table()
        for laid in self:
            if laid not in lifted:
                table._put(laid)
        return table

    def covering(self, square: Square) -> Laid | None:
        return self._covering.get(square)

    def meeting(self, placement: Placement, port: Port) -> tuple[Laid, Port] | None:
        """The card, and its port, that this port of a card so placed would touch."""
        inside, outside = placement.edges[port]
        return self._port_on_edge.get((outside, inside))

    def is_column(self, square: Square) -> bool:
        """R8, D6: one empty square with its four side neighbours covered."""
        return square not in self._covering and all(side in self._covering for side in neighbours(square))

    def columns(self) -> list[Square]:
        return sorted(filter(self.is_column, self._empty_neighbours(self._covering)))

    def is_free(self, placement: Placement) -> bool:
        """R3: both squares are empty."""
        return not any(square in self._covering for square in placement.squares)

    def pipes_met(self, placement: Placement) -> list[tuple[Port, Colour]]:
        """Each port that would touch a card, with the colour of the pipe that it would meet."""
        meetings = ((port, self.meeting(placement, port)) for port in PORTS)
        return [(port, met[0].card.pipe_colours[met[1]]) for port, met in meetings if met]

    def clashes(self, card: Card, placement: Placement) -> list[Port]:
        """R5, R6: the ports at which a pipe would meet one of the other colour. Floors never clash."""
        return [port for port, colour in self.pipes_met(placement) if card.pipe_colours[port] is not colour]

    def touches(self, placement: Placement) -> bool:
        return any(outside in self._covering for _, outside in placement.edges)

    def places(self) -> list[Placement]:
        """The free placements that stand for all: those within two side steps of a card, and one further off.

        They come by row, then column, then facing, and the far one comes last.
        """
        beside = self._empty_neighbours(self._covering)
        near = beside | self._empty_neighbours(beside)
        west_squares = sorted(near | self._empty_neighbours(near), key=lambda square: square[::-1])
        return [
            Placement(west, facing)
            for west in west_squares
            for facing, east in zip(FACINGS, neighbours(west), strict=True)
            if east not in self._covering and (west in near or east in near)
        ] + [self.far_place()]

    def far_place(self) -> Placement:
        """R4: a placement that can neither touch a card nor finish a column."""
        if not self._covering:
            return Placement((0, 0))
        return Placement((max(x for x, _ in self._covering) + 3, min(y for _, y in self._covering)))

    def places_for(self, card: Card) -> list[Placement]:
        """Those of `places` where this card may be laid."""
        return [placement for placement in self.places() if not self.clashes(card, placement)]

    def _empty_neighbours(self, squares: Iterable[Square]) -> set[Square]:
        return {side for square in squares for side in neighbours(square) if side not in self._covering}

    def _require_legal(self, laid: Laid) -> None:
        card, placement = laid.card, laid.placement
        if not self.is_free(placement):
            raise IllegalAction("overlap", f'"{card.id}" at {placement} would lie on another card (R3).')
        for port in self.clashes(card, placement):
            colour = card.pipe_colours[port]
            raise IllegalAction(
                "mismatch",
                f'"{card.id}" at {placement}: its {colour} pipe at {port.name} would meet a {colour.other} one (R5).',
            )

    def _put(self, laid: Laid) -> None:
        self._cards.append(laid)
        self._covering.update(dict.fromkeys(laid.placement.squares, laid))
        self._port_on_edge.update((edge, (laid, port)) for port, edge in zip(PORTS, laid.placement.edges, strict=True))
