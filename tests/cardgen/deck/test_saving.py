import random
from dataclasses import replace

import pytest
from PIL import Image

from cardgen.deck import as_deck_file, load_deck, save_deck
from cardgen.deck.rewriting import with_entries
from cardgen.deck.saving import save_copy
from cardgen.errors import InputError
from engine import Deck, HouseRules
from tests.cardgen.deck.test_includes import cards
from tests.cardgen.deck.test_rewriting import AWKWARD_IDS, LINES, NEW, comments
from tests.decks import random_card

SMALL = Deck([NEW.card])


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.yaml").write_text(LINES, encoding="utf-8")
    return tmp_path / "mine.yaml"


def test_a_plain_deck_loads_again_as_the_same_deck(tmp_path):
    rng = random.Random(0)
    designs = [random_card(rng, card_id) for card_id in AWKWARD_IDS]
    rules = HouseRules(deal=3, hand=2, sweep_choice="never", cards_used=9, head_start={"pipes": [0.5, 0]})
    deck = Deck([designs[0], designs[0].twin(), designs[1], *designs[1:]], rules, "&Co #2")
    saved = save_deck(deck, tmp_path)
    assert saved == load_deck(tmp_path / "deck.yaml")
    assert (saved.deck, saved.entries[0].twin, saved.warnings) == (deck, True, ())


def test_a_plain_deck_has_no_sources():
    deck_file = as_deck_file(SMALL)
    assert (deck_file.deck, deck_file.sources, deck_file.line_of("new")) == (SMALL, (), None)


def test_only_an_unedited_file_of_cardgens_is_replaced_unless_asked(tmp_path, mine):
    save_deck(load_deck(mine), path := tmp_path / "new.yaml")
    assert save_deck(SMALL, path).deck == SMALL
    path.write_text(path.read_text() + "# my note\n")
    for theirs in path, mine:
        before = theirs.read_bytes()
        with pytest.raises(InputError, match="overwrite=True"):
            save_deck(SMALL, theirs)
        assert theirs.read_bytes() == before
        save_deck(SMALL, theirs, overwrite=True)
        assert load_deck(theirs).deck == SMALL


def test_changes_made_in_python_are_saved_and_the_comments_stay(mine):
    old = load_deck(mine)
    deck = Deck([*old.deck.cards[1:], NEW.card], HouseRules(deal=7), "Other")
    changed = replace(old, deck=deck, printing=old.printing.changed(paper="letter")).in_language("da")
    save_deck(changed, mine, overwrite=True)
    new = load_deck(mine)
    assert (new.deck, new.printing, new.language) == (deck, changed.printing, "da")
    assert comments(new.source) == comments(old.source)


def test_what_would_not_load_again_is_refused(tmp_path, mine):
    old = load_deck(mine)
    for deck in Deck([replace(NEW.card, id=" a")]), replace(old, theme=old.theme.rebased("low-ink")):
        with pytest.raises(InputError):
            save_deck(deck, tmp_path / "new.yaml")
    assert list(tmp_path.iterdir()) == [mine]


def test_a_copy_in_another_folder_finds_its_files_and_has_its_own_sheet(tmp_path):
    (tmp_path / "old").mkdir()
    Image.new("RGB", (1050, 525)).save(tmp_path / "old/my art.png")
    (tmp_path / "base.yaml").write_text(cards("a"))
    (tmp_path / "old/cards.csv").write_text(sheet := "id,light,floors,why\nb,W-E-NW-NE-SE-SW,dark,because\n")
    (tmp_path / "old/deck.yaml").write_text(
        "include: [../base.yaml]\ncards: cards.csv\ntheme:\n  back_image: &art my art.png\n  dark_floor_image: *art\n"
    )
    old, out = load_deck(tmp_path / "old"), tmp_path / "far/away/fair.yaml"
    draft = with_entries(old, [*old.entries, NEW])
    for _ in range(2):
        copy, (note,) = save_copy(draft, out)
    assert sorted(path.name for path in out.parent.iterdir()) == ["fair-cards.csv", "fair.yaml"]
    assert "fair-cards.csv" in note
    assert (load_deck(out).deck, copy.entries[0].notes) == (draft.deck, (("why", "because"),))
    assert load_deck(out).theme.dark_floor_image
    assert (tmp_path / "old/cards.csv").read_text() == sheet

    assert save_copy(old, out)[0].sheet.path.name == "fair-cards-2.csv"
    (tuned := out.parent / "fair-cards-2.csv").write_text(sheet.replace("dark", "light"))
    with pytest.raises(InputError, match="your own work"):
        save_copy(draft, out)
    assert (load_deck(out).sheet.path, tuned.read_text()) == (tuned, sheet.replace("dark", "light"))
    with pytest.raises(InputError, match="input"):
        save_deck(old, tmp_path / "base.yaml", overwrite=True)


@pytest.mark.parametrize("name", ["fair.csv", "fair.XLSX", "cards.pdf", "deck.printed.json"])
def test_a_deck_is_not_saved_as_another_kind_of_file(tmp_path, name):
    with pytest.raises(InputError, match="another kind of file"):
        save_deck(SMALL, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_an_expansion_takes_other_cards_and_keeps_what_it_inherits(tmp_path):
    (tmp_path / "base.yaml").write_text("name: Base\n" + cards("a"))
    (tmp_path / "more.yaml").write_text("include: base.yaml\n" + cards("b"))
    old = load_deck(tmp_path / "more.yaml")
    new = save_deck(replace(old, deck=Deck([*old.deck.cards, NEW.card])), tmp_path / "new.yaml")
    assert (new.deck.name, [card.id for card in new.deck]) == ("Base", ["a", "b", "new"])
    with pytest.raises(InputError, match=r"the cards would read back differently.* Keep the included cards first"):
        save_deck(replace(old, deck=Deck(old.deck.cards[::-1])), tmp_path / "new.yaml")


def test_an_id_that_a_file_would_change_is_named(tmp_path):
    with pytest.raises(InputError, match=r"the id 'e.u0301' would read back differently"):
        save_deck(Deck([replace(NEW.card, id="e\u0301")]), tmp_path)


def test_a_name_that_ends_in_a_slash_is_a_folder(tmp_path):
    saved = save_deck(SMALL, f"{tmp_path}/new/")
    assert repr(saved) == f"<DeckFile {tmp_path / 'new/deck.yaml'}: 1 card>"
