from pathlib import Path

import pytest

from cardgen import __version__
from cardgen.cli.main import COMMANDS
from cardgen.deck import load_deck
from cardgen.deck.wording import standard_wording
from cardgen.files.signature import is_sealed
from tests.decks import ROOT, STARTER_DECK


def test_help_and_version(cardgen):
    assert cardgen("--version").out == f"cardgen {__version__}\n"
    ran = cardgen()
    assert ran.status == 0
    assert all(name in ran.out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_is_in_the_manual(cardgen, name):
    ran = cardgen(name, "--help")
    assert ran.status == 0
    assert "--json" in ran.out
    assert f"`cardgen {name}" in (ROOT / "docs/commands.md").read_text(encoding="utf-8")


def test_a_misspelt_command(cardgen):
    ran = cardgen("biuld")
    assert (ran.status, ran.out) == (2, "")
    assert 'Did you mean "build"?' in ran.err


@pytest.mark.parametrize("arguments", [("--json", "build"), ("build", "--json")])
def test_bad_input_is_one_json_object_too(cardgen, arguments):
    Path("deck.yaml").write_text("format: 1\ncards: []\n")
    ran = cardgen(*arguments)
    assert (ran.status, ran.json["ok"]) == (2, False)
    assert [(error["file"], error["line"]) for error in ran.json["errors"]] == [("deck.yaml", 2)]


@pytest.mark.parametrize(
    ("arguments", "path"), [((), "deck.yaml"), (("my/game",), "my/game/deck.yaml"), (("mine.yaml",), "mine.yaml")]
)
def test_init_writes_the_standard_deck(cardgen, arguments, path):
    assert cardgen("init", *arguments, "--json").json == {"written": [path]}
    assert Path(path).read_bytes() == STARTER_DECK.read_bytes()
    assert not is_sealed(Path(path)), "the deck is the user's, and no command may write over it"


def test_init_never_overwrites(cardgen):
    Path("deck.yaml").touch()
    ran = cardgen("init")
    assert (ran.status, Path("deck.yaml").read_bytes()) == (2, b"")
    assert "exists already" in ran.err


def test_init_writes_a_wording_that_works_as_it_says(cardgen):
    cardgen("init")
    line = cardgen("init", "--wording").out.splitlines()[-1]
    with Path("deck.yaml").open("a") as deck:
        deck.write(f"\n{line}\n")
    deck_file = load_deck()
    assert (deck_file.named_files, deck_file.warnings) == ((Path("wording.txt"),), ())
    assert deck_file.rulebook.source == standard_wording().source
    assert cardgen("init", "--wording").status == 2
