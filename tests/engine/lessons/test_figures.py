import os
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import count, islice

import pytest

from engine import Card, Deck, Goal, HouseRules, Port, Table, closed_sets
from engine.lessons.figure import Lesson
from engine.lessons.patterns import drawn, touching
from engine.lessons.search import find_figures
from engine.rules.cards import Layer, cross
from tests.decks import ROOT, random_card, random_deck

DECKS = {
    **{f"random {seed}": random_deck(seed, columns_bound_floors=seed % 2 == 0) for seed in range(6)},
    "small": random_deck(7, 18),
    "one card": random_deck(8, 1),
    "one card, open floors": random_deck(8, 1, columns_bound_floors=False),
    "only caps": Deck([Card.parse("example-ends", light=["W", "NW", "NE"], dark=["E", "SE", "SW"], floors="dark")] * 9),
}


@cache
def figures_of(name):
    return find_figures(DECKS[name])


def all_of(figures):
    return [*figures.lessons.values(), *figures.example]


def cards_in(figure):
    return [laid.card for laid in (*figure.case.table, figure.case.play)]


@pytest.mark.parametrize("name", DECKS)
def test_every_figure_passes_as_a_case_that_could_arise(name):
    deck, figures = DECKS[name], figures_of(name)
    assert list(figures.lessons) == list(Lesson)
    for figure in all_of(figures):
        case = figure.case
        assert case.expect == case.judge()
        assert case.rules == deck.rules
        assert len(cards_in(figure)) <= 6
        assert not any(closed_sets(case.table, goal, case.rules) for goal in case.goals)
        if figure.stand_in:
            assert not any(card.id in deck for card in cards_in(figure))
        else:
            assert Counter(cards_in(figure)) <= Counter(deck.cards)


@pytest.mark.parametrize("name", DECKS)
def test_each_figure_shows_its_lesson(name):
    shown = figures_of(name).lessons
    group = {lesson: figure.groups[0] for lesson, figure in shown.items() if figure.groups}
    for lesson, touches in {Lesson.MATCH: True, Lesson.APART: False, Lesson.AFAR: False}.items():
        assert shown[lesson].case.table.touches(shown[lesson].case.play.placement) is touches
    assert shown[Lesson.CLASH].case.judge().reason == "mismatch"

    open_floors = set() if DECKS[name].rules.columns_bound_floors else {Lesson.FLOOR_COLUMN}
    leaking = {Lesson.LEAK, Lesson.HOLE, Lesson.FLOOR_LEAK} | open_floors
    assert {lesson for lesson in group if not group[lesson].closed} == leaking
    assert {lesson for lesson in group if not shown[lesson].own_take} == leaking | {Lesson.OPPONENT, Lesson.UNHELD}
    assert {lesson for lesson in group if group[lesson].goal.layer is Layer.FLOORS} == {
        lesson for lesson in group if lesson.startswith("floor-")
    }

    assert any(len(pipe.ports) > 2 for _, pipe in group[Lesson.JUNCTION].pieces)
    crossed = group[Lesson.CROSSING].pieces
    assert any(
        cross(pipe, other) for laid, pipe in crossed for other in laid.card.pipes if (laid, other) not in crossed
    )
    assert group[Lesson.COLUMN].columns
    assert group[Lesson.AFAR].columns
    assert {laid.faces(port) for laid, port in group[Lesson.HOLE].leaks} <= set(shown[Lesson.HOLE].gaps)
    assert len(group[Lesson.FLOOR_ALONE].cards) == 1 < len(group[Lesson.FLOOR_SET].cards)
    assert shown[Lesson.FLOOR_COLUMN].turn.table.columns()
    assert shown[Lesson.OPPONENT].other_take
    assert 0 < shown[Lesson.SHARED].other_take < len(shown[Lesson.SHARED].groups[1].cards)
    twice = shown[Lesson.TWO_SETS]
    assert twice.own_take < sum(len(closed.cards) for closed in twice.turn.sets[twice.case.seat])
    assert shown[Lesson.SWEEP].turn.swept


@pytest.mark.parametrize("name", DECKS)
def test_floors_differ_where_the_cards_meet(name):
    case = figures_of(name).lessons[Lesson.FLOORS_DIFFER].case
    met = [(port, *meeting) for port in Port if (meeting := case.table.meeting(case.play.placement, port))]
    assert any(case.play.card.floors[port] is not laid.card.floors[theirs] for port, laid, theirs in met)


@pytest.mark.parametrize("name", DECKS)
def test_the_example_is_one_game_in_which_both_players_collect(name):
    turns, table = figures_of(name).example, Table()
    for number, figure in enumerate(turns):
        assert (figure.case.table, figure.case.seat) == (table, number % 2)
        table = figure.turn.after
    assert sorted(figure.case.seat for figure in turns if figure.own_take) == [0, 1]
    if not turns[0].stand_in:
        assert Counter(figure.case.play.card for figure in turns) <= Counter(DECKS[name].cards)


@pytest.mark.parametrize("name", [name for name in DECKS if name.startswith("random")])
def test_a_full_deck_needs_no_stand_ins_and_no_stray_sets(name):
    for figure in all_of(figures_of(name)):
        assert not figure.stand_in
        if figure.case.expect.legal:
            meant = {frozenset(group.pieces) for group in figure.groups}
            for goal in {*figure.case.goals, Goal.LIGHT_PIPES, Goal.DARK_PIPES}:
                found = closed_sets(figure.turn.table, goal, figure.case.rules)
                assert {frozenset(group.pieces) for group in found} <= meant


def test_only_what_a_deck_cannot_show_gets_stand_ins():
    shown = figures_of("only caps").lessons
    assert all(shown[lesson].stand_in for lesson in (Lesson.JUNCTION, Lesson.LOOP, Lesson.CROSSING, Lesson.FLOOR_SET))
    assert not any(shown[lesson].stand_in for lesson in (Lesson.MATCH, Lesson.CLASH, Lesson.CLOSED, Lesson.COLUMN))


def test_dark_plays_the_figure_where_light_cannot():
    ends = Card.parse("ends", dark=["W", "E"], light=["NW-SW", "NE-SE"], floors="light")
    figure = find_figures(Deck([ends] * 6, HouseRules(deal=2, hand=2))).lessons[Lesson.CLOSED]
    assert not figure.stand_in
    assert figure.case.goals[figure.case.seat] is Goal.DARK_PIPES


def test_the_figures_do_not_depend_on_the_hash_seed():
    script = (
        "from tests.decks import random_deck; from engine.lessons.search import find_figures;"
        "print(find_figures(random_deck(3, 30)))"
    )
    runs = [
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=ROOT,
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    ]
    assert runs[0] == runs[1] != b""


@pytest.mark.parametrize(
    ("one", "other", "crossing"),
    [("W-E", "NW-SW", True), ("W-E", "NW-NE", False), ("W-NE-SE", "NW-E", True), ("W-E", "NW", False)],
)
def test_pipes_cross_when_their_ports_alternate(one, other, crossing):
    caps = [port.name for port in Port if port.name not in f"{one}-{other}".split("-")]
    card = Card.parse("card", light=[one, other], dark=caps, floors="light")
    assert cross(*(pipe for pipe in card.pipes if pipe.goal is Goal.LIGHT_PIPES)) is crossing


def test_layouts_know_their_joints_and_gaps():
    pinwheel = drawn("AAB/DoB/DCC")[0]
    assert (len(pinwheel.across), len(pinwheel.at_gaps)) == (8, 4)
    assert [len(layout.across) // 2 for layout in touching(2)][:3] == [2, 2, 1]


def test_two_sets_on_one_card_are_found_in_a_deck_with_few_caps():
    for seed in range(4):
        rng = random.Random(seed)
        cards = (random_card(rng, f"c{number}") for number in count())
        sparse = islice((card for card in cards if sum(pipe.is_cap for pipe in card.pipes) <= 1), 24)
        shown = find_figures(Deck(one for card in sparse for one in (card, card.twin()))).lessons
        assert not shown[Lesson.TWO_SETS].stand_in
        assert not shown[Lesson.SHARED].stand_in


@pytest.mark.parametrize("turns", [2, 3, 4, 5, 7])
@pytest.mark.parametrize("name", ["random 0", "only caps"])
def test_the_example_is_no_longer_than_the_game_and_ends_with_a_set(name, turns):
    example = find_figures(Deck(DECKS[name].cards, HouseRules(deal=1, hand=1, cards_used=turns))).example
    assert len(example) == min(turns, 6)
    assert example[-1].own_take


@pytest.mark.parametrize("name", DECKS)
def test_a_floor_is_collected_though_an_open_one_of_its_colour_meets_it_at_a_corner(name):
    figure = figures_of(name).lessons[Lesson.FLOOR_CORNER]
    (x, y), other = next((point, other) for point, other in figure.corners.items() if not other.closed)
    round_it = {(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)}
    for group in (figure.groups[0], other):
        assert any({*laid.placement.edges[port]} <= round_it for laid, patch in group.pieces for port in patch.ports)
    assert (other.goal, bool(figure.own_take)) == (figure.groups[0].goal, True)
