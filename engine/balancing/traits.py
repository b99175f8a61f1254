"""A card as numbers that bear on play: how many pipes and patches it has of each size and shape."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from engine.rules.cards import PORTS, Card, Colour, Goal, Layer, Port

Vector = NDArray[np.float64]


def _shape(ports: Iterable[Port]) -> tuple[int, ...]:
    """The same for a piece that is turned or mirrored."""
    numbers = list(ports)
    images = ([(sign * port + turn) % len(PORTS) for port in numbers] for sign in (1, -1) for turn in (0, 3))
    return min(tuple(sorted(image)) for image in images)


_SHAPES = sorted({_shape(ports) for size in range(1, len(PORTS) + 1) for ports in combinations(PORTS, size)})
_SIZES = (1, 2, 3, 4)  # the last stands for all larger ones too
_COARSE = len(_SIZES) + 3
# How much a trait may be expected to matter: a size more than one of its shapes.
SCALES = np.tile([1.0] * _COARSE + [0.4] * len(_SHAPES), len(Goal))


def _of_goal(card: Card, goal: Goal) -> Vector:
    pieces = [piece.ports for piece in card.pieces if piece.goal is goal]
    sizes, shapes = [min(len(ports), _SIZES[-1]) for ports in pieces], list(map(_shape, pieces))
    smallest = min(sizes, default=_SIZES[-1])
    coarse = [*map(sizes.count, _SIZES), smallest == 1, smallest <= 2, bool(pieces)]
    return np.array([*coarse, *map(shapes.count, _SHAPES)], float)


@lru_cache(maxsize=50_000)
def traits(card: Card) -> Vector:
    """For each layer, both colours together and then light less dark. A card and its twin cancel in the second."""
    parts = []
    for layer in Layer:
        light, dark = (_of_goal(card, Goal.of(colour, layer)) for colour in Colour)
        parts += [light + dark, light - dark]
    return np.concatenate(parts)


def traits_of(cards: Iterable[Card]) -> Vector:
    return sum(map(traits, cards), np.zeros(len(SCALES)))
