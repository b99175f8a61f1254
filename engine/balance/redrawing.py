"""The cards that the balancer can draw: any pipes on any floor, within a limit on how busy they are."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from engine.balance.brief import Busiest
from engine.rules.cards import PORTS, Card, Colour, Goal, Layer, Piece, Port

_PLAIN = (Colour.LIGHT,) * len(PORTS)
_Pipes = tuple[Piece, ...]


def _groupings(ports: Sequence[Port]) -> Iterator[list[tuple[Port, ...]]]:
    if not ports:
        yield []
        return
    for groups in _groupings(ports[1:]):
        yield [(ports[0],), *groups]
        for index, group in enumerate(groups):
            yield [*groups[:index], (ports[0], *group), *groups[index + 1 :]]


def _every_piping() -> Iterator[Card]:
    for groups in _groupings(PORTS):
        for colours in product(Colour, repeat=len(groups)):
            pipes = (Piece(Goal.of(colour, Layer.PIPES), ports) for colour, ports in zip(colours, groups, strict=True))
            yield Card("", tuple(pipes), _PLAIN)


@cache
def _drawn(pipes: _Pipes, floors: tuple[Colour, ...]) -> Card:
    """Its id is its description, which no other design has."""
    card = Card("", pipes, floors)
    return replace(card, id=repr(card.describe()))


class Redrawer:
    def __init__(self, busiest: Busiest, rng: random.Random) -> None:
        self._rng = rng
        allowed = list(filter(busiest.allows, _every_piping()))
        self._pipings = [card.pipes for card in allowed]
        self._pipings_by_ports: dict[tuple[Colour, ...], list[_Pipes]] = defaultdict(list)
        for card in allowed:
            self._pipings_by_ports[card.pipe_colours].append(card.pipes)
        floored = [Card("", self._pipings[0], floors) for floors in product(Colour, repeat=len(PORTS))]
        # Plain floors are two of 64, and would hardly ever be drawn if each floor had the same chance.
        by_patches = [[card.floors for card in floored if len(card.patches) == n + 1] for n in range(busiest.patches)]
        self._floors_by_patches = [floors for floors in by_patches if floors]
        self._busiest = busiest

    def redraw(self, card: Card | None, *, same_ports: bool = False) -> Card:
        """Other pipes, another floor or both. With `same_ports` the card still fills its hole, if the limit allows."""
        choice, fitting = self._rng.choice, self._pipings_by_ports.get(card.pipe_colours) if card else None
        pipes = choice(fitting if fitting and (same_ports or choice((True, False))) else self._pipings)
        floors = choice(choice(self._floors_by_patches))
        if card is None:
            return _drawn(pipes, floors)
        drawn = _drawn(*choice(((pipes, card.floors), (card.pipes, floors), (pipes, floors))))
        return drawn if self._busiest.allows(drawn) else _drawn(pipes, floors)
