import itertools

import numpy as np
import pytest

from engine import Card, Facing, IllegalAction, Placement, Play, Port, SetupError, Table, take_turn
from tests.decks import random_deck, random_game

PLAIN = Card.parse("plain", light=["W-NW-NE-E-SE-SW"], floors="light")


def test_facing_south_puts_the_east_square_below_and_nw_to_the_right():
    placement = Placement((4, 7), Facing.SOUTH)
    assert placement.squares == ((4, 7), (4, 8))
    assert placement.edges[Port.NW] == ((4, 7), (5, 7))


def test_laying_leaves_the_old_table_as_it_was():
    empty = Table()
    assert len(empty.lay(PLAIN, Placement((0, 0)))) == 1
    assert len(empty) == 0


def test_overlap_is_reported_before_mismatch():
    table = Table().lay(PLAIN, Placement((0, 0)))
    for at, reason in (((1, 0), "overlap"), ((2, 0), "mismatch")):
        with pytest.raises(IllegalAction) as refusal:
            table.lay(PLAIN.twin(), Placement(at))
        assert refusal.value.reason == reason


def test_an_empty_table_lists_one_place():
    assert Table().places() == [Placement((0, 0))]


def test_one_card_has_known_numbers_of_places():
    # 16 dominoes touch it. Of the ten squares two steps off, 22 dominoes lead outwards and 2 sideways.
    # Each domino lies two ways round.
    table = Table().lay(PLAIN, Placement((0, 0)))
    assert sum(map(table.touches, table.places())) == 2 * 16
    assert len(table.places()) == 2 * (16 + 24) + 1
    assert len(table.places_for(PLAIN.twin())) == 2 * 24 + 1


@pytest.mark.parametrize("seed", range(3))
def test_the_list_of_places_agrees_with_trying_every_square(seed):
    table = random_game(random_deck(seed, 26), seed=seed).table
    covered = [square for laid in table for square in laid.placement.squares]

    def steps_away(placement):
        return min(abs(x - u) + abs(y - v) for x, y in placement.squares for u, v in covered)

    every = (Placement((x, y), facing) for y, x in itertools.product(range(-22, 23), repeat=2) for facing in Facing)
    *near, far = table.places()
    assert near == [placement for placement in every if steps_away(placement) in (1, 2)]
    assert steps_away(far) > 2


def test_the_grid_has_no_edge():
    table = Table().lay(PLAIN, Placement((0, 0))).lay(PLAIN, Placement((-(10**30), 10**30), Facing.NORTH))
    assert len(table.places()) == 2 * 80 + 1


def test_a_goal_may_be_given_as_its_word():
    cap = Card.parse("cap", light=["W", "E"], dark=["NW-NE", "SW-SE"], floors="light")
    turn = take_turn(Table().lay(cap, Placement((0, 0))), cap, Placement((2, 0)), ["light-pipes", "dark-pipes"], 0)
    assert [len(cards) for cards in turn.took] == [2, 0]


def test_a_square_is_two_whole_numbers_of_any_kind():
    assert repr(Placement(np.array([1, 2])).at) == "(1, 2)"
    for wrong in ((1.0, 2), (True, 2), (1, 2, 3)):
        with pytest.raises(SetupError, match="two whole numbers"):
            Placement(wrong)


def test_a_program_can_keep_notes_on_a_table_and_read_a_play_as_a_dict():
    card, place = Card.parse("cap", light=["E"], dark=["W-NW-NE-SE-SW"], floors="dark"), Placement((0, 0))
    table = Table().lay(card, place)
    table.note = "mine"
    assert table.note == "mine"
    assert vars(Play(card, place)) == vars(*table) == {"card": card, "placement": place}
