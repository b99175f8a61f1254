"""The verifier can fail: each test rewrites one line of the engine, and `verify` must name the rule that it broke."""

import inspect
import textwrap
from pathlib import Path

import pytest

from cardgen.deck.card_list import Entry, entry_to_yaml
from cardgen.deck.cases import load_cases
from cardgen.reports.verify.results import verify_rules
from engine import Card, Deck, Game, HouseRules, Placement, Table, Variant, View
from engine.rules import game, house_rules, record_json, sets
from engine.rules.table import Surroundings
from engine.verify.invariants import Invariant
from engine.verify.trials import run_trial
from tests.decks import random_deck

DECK = random_deck(5, 24, symmetric=True, deal=3, hand=2)
NO_GAMES = Deck(DECK.cards[:1])

# The rule, where it is written, a line of it, and the mistake.
MISTAKES = [
    ("R1", Game._discard, "len(cards) != due", "len(cards) > due"),
    ("R2", house_rules.discards_return, "players == 4", "False"),
    ("R3", Table.surroundings, "covering(west) or covering(east)", "covering(west)"),
    ("R4", Table.with_card, "if not there.is_free", "if self and not there.meetings"),
    ("R5", Surroundings.clashes, "[theirs]:", "[theirs] and port % 3 == 0:"),
    ("R6", Surroundings.clashes, "[theirs]:", "[theirs] or laid.card.floors != card.floors:"),
    (
        "R7",
        sets._follow,
        "elif until_leak:",
        "elif len(pieces) > 1:\n                pass\n            elif until_leak:",
    ),
    ("R7", sets.Group.closed, "not self.leaks", "not self.leaks and any(len(p.ports) == 1 for _, p in self.pieces)"),
    ("R8", Table.is_column, "return not self.covering(square)", "return False"),
    ("R9", sets._follow, "beyond.goal is goal and ", ""),
    ("R9", sets.Group.closed, "not self.leaks", "not self.leaks and len(self.cards) > 1"),
    ("R10", sets.take_turn, "clockwise_from(mover,", "clockwise_from(0,"),
    (
        "R10",
        sets.take_turn,
        "clockwise_from(mover, len(goals))",
        "[(mover - n) % len(goals) for n in range(len(goals))]",
    ),
    ("R11", sets.take_turn, "in sets[seat]:", "in closed_sets(with_card.without(taker), goals[seat], rules):"),
    ("R12", Game._play, "self.pile.pop(0)", "self.pile.pop()"),
    ("R13", Game._next_turn, "Phase.PLAY if waiting else", "Phase.PLAY if waiting and self.pile else"),
    ("R14", game.winners_of, "max(pooled)", "min(pooled)"),
    ("R14", game.side_points, "score + start", "score"),
    ("R15", Game.__init__, "self.variant.goals[s]", "self.variant.goals[1 - s]"),
    ("R16", Variant.goals, "== self.value", '== "pipes"'),
    ("R17", View.goals_on_offer, "else self.goals", "else ()"),
    ("R18", Variant.side, "if self is Variant.TEAMS", "if False"),
    ("R19", HouseRules.sweep_brings_choice, "return variant.chooses_goals", "return False"),
    ("R19", Game._choose_goal, "[None] * self.players", "list(self.goals)"),
    ("D1", sets._follow, "in part.ports", "in [p for x in laid.card.pieces if x.goal is goal for p in x.ports]"),
    ("D2", Card.patches, "in TOUCHING_WEDGES", "in TOUCHING_WEDGES[:6]"),
    ("D3", house_rules.discards_return, "players == 4", "players >= 3"),
    ("D4", Game.__init__, "self.to_move: Seat = 0", "self.to_move: Seat = 1"),
    ("D5", Placement.edges, "back, left, ahead, right =", "back, right, ahead, left ="),
    ("D6", Table.is_column, "in neighbours(square)", "in neighbours(square)[1:]"),
    ("D7", HouseRules.columns_close, " or self.columns_bound_floors", ""),
    ("D7", HouseRules.columns_close, "or self.columns_bound_floors", "or True"),
    ("D8", sets.take_turn, "in sets[seat]:", "in [s for s in sets[seat] if Laid(card, placement) in s.cards]:"),
    (
        "D9",
        sets.take_turn,
        "if sets is not nothing:",
        "if any(sets := [[*own] or closed_sets(with_card, g.swapped) for own, g in zip(sets, goals)]):",
    ),
    ("D10", game.winners_of, "== max(pooled))", "== max(pooled))[:1]"),
    ("D11", Variant.side, "(seat % 2, seat % 2 + 2)", "(seat, seat ^ 1)"),
    ("D12", Game._play, "turn.swept and", "turn.swept and turn.took[self.to_move] and"),
    ("D12", Game._play, "any(self.hands) and ", ""),
    ("D12", Game._play, "if self.pile:", "if self.pile and not turn.swept:"),
    ("D12", View.goals_on_offer, "(self.goals[self.seat],) if", "self.goals if"),
]

BREACHES = {
    Invariant.CARDS_KEPT: (Game._play, "+= cards", "+= cards[:1]"),
    Invariant.PIPES_MATCH: (Surroundings.clashes, "[theirs]:", "[theirs] and port % 3 == 0:"),
    Invariant.SETS_TAKEN: (sets.take_turn, "clockwise_from(mover, len(goals))", "[mover]"),
    Invariant.TURNING: (
        sets.Group.closed,
        "not self.leaks",
        'not self.leaks and self.cards[0].placement.facing != "east"',
    ),
    Invariant.SHIFTING: (
        sets.Group.closed,
        "not self.leaks",
        "not self.leaks and self.cards[0].placement.at[0] > -999",
    ),
    Invariant.SWAPPING: (sets.Group.closed, "not self.leaks", 'not self.leaks and self.goal.colour == "light"'),
    Invariant.ENDS_ON_TIME: (Game._next_turn, "Phase.PLAY if waiting else", "Phase.PLAY if waiting and self.pile else"),
    Invariant.REPLAYS: (record_json.event_to_json, '"facing": placement.facing', '"facing": "east"'),
}


def break_engine(monkeypatch, where, line, mistake):
    """Swapping the function's code reaches every module that has imported it."""
    function = getattr(where, "fget", None) or getattr(where, "func", where)
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(line) == 1, f"{function.__qualname__} has changed, so this mistake needs a new place"
    module = compile(source.replace(line, mistake), "broken", "exec")
    (code,) = (part for part in module.co_consts if getattr(part, "co_name", None) == function.__name__)
    monkeypatch.setattr(function, "__code__", code)


@pytest.fixture
def deck_file(tmp_path):
    cards = "".join(f"  - {entry_to_yaml(Entry(card, count))}\n" for card, count in DECK.counts.items())
    (tmp_path / "deck.yaml").write_text(f"rules: {{deal: 3, hand: 2}}\ncards:\n{cards}")


@pytest.mark.parametrize(("rule", "where", "line", "mistake"), MISTAKES, ids=[mistake[0] for mistake in MISTAKES])
def test_a_case_of_the_broken_rule_fails(monkeypatch, rule, where, line, mistake):
    break_engine(monkeypatch, where, line, mistake)
    assert any(rule in result.rule_ids for result in verify_rules(NO_GAMES, games=1, seed=0).failed)


@pytest.mark.parametrize("invariant", Invariant)
def test_each_invariant_can_be_broken(monkeypatch, invariant):
    break_engine(monkeypatch, *BREACHES[invariant])
    trials = (run_trial(DECK, Variant.OPEN, 4, str(seed)) for seed in range(5))
    assert any(breach.invariant is invariant for trial in trials for breach in trial.breaches)


@pytest.mark.usefixtures("deck_file")
def test_a_broken_turn_leaves_a_small_case_that_fails_until_the_engine_is_mended(cardgen):
    with pytest.MonkeyPatch.context() as broken:
        break_engine(broken, *BREACHES[Invariant.SETS_TAKEN])
        ran = cardgen("verify", "--games", 1, "--json")
        (failure,) = (failure for failure in ran.json["failures"] if failure["name"] == Invariant.SETS_TAKEN)
        assert (ran.status, failure["expected"] != failure["actual"]) == (1, True)
        assert "<svg" in Path(failure["diagram"]).read_text(encoding="utf-8")
        assert 1 <= len(load_cases(Path(failure["file"])).cases[0].table) <= 4
        files = [failure["file"] for failure in ran.json["failures"]]
        assert {cardgen("verify", "--cases", file).status for file in files} == {1}
    assert {cardgen("verify", "--cases", file).status for file in files} == {0}
    assert cardgen("verify", "--games", 1).status == 0
    assert not Path("output/verify").exists()


@pytest.mark.usefixtures("deck_file")
def test_a_broken_game_leaves_a_record_that_shows_it_again(cardgen, monkeypatch):
    break_engine(monkeypatch, *BREACHES[Invariant.CARDS_KEPT])
    ran = cardgen("verify", "--games", 1)
    (record,) = Path("output/verify").glob("*.jsonl")
    assert (ran.status, f"cardgen replay {record}" in ran.out) == (1, True)
    assert "<svg" in record.with_suffix(".svg").read_text(encoding="utf-8")
    again = cardgen("replay", record)
    assert (again.status, "cards lost" in again.out) == (1, True)


@pytest.mark.usefixtures("deck_file")
def test_an_engine_that_crashes_is_a_failure_too(cardgen, monkeypatch):
    break_engine(monkeypatch, sets._follow, "columns.append(faced)", "columns.append(1 / 0)")
    ran = cardgen("verify", "--games", 1)
    assert (ran.status, "ZeroDivisionError" in ran.out) == (1, True)
