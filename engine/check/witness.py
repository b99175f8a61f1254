"""A layout from the search, made of real cards and confirmed by the engine."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.check.layout import Layout, Member
from engine.check.shapes import Stock, mask_of, ports_in, turned
from engine.rules.cards import Card, Piece
from engine.rules.case import Case
from engine.rules.house_rules import HouseRules
from engine.rules.sets import Group, group_of
from engine.rules.table import Laid, Table


@dataclass(frozen=True)
class Witness:
    """A table on which the engine finds `group` closed."""

    name: str
    table: Table
    group: Group
    rules: HouseRules

    @cached_property
    def case(self) -> Case:
        """Seat 0 lays the last card and takes the set."""
        *_, last = self.table
        goals = (self.group.goal, self.group.goal.swapped)
        before = self.table.without([last])
        return Case(name=self.name, goals=goals, table=before, seat=0, play=last, rules=self.rules).as_judged()


class Bearer(NamedTuple):
    """The piece of a real card that must play the part of one member of a layout."""

    card: Card
    piece: Piece
    member: Member


def any_bearer(layout: Layout, stock: Stock) -> Bearer:
    number, ports = member = min(layout.members)
    shape = layout.cards[number][0]
    card = stock.cards[shape.kind][0]
    ports = ports if stock.shape_of(card) is shape else turned(ports)
    return Bearer(card, card.piece_at(stock.goal.layer, ports_in(ports)[0]), member)


def confirm(name: str, layout: Layout, bearer: Bearer, stock: Stock, rules: HouseRules) -> Witness:
    number, ports = bearer.member
    spare = {shape.kind: stock.cards[shape.kind][: len(layout.cards)] for shape, _ in layout.cards}
    if bearer.card in (copies := spare[layout.cards[number][0].kind]):
        copies.remove(bearer.card)
    laid = []
    for index, (shape, place) in enumerate(layout.cards):
        card = bearer.card if index == number else spare[shape.kind].pop(0)
        as_written = stock.shape_of(card) is shape and (index != number or mask_of(bearer.piece.ports) == ports)
        laid.append(Laid(card, place.placement if as_written else place.turned))
    table = Table(laid)
    group = group_of(table, laid[number], bearer.piece, rules)
    if not group.closed:
        raise AssertionError(f"the search and the engine disagree about {table}")
    return Witness(name, table, group, rules)
