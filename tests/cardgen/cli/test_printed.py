import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from cardgen.deck import Entry, load_deck
from cardgen.deck.card_list import entry_to_yaml
from cardgen.deck.on_paper import last_printed, note_printed
from cardgen.drawing.fonts import BOLD
from tests.decks import random_deck

A, B, C, D = (replace(card, id=name) for card, name in zip(random_deck(2).designs, "abcd", strict=False))
WAY = ("--paper", "letter", "--layout", "duplex-long", "--theme", "mono", "--offset", "1,-2")
NOTE, REPRINT = Path("deck.printed.json"), Path("output/reprint.pdf")


def save(*cards, more="", path="deck.yaml"):
    Path(path).write_text(more + "\ncards:\n" + "".join(f"- {entry_to_yaml(Entry(card))}\n" for card in cards))


@pytest.fixture
def build(cardgen):
    def run(*flags):
        ran = cardgen("build", *flags, "--only", "sheets", "--force")
        assert ran.status == 0, ran.err
        return ran

    return run


def test_a_reprint_holds_the_difference_and_is_printed_the_same_way_again_and_again(cardgen, build):
    save(A, B)
    build(*WAY)
    save(A, C)  # what counts is the build, and not the deck as it is by now
    assert "has changed since that build" in cardgen("printed").out
    shutil.rmtree("output")
    for old, new in (B, C), (C, D):
        save(A, new)
        ran = build()
        assert f"It has 1 × {new.id}.\nTake out of the box: 1 × {old.id}." in ran.out
        assert "old look" not in ran.err
        offered = REPRINT.read_bytes()
        assert cardgen("printed", "--json").json["theme"] == "mono"
        assert "No card needs printing again" in build().out
        assert not REPRINT.exists()
    NOTE.unlink()
    build(*WAY, "--cards", "d")
    assert REPRINT.read_bytes() == offered


def test_an_option_chosen_anew_counts_but_the_size_stays(cardgen, build):
    def paper_and_pages():
        pages = PdfReader(REPRINT).pages
        return round(min(pages[0].mediabox[2:]) / 72 * 25.4), len(pages)

    save(A)
    build(*WAY)
    cardgen("printed")
    save(A, B, more="print: {paper: a3}")
    build()
    assert paper_and_pages() == (297, 2)
    ran = build("--paper", "a4", "--layout", "bleed", "--card", "60")
    assert paper_and_pages() == (210, 1)
    assert "It has 1 × b." in ran.out
    assert all(said in ran.err for said in ("the printed cards have backs", "keeps the old look"))


@pytest.mark.parametrize(("flags", "back"), [((), "#0000ff"), (("--reprint",), "#ff0000")])
def test_the_printed_look_outlasts_its_files(cardgen, build, flags, back):
    shutil.copy(BOLD.source, "own.ttf")
    look = "name: Old\ntheme: {back_image: back.png, font: own.ttf, colours: {valve: teal}}\nprint: {layout: fold}"
    Image.new("RGB", (60, 30), "red").save("back.png")
    save(A, B, more=look)
    build("--cards", "b")
    in_the_old_look, theme = REPRINT.read_bytes(), load_deck().theme
    save(A, more=look)
    assert note_printed(load_deck()).deck_file.theme == theme
    Image.new("RGB", (60, 30), "blue").save("back.png")
    save(A, B, more=look)
    assert "keeps the old look" in build().err
    assert REPRINT.read_bytes() == in_the_old_look
    cardgen("printed", *flags)
    assert last_printed(load_deck()).deck_file.theme.back_image.mean_colour == back
    assert "old look" not in build().err


def test_an_expansion_is_printed_alone_and_as_its_base_was(cardgen, build):
    save(A, B, more="name: Base", path="base.yaml")
    build("base.yaml", *WAY)
    cardgen("printed", "base.yaml")
    save(C, D, more="name: More\ninclude: [base.yaml]\nmark: X")
    for _ in ("with the note of what was printed", "and with the flags in its place"):
        ran = build("--since", "base.yaml", *(() if Path("base.printed.json").exists() else WAY))
        assert "It has 1 × c, 1 × d.\nNo card needs taking out" in ran.out
        assert "differs" not in ran.err
        assert len(PdfReader(REPRINT).pages) == 2
        Path("base.printed.json").unlink(missing_ok=True)


def test_only_a_build_of_this_deck_can_be_noted(cardgen, build):
    save(A)
    save(B, path="other.yaml")
    assert "Run `cardgen build` first" in cardgen("printed").err
    build("other.yaml")
    assert "another deck" in cardgen("printed").err
    assert not NOTE.exists()


def test_a_damaged_note_costs_only_the_reprint_and_is_not_overwritten(cardgen, build):
    save(A)
    build()
    cardgen("printed")
    whole = NOTE.read_text()
    save(A, B)
    NOTE.write_bytes(whole.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "It has 1 × b." in build().out
    for damaged in (whole[:100], whole.replace('"count": 1', '"count": "x"'), "[]"):
        NOTE.write_text(damaged)
        assert "deck.printed.json: this note of what was printed is damaged" in build().err
        assert (cardgen("printed").status, NOTE.read_text()) == (2, damaged)


def test_a_shop_gets_the_back_of_the_printed_cards_with_a_reprint(cardgen, build):
    save(A)
    build("--layout", "single", "--theme", "mono")
    back = Path("output/back.pdf").read_bytes()
    cardgen("printed")
    save(A, B)
    assert "with reprint-back.pdf" in build().out
    assert Path("output/reprint-back.pdf").read_bytes() == back


def test_the_note_of_a_base_serves_as_old_and_as_nothing_else(cardgen, build):
    save(A, B, path="base.yaml")
    assert "expansion" not in build("base.yaml", *WAY).out
    cardgen("printed", "base.yaml")
    note = Path("base.printed.json").read_bytes()
    save(C, more="include: [base.yaml]")
    assert "To print only this expansion's cards, add `--since base.yaml`." in build().out
    reprint, anew = build("--since", "base.printed.json").out.split("To print the whole game anew:\ncards.pdf: ")
    assert ("2 pages of Letter" in reprint, "It has 1 × c." in reprint, "expansion" in anew) == (True, True, False)
    assert cardgen("check", "base.printed.json").err.count("\n") == 1
    assert cardgen("balance", "--budget", 0, "--games", 2, "--out", "base.printed.json").status == 2
    assert Path("base.printed.json").read_bytes() == note


def test_the_deck_can_be_compared_with_what_is_printed(cardgen, build):
    save(A, B, more="rules: {deal: 1, hand: 1}")
    build()
    cardgen("printed")
    save(A, C, more="rules: {deal: 1, hand: 1}")
    compared = cardgen("compare", NOTE, "deck.yaml", "--games", 2, "--json").json
    assert (compared["added"], compared["removed"]) == (["c"], ["b"])
