"""Files that users saved in format 1 must open in every later release."""

from pathlib import Path

from cardgen.deck import load_deck
from cardgen.deck.on_paper import last_printed
from cardgen.deck.records import read_records
from engine import Card, HouseRules

SAMPLES = Path(__file__).parent / "samples" / "format-1"


def test_the_deck():
    deck = load_deck(SAMPLES / "deck.yaml").deck
    counts = {"bridge": 2, "bridge-twin": 2, "7": 3, "7-twin": 3, "no": 2, "no-twin": 2}
    assert {card.id: count for card, count in deck.counts.items()} == counts
    assert deck["bridge"] == Card.parse("bridge", light=["W-E"], dark=["NW-SW", "NE", "SE"], floors=["light", "dark"])
    assert deck.rules == HouseRules(deal=3, hand=2, columns_bound_floors=False, sweep_choice="always", cards_used=12)


def test_the_cases(cardgen):
    ran = cardgen("verify", SAMPLES / "deck.yaml", "--cases", SAMPLES / "cases.yaml", "--json")
    assert (ran.json["passed"], ran.json["failed"], ran.err) == (4, 0, "")


def test_the_records():
    games = [entry.record.replay() for entry in read_records(SAMPLES / "games.jsonl")]
    assert [game.scores for game in games] == [(6, 2), (2, 1, 5), (4, 1, 5, 1)]


def test_the_note_of_what_was_printed():
    deck_file = load_deck(SAMPLES / "deck.yaml")
    box = last_printed(deck_file).deck_file
    assert (box.deck, box.language, box.printing.layout) == (deck_file.deck, "da", "duplex-long")
    assert (box.theme.name, box.theme.back_image.mean_colour) == ("mono", "#ff0000")
