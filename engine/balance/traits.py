"""A card as numbers that bear on play: how many pipes and patches it has of each size and shape."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from engine.rules.cards import PORTS, Card, Goal, Layer, Port

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]


@cache
def _shape(ports: tuple[Port, ...]) -> tuple[int, ...]:
    """The same for a piece that is turned or mirrored."""
    images = ([(sign * port + turn) % len(PORTS) for port in ports] for sign in (1, -1) for turn in (0, 3))
    return min(tuple(sorted(image)) for image in images)


_SHAPES = sorted({_shape(ports) for size in range(1, len(PORTS) + 1) for ports in combinations(PORTS, size)})
_SIZES = (1, 2, 3, 4)  # the last stands for all larger ones too
_COARSE = len(_SIZES) + 3
# How much a trait may be expected to matter: a size more than one of its shapes.
SCALES = np.tile([1.0] * _COARSE + [0.4] * len(_SHAPES), len(Goal))
LAYER_OF_TRAIT = np.repeat(np.arange(len(Layer)), len(SCALES) // len(Layer))


@cache
def _of_one_goal(pieces: tuple[tuple[Port, ...], ...]) -> Vector:
    sizes, shapes = [min(len(ports), _SIZES[-1]) for ports in pieces], list(map(_shape, pieces))
    smallest = min(sizes, default=_SIZES[-1])
    coarse = [*map(sizes.count, _SIZES), smallest == 1, smallest <= 2, bool(pieces)]
    return np.array([*coarse, *map(shapes.count, _SHAPES)], float)


@lru_cache(maxsize=50_000)
def traits(card: Card) -> Vector:
    """For each layer, both colours together and then light less dark. A card and its twin cancel in the second."""
    pipes, dark_pipes, floors, dark_floors = (
        _of_one_goal(tuple(piece.ports for piece in card.pieces if piece.goal is goal)) for goal in Goal
    )
    return np.concatenate([pipes + dark_pipes, pipes - dark_pipes, floors + dark_floors, floors - dark_floors])


def traits_of(cards: Iterable[Card]) -> Vector:
    return sum(map(traits, cards), np.zeros(len(SCALES)))
