"""The cards that the balancer can draw: those that read at a glance, within a limit on how busy they are."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product

from engine.balance.brief import Busiest
from engine.rules.cards import PORTS, Card, Colour, Goal, Layer, Piece, Port, cross, partitions

_Pipes = tuple[Piece, ...]
_Floors = tuple[Colour, ...]

_PLAIN = (Colour.LIGHT,) * len(PORTS)
_MIDDLE = (Port.NW, Port.NE, Port.SE, Port.SW)
# On paper these pipes swerve or tangle, in any colours.
_TANGLED = frozenset(
    frozenset(pipes.split())
    for pipes in (
        "W-E NW-SE NE-SW",
        "W-NE-SE NW-E-SW",
        "W-NE NW-E-SE-SW",
        "W-NE-SE-SW NW-E",
        "W-NW-NE-SE E-SW",
        "W-SE NW-NE-E-SW",
        "W-NE NW-E-SW SE",
        "W-NE-SE NW E-SW",
        "W-NE-SE NW-E SW",
        "W-SE NW-E-SW NE",
    )
)


def has_clear_pipes(card: Card) -> bool:
    """Whether each pipe can be followed at a glance."""
    return frozenset(map(str, card.pipes)) not in _TANGLED


def has_clear_floor(card: Card) -> bool:
    """Whether fewer than four patches meet in the middle, where it is hard to see that none of them join."""
    return len({card.piece_at(Layer.FLOORS, port) for port in _MIDDLE}) < len(_MIDDLE)


def clutter(card: Card) -> int:
    """How much harder it is to read than the plainest cards. A crossing is worst where both pipes have one colour."""
    crossings = [one.colour is other.colour for one, other in combinations(card.pipes, 2) if cross(one, other)]
    return len(crossings) + 2 * sum(crossings) + max(len(card.pipes) - 4, 0) + max(len(card.patches) - 2, 0)


@cache
def drawn(pipes: _Pipes, floors: _Floors) -> Card:
    """The card with these pipes on this floor. Its id is its description, which no other design has."""
    card = Card("", pipes, floors)
    return replace(card, id=repr(card.describe()))


class Redrawer:
    """Draws other pipes and floors at random."""

    def __init__(self, busiest: Busiest, rng: random.Random, layers: Sequence[Layer] = tuple(Layer)) -> None:
        self._busiest, self._rng = busiest, rng
        self._choices = [{layer} for layer in layers] + [set(layers)]
        allowed = [card for card in _every_piping() if busiest.allows(card) and has_clear_pipes(card)]
        # By shape first, or the pipes with many caps, which have the most colourings, would crowd out the rest.
        self._pipings = _grouped(allowed)
        by_ports: dict[tuple[Colour, ...], list[Card]] = defaultdict(list)
        for card in allowed:
            by_ports[card.pipe_colours].append(card)
        self._pipings_by_ports = {colours: _grouped(cards) for colours, cards in by_ports.items()}
        floored = [Card("", allowed[0].pipes, floors) for floors in product(Colour, repeat=len(PORTS))]
        # Plain floors are two of 64, and would hardly ever be drawn if each floor had the same chance.
        by_patches = [
            [card.floors for card in floored if len(card.patches) == patches + 1 and has_clear_floor(card)]
            for patches in range(busiest.patches)
        ]
        self._floors_by_patches = [floors for floors in by_patches if floors]

    def redraw(self, card: Card | None, *, same_ports: bool = False) -> Card:
        """Other pipes, another floor or both. With `same_ports` the card still fills its hole, if the limit allows."""
        choice, fitting = self._rng.choice, self._pipings_by_ports.get(card.pipe_colours) if card else None
        pipes = choice(choice(fitting if fitting and (same_ports or choice((True, False))) else self._pipings))
        floors = choice(choice(self._floors_by_patches))
        if card is None:
            return drawn(pipes, floors)
        layers = (choice(self._choices) | self._busiest.exceeded_by(card)) & self._choices[-1]
        return drawn(pipes if Layer.PIPES in layers else card.pipes, floors if Layer.FLOORS in layers else card.floors)


def _grouped(cards: Sequence[Card]) -> list[list[_Pipes]]:
    by_shape: dict[tuple[tuple[Port, ...], ...], list[_Pipes]] = defaultdict(list)
    for card in cards:
        by_shape[tuple(pipe.ports for pipe in card.pipes)].append(card.pipes)
    return list(by_shape.values())


def _every_piping() -> Iterator[Card]:
    for groups in partitions():
        for colours in product(Colour, repeat=len(groups)):
            pipes = (Piece(Goal.of(colour, Layer.PIPES), ports) for colour, ports in zip(colours, groups, strict=True))
            yield Card("", tuple(pipes), _PLAIN)
