import pytest

from cardgen import check_deck, load_deck, simulate_deck
from engine import HouseRules
from engine.balance.redrawing import has_clear_floor, has_clear_pipes
from engine.match import QUICK_EXPERT
from tests.decks import STANDARD_DECK, STARTER_DECK


def test_it_is_48_readable_cards_by_the_plain_rules():
    deck = load_deck(STANDARD_DECK).deck
    assert (len(deck), deck.rules) == (48, HouseRules())
    assert all(has_clear_pipes(card) and has_clear_floor(card) for card in deck.cards)


def test_the_check_finds_only_holes():
    assert [finding["code"] for finding in check_deck(load_deck(STANDARD_DECK))["findings"]] == ["unfillable-hole"]


@pytest.mark.parametrize(("variant", "big_takes"), [("pipes", 0.25), ("floors", 0.1)])
def test_it_is_deep_and_the_starter_deck_is_not(variant, big_takes):
    standard, starter = (
        simulate_deck(load_deck(path), variant=variant, bots=[QUICK_EXPERT], games=120, workers=1)["play"]
        for path in (STANDARD_DECK, STARTER_DECK)
    )
    assert starter["table_size"]["value"] < 7 <= standard["table_size"]["value"]
    assert starter["big_takes"]["value"] < big_takes <= standard["big_takes"]["value"]
    assert standard["collected"]["value"] >= 0.5
