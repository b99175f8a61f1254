"""What each click in the editor does to a card. Every result is a valid card."""

from dataclasses import replace

from engine import Card, Piece, Port
from engine.rules.cards import Layer

BLANK = Card.parse("card", light=["W-E"], dark=["NW", "NE", "SE", "SW"], floors="light")


def join(card: Card, port: Port, other: Port) -> Card:
    """Make the two ports' pipes one, in the colour of the first. If they are one already, cut the second port off."""
    first, second = card.piece_at(Layer.PIPES, port), card.piece_at(Layer.PIPES, other)
    if first != second:
        return _with_pipes(card, [first, second], [Piece(first.goal, first.ports + second.ports)])
    rest = tuple(each for each in first.ports if each != other)
    return _with_pipes(card, [first], [Piece(first.goal, ports) for ports in (rest, (other,)) if ports])


def split(card: Card, port: Port) -> Card:
    """Turn the pipe at a port into caps."""
    pipe = card.piece_at(Layer.PIPES, port)
    return _with_pipes(card, [pipe], [Piece(pipe.goal, (each,)) for each in pipe.ports])


def flip_pipe(card: Card, port: Port) -> Card:
    """Give the pipe at a port the other colour."""
    pipe = card.piece_at(Layer.PIPES, port)
    return _with_pipes(card, [pipe], [Piece(pipe.goal.swapped, pipe.ports)])


def flip_wedge(card: Card, port: Port) -> Card:
    """Give the wedge of floor at a port the other colour."""
    floors = list(card.floors)
    floors[port] = floors[port].other
    return replace(card, floors=tuple(floors))


def _with_pipes(card: Card, old: list[Piece], new: list[Piece]) -> Card:
    return replace(card, pipes=(*(pipe for pipe in card.pipes if pipe not in old), *new))
