"""`take_turn` looks only round the new card. These tests hold it to a search of the whole table."""

import copy
import random

import pytest

from engine import Bot, Game, Goal, Laid, Phase, Placement, Record, Table, closed_sets, take_turn
from engine.verify.script import Script
from tests.decks import random_deck, random_game


@pytest.mark.parametrize("columns_bound_floors", [True, False])
@pytest.mark.parametrize(("variant", "players"), [("pipes", 2), ("floors", 2), ("open", 4)])
def test_every_preview_finds_the_sets_of_a_full_search_in_the_same_order(variant, players, columns_bound_floors):
    deck = random_deck(variant, 20, deal=2, hand=2, columns_bound_floors=columns_bound_floors)
    game, bot, closed = Game(deck, variant, players), Bot(random.Random(1)), []
    while not game.over:
        view = game.view()
        for play in view.plays() if view.phase is Phase.PLAY and len(view.table) % 3 == 1 else ():
            turn = view.preview(play)
            assert turn.sets == tuple(tuple(closed_sets(turn.table, goal, deck.rules)) for goal in view.goals)
            assert [*turn.after] == [laid for laid in turn.table if not any(laid in took for took in turn.took)]
            closed += sum(turn.sets, ())
        game.apply(bot.act(view))
    assert closed


def test_a_set_left_by_other_goals_is_found_far_from_the_new_card():
    game = random_game(random_deck(3, 90))
    floors = [Goal.LIGHT_FLOORS, Goal.DARK_FLOORS]
    left = {laid for goal in floors for group in closed_sets(game.table, goal) for laid in group.cards}
    turn = take_turn(game.table, game.deck.cards[0], game.table.far_place(), floors, 0)
    assert set(sum(turn.took, ())) == left != set()


def test_a_large_table_keeps_its_order_and_leaves_earlier_tables_alone():
    card, rng = random_deck(1).cards[0], random.Random(0)
    table, lying, history = Table(), [], []
    for _ in range(600):
        laid = Laid(card, Placement((3 * rng.randrange(15), 2 * rng.randrange(15))))
        if laid in lying:
            table, lying = table.without([laid, laid]), [other for other in lying if other != laid]
        else:
            table, lying = table.lay(card, laid.placement), [*lying, laid]
        history.append((table, lying))
    for table, lying in history[::20]:
        assert ([*table], len(table), [*copy.deepcopy(table)]) == (lying, len(lying), lying)
        assert all(table.covering(laid.placement.at) == laid for laid in lying)


def test_replay_does_not_look_at_the_whole_table_each_turn(monkeypatch):
    record = Record.of(random_game(random_deck(1, 60)))
    walks = []
    monkeypatch.setattr(Table, "__iter__", lambda table, walk=Table.__iter__: walks.append(len(table)) or walk(table))
    record.replay()
    assert not any(walks)
    assert Script(record=record).fault() is None
