from threading import Event

import pytest

from engine.balance.brief import Brief
from engine.balance.redrawing import drawn
from engine.balance.search import BUDGETS, Balancer
from engine.rules.cards import Layer
from engine.simulate.targets import PIPES, TARGETS, Topic
from tests.engine.balance.stand_in import TOPICS, StandIn, deep_deck, spoiled

DEEP = deep_deck()
SPOILED = spoiled(DEEP, designs=4)


def searched(deck, targets=None, stop=None, **limits):
    targets = targets or {topic: TARGETS[topic] for topic in TOPICS}
    games = StandIn(DEEP, list(targets), stop)
    balancer = Balancer(deck, Brief(targets=tuple(targets.items()), **limits), 0, games)
    balancer.search()
    return balancer.best, games


def truly_missed(deck):
    figures = StandIn(DEEP).true_figures(deck)
    rounded = {topic_of: round(value) if value > 1 else value for topic_of, value in figures.items()}
    return {topic for (topic, *_), value in rounded.items() if not TARGETS[topic][0] <= value <= TARGETS[topic][1]}


def test_a_spoiled_deck_is_mended_with_few_changes_and_the_search_stops_there():
    best, games = searched(SPOILED)
    assert len(truly_missed(SPOILED)) >= 3
    assert truly_missed(best.deck) == set()
    assert best.changes <= 10
    assert games.spent < BUDGETS["expert"] / 2


def test_a_deck_that_meets_its_targets_gets_a_close_look_and_no_change():
    best, games = searched(DEEP)
    assert best.changes == 0
    assert 2_500 < games.spent < BUDGETS["expert"] / 10


def test_a_target_out_of_reach_uses_up_neither_the_cards_nor_the_budget():
    best, games = searched(DEEP, {Topic.EXPERT_SEATS: (0.7, 0.8), Topic.EXPERT_LAYERS: (0.47, 0.53)})
    assert best.changes <= 4
    assert games.spent < BUDGETS["expert"] * 0.6


def test_changes_that_are_not_needed_are_undone(monkeypatch):
    improve = Balancer._improve

    def wasteful(balancer, belief, shares):
        """Two cards swap floors, which does nothing."""
        belief = improve(balancer, belief, shares)
        draft = belief.draft
        one, other = [index for index, slot in enumerate(draft.slots) if slot == draft.before[index]][:2]
        for index, source in ((one, other), (other, one)):
            card = drawn(belief.draft.slots[index][0].pipes, belief.draft.slots[source][0].floors)
            draft = draft.with_slot(index, (card, card.twin()))
        balancer.best = draft
        needed.append(belief.draft.changes)
        return balancer._model.predicted(belief, draft)

    needed = []
    monkeypatch.setattr(Balancer, "_improve", wasteful)
    best, _ = searched(SPOILED)
    assert best.changes <= needed[0]
    assert truly_missed(best.deck) == set()


@pytest.mark.parametrize("layer", Layer)
def test_only_the_layer_that_may_change_does(layer):
    best, games = searched(
        SPOILED, {Topic.EXPERT_LAYERS: (0.17, 0.23), Topic.EXPERT_SEATS: (0.3, 0.7)}, layers=(layer,)
    )
    pairs = [(old[0], new[0]) for old, new in zip(best.before, best.slots, strict=True)]
    assert any(old.pipes != new.pipes for old, new in pairs) == (layer is Layer.PIPES)
    assert any(old.floors != new.floors for old, new in pairs) == (layer is Layer.FLOORS)
    assert (("expert", PIPES) in games.seatings_played) == (layer is Layer.PIPES)


def test_a_stop_is_heard_after_the_next_games():
    (stop := Event()).set()
    with pytest.raises(KeyboardInterrupt):
        searched(SPOILED, stop=stop)
