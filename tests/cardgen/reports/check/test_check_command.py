import subprocess
import sys
from pathlib import Path

from cardgen.deck import load_deck
from cardgen.deck.cases import load_cases
from tests.decks import STARTER_DECK

WORKING = """cards:
  - {id: ends, light: [W, E], dark: [NW-NE, SW-SE], floors: [light, dark], count: 18, twin: true}
"""
BROKEN = """name: Half made
cards:
  - {id: plain, light: [W-E, NW-NE, SW-SE], floors: [light, dark], count: 35}
  # a comment
  - {id: alone, dark: [W-NW-NE-E-SE-SW], floors: dark}
"""


def write(text):
    Path("deck.yaml").write_text(text, encoding="utf-8")


def test_warnings_fail_only_under_strict(cardgen):
    write(WORKING)
    lenient, strict = cardgen("check"), cardgen("check", "--strict")
    assert (lenient.status, strict.status) == (0, 1)
    assert lenient.out.splitlines()[1] == "The deck works, with 1 warning."
    assert "fails --strict" in strict.out.splitlines()[1]
    assert cardgen("check", "--strict", "--json").json["ok"] is False
    assert not Path("output").exists()


def test_an_error_names_its_card_its_line_and_a_cure(cardgen):
    write(BROKEN)
    ran = cardgen("check")
    first = ran.out.split("\n\n")[1].splitlines()
    assert (ran.status, first[0]) == (1, "deck.yaml:5: error: isolated-card")
    assert '"alone"' in first[1]
    assert any(line.startswith("  Cure: ") for line in first)
    assert "Cards: plain (line 3) and alone (line 5)." in ran.out
    assert max(map(len, ran.out.splitlines())) <= 100


def test_json_keeps_proofs_apart_from_witnesses(cardgen):
    write(BROKEN)
    data = cardgen("check", "--json").json
    errors = [(found["code"], found["cards"], found["lines"]) for found in data["findings"][:2]]
    assert errors == [("isolated-card", ["alone"], [5]), ("goal-unreachable", ["alone"], [5])]
    assert (data["ok"], data["cards"], data["holes"]["filled"], data["holes"]["of"]) == (False, 36, 2, 36)
    assert data["no_cap"]["light"] == {"chance": 1.0, "exact": "1/1", "cards_with_a_cap": 0}
    assert [deal["turns"] for deal in data["deals"]] == [[14, 14], [8, 8, 8], [9, 9, 9, 9]]
    pieces = {(piece["card"], piece["goal"], piece["ports"]): piece for piece in data["pieces"]}
    assert pieces["alone", "dark-pipes", "W-NW-NE-E-SE-SW"]["status"] == "impossible"
    assert pieces["plain", "light-pipes", "NW-NE"]["witness"]["expect"]["took"][0] == ["plain", "plain"]


def test_a_piece_that_the_search_gave_up_on_is_not_called_impossible(cardgen, monkeypatch):
    monkeypatch.setattr("engine.check.closing.MOST_CARDS_SEARCHED", 2)
    write("cards: [{id: line, light: [W-E, NW], dark: [NE, SE, SW], floors: [light, dark], count: 36}]")
    assert "None found within 2 cards, and no proof, for the light pipe W-E of line" in cardgen("check").out
    assert "unclosable-piece" not in {found["code"] for found in cardgen("check", "--json").json["findings"]}


def test_a_file_that_is_no_deck_exits_with_2(cardgen):
    write("cards: [{id: a}]")
    assert cardgen("check").status == 2


def test_weak_contrast_is_a_finding(cardgen):
    write(WORKING + "theme: {colours: {light_pipe: grey, dark_pipe: dimgrey}}\n")
    assert "weak-contrast" in {found["code"] for found in cardgen("check", "--json").json["findings"]}


def test_witnesses_are_drawn_under_safe_names_and_pass_as_cases(cardgen):
    write(WORKING.replace("id: ends", 'id: "../<a>"'))
    data = cardgen("check", "--witnesses", "--out", "here", "--json").json
    closed = sum(found["status"] == "closed" for found in data["pieces"] + data["smallest_sets"])
    assert len(list(Path("here/witnesses").glob("*/*.svg"))) == closed > 12
    cases = load_cases(Path("here/witnesses/cases.yaml")).cases
    assert [case.passes() for case in cases] == [True] * closed
    assert {laid.card for case in cases for laid in case.table} <= set(load_deck().deck.designs)


def test_the_same_answer_under_any_hash_seed_and_without_heavy_imports(monkeypatch):
    script = (
        "import sys; from cardgen.cli.main import main; main(['check', sys.argv[1], '--json']);"
        "assert not {'numpy', 'numba'} & set(sys.modules)"
    )
    answers = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        answers.add(
            subprocess.run([sys.executable, "-c", script, STARTER_DECK], capture_output=True, check=True).stdout
        )
    assert len(answers) == 1
