import pytest
from PIL import Image
from pypdf import PdfReader

from cardgen import InputError, load_deck
from cardgen.art.api import draw
from cardgen.art.face import card_face
from cardgen.deck.theme import THEMES
from cardgen.drawing.svg import to_svg
from engine import Card, Deck, Placement, Table

CARD = Card.parse("a<b", light=["W-E"], dark=["NW-SW", "NE-SE"], floors="light")


def test_a_card_is_saved_at_true_size_in_each_format_and_again(tmp_path):
    for theme in ("mono", "colour"):
        svg, png, pdf = (draw(CARD, theme).save(f"{tmp_path}/card.{kind}") for kind in ("svg", "PNG", "pdf"))
    assert 'width="88.9mm"' in svg.read_text()
    assert Image.open(png).size == (1050, 525)
    assert PdfReader(pdf).pages[0].mediabox.width == pytest.approx(252)


def test_a_notebook_shows_each_kind_of_drawing():
    assert draw(CARD)._repr_svg_() == to_svg(card_face(CARD, THEMES["colour"]))
    one = Table().lay(CARD, Placement((0, 0)))
    assert draw(one.lay(CARD, Placement((2, 0)))).size[0] == pytest.approx(draw(one).size[0] + 50)
    assert draw(Table())._repr_svg_().startswith("<svg")
    gallery = draw(Deck([CARD, CARD, CARD.twin()]))._repr_svg_()
    assert gallery.count("</text>") == 2
    assert ">2 × a&lt;b</text>" in gallery


def test_a_deck_file_gives_its_look_its_size_and_its_marks(tmp_path):
    card = "{id: c, light: [W-E, NW, NE, SE, SW], floors: dark}"
    (tmp_path / "deck.yaml").write_text(f"theme: mono\nmark: X\nprint: {{card: 100x50mm}}\ncards: [{card}]")
    deck_file = load_deck(tmp_path / "deck.yaml")
    (card,) = deck_file.deck.cards
    assert draw(card, deck_file).size == (100, 50)
    assert draw(deck_file).svg() == draw(deck_file.deck, deck_file.theme).svg() != draw(deck_file, "colour").svg()
    for subject in (card, deck_file.deck, Table().lay(card, Placement((0, 0)))):
        assert ">X</text>" in draw(subject, deck_file).svg()


def test_mistakes_are_named_and_no_file_of_the_users_is_replaced(tmp_path):
    (tmp_path / "mine.svg").write_text("<svg/>")
    with pytest.raises(InputError):
        draw(CARD).save(tmp_path / "mine.svg")
    assert (tmp_path / "mine.svg").read_text() == "<svg/>"
    with pytest.raises(InputError, match=r"\.svg, \.png or \.pdf"):
        draw(CARD).save(tmp_path / "card.jpg")
    with pytest.raises(InputError, match="mono"):
        draw(CARD, "monno")
    with pytest.raises(InputError, match="dpi"):
        draw(CARD).png(0)
    with pytest.raises(TypeError, match="not str"):
        draw("deck.yaml")


def test_a_drawing_never_replaces_a_picture_that_its_deck_uses(tmp_path):
    back = draw(CARD).save(tmp_path / "back.png", dpi=20)
    (tmp_path / "deck.yaml").write_text(
        "theme: {back_image: back.png}\ncards: [{id: a, light: [W-E-NW-NE-SE-SW], floors: dark}]"
    )
    deck_file, before = load_deck(tmp_path / "deck.yaml"), back.read_bytes()
    for drawing in (draw(deck_file), draw(CARD, deck_file)):
        with pytest.raises(InputError):
            drawing.save(back, dpi=20)
    assert back.read_bytes() == before
