from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cardgen.reports.simulate.comparison import Shift
from cardgen.reports.simulate.formats import Unit
from engine import Deck
from engine.simulate.estimates import Estimate
from tests.cardgen.reports.simulate.sample_decks import RIGGED, RULES, SYMMETRIC, save
from tests.decks import random_deck


def compare(cardgen, old, new, *flags):
    return cardgen("compare", save(old, "old.yaml"), save(new, "new.yaml"), "--games", 240, *flags)


def shifts(data):
    return [shift for section in data["figures"].values() for shift in section.values()]


def test_a_deck_equals_itself_on_the_same_seeds(cardgen):
    data = compare(cardgen, SYMMETRIC, SYMMETRIC, "--json").json
    assert (data["added"], data["removed"], data["changed"]) == ([], [], [])
    assert {shift["change"]["value"] for shift in shifts(data)} == {0}
    assert data["headline"] == "Every figure is the same."


def test_the_same_cards_in_another_order_differ_only_by_noise(cardgen):
    data = compare(cardgen, SYMMETRIC, Deck(SYMMETRIC.cards[::-1], SYMMETRIC.rules), "--json").json
    intervals = [shift["change"]["interval"] for shift in shifts(data)]
    assert 0 < sum(not low <= 0 <= high for low, high in intervals) < len(intervals) / 10
    assert all(shift["noise"] for shift in shifts(data))
    assert data["headline"].startswith("Every difference is only noise")


def test_a_real_change_is_told_with_its_direction(cardgen):
    data = compare(cardgen, SYMMETRIC, RIGGED, "--json").json
    assert "worse in" in data["verdict"]
    first_seat = data["figures"]["key_figures"]["first_seat.pipes"]
    assert not first_seat["noise"]
    assert first_seat["change"]["interval"][0] > 0.2
    assert first_seat["direction"] == "worse"


@pytest.mark.parametrize(
    ("old", "new", "word"),
    [(9, 3, "better"), (1.5, 0.5, "worse"), (1.2, 1.8, "still on target"), (9, 0.5, "still off target")],
)
def test_a_change_is_judged_by_its_aim(old, new, word):
    old, new = (Estimate(value, np.zeros(2), 2) for value in (old, new))
    assert Shift("sweeps", "Sweeps", Unit.NUMBER, old, new, new - old, is_real=True, target=(1, 2)).judgement == word


def test_the_terminal_gets_one_screen_however_much_has_changed(cardgen):
    lines = compare(cardgen, SYMMETRIC, RIGGED).out.splitlines()
    assert len(lines) <= 24
    assert lines[0] == f"On paper: 1 design added; {len(SYMMETRIC.designs)} designs removed."
    assert next(line for line in lines if "First seat in pipes" in line).endswith("worse")


def test_cards_and_rules_that_differ_are_listed_and_drawn(cardgen):
    gone, redrawn, renamed, *kept = SYMMETRIC.designs
    cards = [replace(redrawn.twin(), id=redrawn.id), replace(renamed, id="<i>"), *RIGGED.cards[:4], *kept]
    old, new = (
        Deck(SYMMETRIC.designs, SYMMETRIC.rules),
        Deck(cards, replace(SYMMETRIC.rules, hand=2, head_start={"pipes": [0.5, 0]})),
    )
    data = compare(cardgen, old, new, "--json").json
    assert (data["added"], data["removed"], data["changed"]) == (["rigged"], [gone.id], [redrawn.id])
    assert (data["renamed"], data["rules"]) == (
        {renamed.id: "<i>"},
        {"hand": {"old": 3, "new": 2}, "head_start": {"old": None, "new": {"pipes": [0.5, 0]}}},
    )
    page = Path("output/compare.html").read_text("utf-8")
    assert page.count('role="img"') == 6
    assert "&lt;i&gt;" in page
    assert "hand from 3 to 2, head_start from none to {pipes: [0.5, 0]}" in page


def test_the_deck_that_cannot_be_played_is_named(cardgen):
    ran = compare(cardgen, SYMMETRIC, random_deck(1, 5, **RULES))
    assert (ran.status, ran.err.split(":")[0]) == (2, "new.yaml")
