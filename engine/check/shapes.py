"""The deck as the search for one goal's closed sets sees it: bit masks, with cards that act alike as one kind."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.rules.cards import PORTS, Card, Colour, Goal, Port
from engine.rules.deck import Deck

Ports = int  # a bit for each port

ALL_PORTS: Ports = (1 << len(PORTS)) - 1


@cache
def mask_of(ports: tuple[Port, ...]) -> Ports:
    return sum(1 << port for port in ports)


def turned(ports: Ports) -> Ports:
    return (ports << 3 | ports >> 3) & ALL_PORTS


@cache
def ports_in(mask: Ports) -> tuple[Port, ...]:
    return tuple(port for port in PORTS if mask >> port & 1)


class Look(NamedTuple):
    """All that matters of a card that lies one way round."""

    dark: Ports  # where its pipes are dark
    pieces: tuple[Ports, ...]  # its pieces of the goal

    def turned(self) -> Look:
        return Look(turned(self.dark), tuple(sorted(map(turned, self.pieces))))


@dataclass(frozen=True, eq=False)
class Shape:
    kind: int  # the same for a card either way round
    look: Look
    piece_at: tuple[Ports, ...]  # by port; 0 where the goal has none


class Fit(NamedTuple):
    """A shape that may lie in a place, and what it would do to the set."""

    leaks: int
    joins: bool
    shape: Shape


class Stock:
    def __init__(self, deck: Deck, goal: Goal) -> None:
        self.goal = goal
        self._looks = {card: self._look_of(card) for card in deck.designs}
        kinds: dict[Look, list[Card]] = {}
        for card, look in self._looks.items():
            kinds.setdefault(min(look, look.turned()), []).extend([card] * deck.counts[card])
        self.cards = list(kinds.values())  # every copy, by kind
        self.shapes = {
            way: Shape(kind, way, tuple(sum(piece for piece in way.pieces if piece >> port & 1) for port in PORTS))
            for kind, look in enumerate(kinds)
            for way in (look, look.turned())
        }
        self._matching: dict[tuple[Ports, Ports], list[Shape]] = {}
        self._fits: dict[tuple[Ports, ...], list[Fit]] = {}

    def _look_of(self, card: Card) -> Look:
        dark = sum(mask_of(pipe.ports) for pipe in card.pipes if pipe.colour is Colour.DARK)
        return Look(dark, tuple(sorted(mask_of(piece.ports) for piece in card.pieces if piece.goal is self.goal)))

    def shape_of(self, card: Card) -> Shape:
        return self.shapes[self._looks[card]]

    def fits(self, met: Ports, dark: Ports, from_set: Ports, free: Ports) -> list[Fit]:
        """The shapes that match the pipes at `met`, those that open the fewest new leaks first.

        The set arrives at `from_set`, and would leak anew at `free`.
        """
        key = (met, dark, from_set, free)
        if key not in self._fits:
            if (met, dark) not in self._matching:
                self._matching[met, dark] = [shape for shape in self.shapes.values() if shape.look.dark & met == dark]
            fits = []
            for shape in self._matching[met, dark]:
                reached = 0
                for port in ports_in(from_set):
                    reached |= shape.piece_at[port]
                fits.append(Fit((reached & free).bit_count(), reached != 0, shape))
            self._fits[key] = sorted(fits, key=lambda fit: fit[:2])
        return self._fits[key]
