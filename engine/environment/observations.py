"""A `View` as a vector of whole numbers. Nothing but a view goes in, so nothing hidden can come out."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.rules.actions import Phase
from engine.rules.cards import PORTS, Card, Colour, Goal, Layer
from engine.rules.deck import Deck
from engine.rules.sets import clockwise_from
from engine.rules.view import View

_CARD_SIZE = 1 + 3 * len(PORTS)
_FURTHEST_STEP = 4  # a listed place ends at most this many squares beyond the cards on the table


def reach(deck: Deck) -> int:
    """No number of an observation is further from 0."""
    return _FURTHEST_STEP * len(deck) + len(PORTS)


def observation(view: View) -> NDArray[np.int32]:
    """The state of play, then the hand, the table from its oldest card, and the unseen copies of each design."""
    deck = view.deck
    state = [list(Phase).index(view.phase), view.seat, (view.to_move - view.seat) % view.players, view.pile_size]
    for seat in clockwise_from(view.seat, view.players):
        state += [[None, *Goal].index(view.goals[seat]), view.scores[seat], view.hand_sizes[seat]]
    x, y = next((laid.placement.at for laid in view.table), (0, 0))
    table = [
        [
            *_card(laid.card, deck),
            laid.placement.at[0] - x,
            laid.placement.at[1] - y,
            laid.placement.facing.quarter_turns,
        ]
        for laid in view.table
    ]
    unseen = Counter(view.unseen())
    parts = [
        state,
        _slots([_card(card, deck) for card in view.hand], deck.rules.deal, _CARD_SIZE),
        _slots(table, deck.turns(view.players), _CARD_SIZE + 3),
        [unseen[card] for card in deck.designs],
    ]
    return np.array([number for part in parts for number in part], np.int32)


def _card(card: Card, deck: Deck) -> list[int]:
    """Its design from 1, and for each port: whether its pipe is dark, which pipe that is, whether its floor is dark."""
    numbers = [deck.designs.index(card) + 1]
    for port in PORTS:
        pipe = card.piece_at(Layer.PIPES, port)
        numbers += [pipe.colour is Colour.DARK, card.pipes.index(pipe), card.floors[port] is Colour.DARK]
    return numbers


def _slots(filled: Sequence[Sequence[int]], slots: int, size: int) -> list[int]:
    return [number for slot in filled for number in slot] + [0] * (size * (slots - len(filled)))
