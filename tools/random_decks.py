"""Decks of every temper, from matching pairs to sprawling networks: to train `expert` on, and to test it."""

import math
import random
from functools import cache
from itertools import product

from engine import Card, Colour, Deck, HouseRules, Port
from engine.rules.cards import partitions

# The natural logarithm of how welcome a piece is, by its number of ports: the mean and the spread over decks.
_PIPES = {1: (-0.6, 0.9), 2: (0.0, 0.0), 3: (-0.8, 0.9), 4: (-1.8, 1.0), 5: (-2.0, 1.0), 6: (-2.0, 1.0)}
_PATCHES = {1: (-0.8, 1.6), 2: (0.0, 1.0), 3: (0.0, 1.0), 4: (0.0, 0.5), 5: (0.0, 0.5), 6: (-1.0, 1.0)}


@cache
def _floors() -> list[tuple[tuple[Colour, ...], list[int]]]:
    """Each floor, with the sizes of its patches."""
    plain = ["-".join(port.name for port in Port)]
    floors = product(Colour, repeat=len(Port))
    return [
        (floor, [len(patch.ports) for patch in Card.parse("_", light=plain, floors=floor).patches]) for floor in floors
    ]


def random_deck(rng: random.Random, rules: HouseRules | None = None, quirk: float = 0.5) -> Deck:
    """48 cards, in twins four times in five. With a `quirk` of 2 or more, a few floors and pipes crowd out the rest."""
    pipes, patches = ({size: rng.gauss(*taste) for size, taste in tastes.items()} for tastes in (_PIPES, _PATCHES))
    shapes = {
        pipe: rng.gauss(0, min(quirk, 1)) for pipe in dict.fromkeys(pipe for layout in partitions() for pipe in layout)
    }
    layouts = list(partitions())
    layout_odds = [math.exp(sum(pipes[len(pipe)] + shapes[pipe] for pipe in layout)) for layout in layouts]
    floor_odds = [math.exp(sum(patches[size] for size in sizes) + rng.gauss(0, quirk)) for _, sizes in _floors()]
    in_twins = rng.random() < 0.8
    cards: list[Card] = []
    while len(cards) < 48:
        coloured: dict[bool, list[str]] = {True: [], False: []}
        for pipe in rng.choices(layouts, layout_odds)[0]:
            coloured[rng.random() < 0.5].append("-".join(port.name for port in pipe))
        floor = rng.choices(_floors(), floor_odds)[0][0]
        card = Card.parse(f"c{len(cards)}", light=coloured[True], dark=coloured[False], floors=floor)
        cards += [card, card.twin()] if in_twins else [card]
    return Deck(cards, rules or HouseRules())
