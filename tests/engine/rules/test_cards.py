import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Card, Deck, Goal, HouseRules, SetupError
from tests.decks import random_card

BRIDGE = {"light": ["W-E"], "dark": ["NW-SW", "NE", "SE"]}
cards = st.integers().map(lambda seed: random_card(random.Random(seed), "any"))


def patches(floors):
    card = Card.parse("bridge", **BRIDGE, floors=[{"L": "light", "D": "dark"}[letter] for letter in floors])
    return {(patch.colour.value, str(patch)) for patch in card.patches}


@pytest.mark.parametrize(
    ("floors", "expected"),
    [
        ("L", {("light", "W-NW-NE-E-SE-SW")}),
        ("LD", {("light", "W-NW-SW"), ("dark", "NE-E-SE")}),
        ("DLLDLL", {("dark", "W"), ("dark", "E"), ("light", "NW-NE-SE-SW")}),
        ("LDLLLD", {("light", "W"), ("dark", "NW-SW"), ("light", "NE-E-SE")}),  # joined across the middle
        ("LDLLDL", {("dark", "NW"), ("dark", "SE"), ("light", "W-SW"), ("light", "NE-E")}),  # corners don't join
    ],
)
def test_touching_wedges_of_one_colour_form_a_patch(floors, expected):
    assert patches(floors) == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"light": ["W"]}, "0 pipes reach port E"),
        ({"light": ["W-E-NE"]}, "2 pipes reach port NE"),
        ({"light": ["W-N"]}, "'N' is not a port"),
        ({"floors": "grey"}, '"light" or "dark"'),
        ({"floors": ["light"] * 3}, "one, two or six"),
    ],
)
def test_an_impossible_card_is_refused(change, message):
    with pytest.raises(SetupError, match=message):
        Card.parse("bridge", **{**BRIDGE, "floors": "light", **change})


@given(cards)
def test_a_card_is_read_back_from_its_description(card):
    assert Card.parse(card.id, **card.describe()) == card


@given(cards)
def test_turning_keeps_the_face_and_twinning_swaps_every_colour(card):
    assert card.turned().face == card.face
    assert card.turned().turned() == card
    assert {(piece.goal.swapped, piece.ports) for piece in card.twin().pieces} == {
        (piece.goal, piece.ports) for piece in card.pieces
    }


def test_goals_know_their_colour_and_layer():
    assert (Goal.DARK_FLOORS.colour, Goal.DARK_FLOORS.layer) == ("dark", "floors")


def test_an_impossible_deck_is_refused():
    light, dark = (Card.parse("bridge", **BRIDGE, floors=colour) for colour in ("light", "dark"))
    with pytest.raises(SetupError, match="two different cards"):
        Deck([light, dark])
    with pytest.raises(SetupError, match="limit is 10,000"):
        Deck([light] * 10_001)
    with pytest.raises(SetupError, match="cards_used is 3"):
        Deck([light] * 2, HouseRules(cards_used=3))
    with pytest.raises(SetupError, match="hand must be from 1 to deal"):
        HouseRules(deal=3, hand=4)
