from collections import Counter
from dataclasses import replace

import pytest

from cardgen.deck.diff import ChangedDesign, copies_missing, diff_decks
from engine import Card, Deck
from tests.decks import random_deck

BEND = Card.parse("bend", light=["W-NW"], dark=["NE-E-SE-SW"], floors="light")
LINE = Card.parse("line", light=["W-E"], dark=["NW-NE", "SW-SE"], floors="dark")
CAPS = Card.parse("caps", light=["W", "E"], dark=["NW-NE", "SW-SE"], floors="dark")


def test_a_card_turned_round_or_moved_has_not_changed():
    assert not diff_decks(Deck([BEND, LINE]), Deck([LINE, BEND.turned()]))


def test_added_and_removed():
    diff = diff_decks(Deck([BEND, LINE]), Deck([BEND, CAPS]))
    assert (diff.added, diff.removed, diff.changed, diff.renamed) == ((CAPS,), (LINE,), (), ())


def test_a_new_face_and_a_new_count_are_changes():
    redrawn = replace(CAPS, id="line")
    changed = diff_decks(Deck([BEND, LINE]), Deck([BEND, BEND, redrawn])).changed
    assert changed == (ChangedDesign(BEND, BEND, 1, 2), ChangedDesign(LINE, redrawn, 1, 1))
    assert [change.redrawn for change in changed] == [False, True]


def test_a_renamed_card_needs_printing_only_if_ids_are_printed():
    elbow = replace(BEND.turned(), id="elbow")
    old, new = Deck([BEND]), Deck([elbow])
    diff = diff_decks(old, new)
    assert (diff.added, diff.removed, diff.renamed) == ((), (), (ChangedDesign(BEND, elbow, 1, 1),))
    assert copies_missing(new, old, ids_printed=False) == ()
    assert copies_missing(new, old, ids_printed=True) == (elbow,)


def test_a_new_id_for_a_face_that_the_deck_has_is_the_one_to_print():
    again = replace(BEND, id="again")
    assert copies_missing(Deck([again, BEND]), Deck([BEND]), ids_printed=False) == (again,)


@pytest.mark.parametrize("seed", range(5))
def test_taking_out_and_adding_turns_the_old_box_into_the_new_with_no_card_to_spare(seed):
    old = random_deck(seed)
    added = [replace(card, id=f"new {card.id}") for card in old.cards[5:20] + random_deck(seed + 9, 6).cards[:1]]
    new = Deck([*old.cards[10:], *added])

    def faces(cards):
        return Counter(card.face for card in cards)

    assert faces(copies_missing(new, old, ids_printed=False)) == faces(new.cards) - faces(old.cards)
    assert faces(copies_missing(old, new, ids_printed=False)) == faces(old.cards) - faces(new.cards)
