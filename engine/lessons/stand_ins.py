"""Cards that can show every lesson, for the figures that a deck's own cards can't."""

from dataclasses import replace

from engine.rules.cards import Card
from engine.rules.deck import Deck

_COPIES = 4
_DESIGNS = (
    Card.parse("ends", light=["W", "E"], dark=["NW-NE", "SW-SE"], floors="light"),
    Card.parse("straight", light=["W-E"], dark=["NW-NE", "SW", "SE"], floors="light"),
    Card.parse("bends", light=["W-NW", "E-SE"], dark=["NE", "SW"], floors="dark"),
    Card.parse("elbows", light=["W-SW", "NE"], dark=["E-SE", "NW"], floors=["light", "dark"]),
    Card.parse("rungs", light=["NW-SW", "E"], dark=["NE-SE", "W"], floors=["light", "dark"]),
    Card.parse("tee", light=["W-NW-SW"], dark=["NE-E", "SE"], floors="light"),
    Card.parse("bridge", light=["W-E", "NW-SW"], dark=["NE", "SE"], floors="light"),
    Card.parse("wedge", light=["W-NW", "SW-SE"], dark=["NE-E"], floors=["light"] * 5 + ["dark"]),
)


def stand_ins(deck: Deck) -> dict[Card, int]:
    """With ids that the deck doesn't use, so that both can stand in one case file."""
    cards = [card for design in _DESIGNS for card in (design, design.twin())]
    prefix = "example-"
    while any(prefix + card.id in deck for card in cards):
        prefix += "x-"
    return {replace(card, id=prefix + card.id): _COPIES for card in cards}
