import io
import json
import zipfile
from functools import partial

from pypdf import PdfReader

from cardgen.printing.exports import Export
from cardgen.studio.design import downloads
from tests.cardgen.studio.support import DECK


def test_the_sheets_and_the_pdf_follow_the_choices(ask):
    choices = {"paper": "Letter", "layout": "duplex-long", "theme": "mono"}
    preview = ask("print", **choices)
    assert preview["chosen"] == choices
    pdf = ask.post("print/pdf", name="cards.pdf", **choices).content
    pages = PdfReader(io.BytesIO(pdf)).pages
    assert len(pages) == len(preview["pages"])
    assert [round(side) for side in pages[0].mediabox[2:]] == [612, 792]
    assert "215.9mm" in ask.client.get(preview["pages"][0]["picture"]).text
    assert pdf != ask.post("print/pdf", name="cards.pdf", **choices | {"theme": "colour"}).content


def test_every_pdf_on_offer_can_be_had(ask):
    names = [pdf["name"] for pdf in ask("print", layout="single")["pdfs"]]
    assert {"cards.pdf", "back.pdf", "rulebook.pdf"} <= set(names)
    for name in names:
        assert ask.post("print/pdf", name=name, layout="single").content.startswith(b"%PDF")


def test_many_pages_come_a_few_at_a_time(ask):
    first = ask("print", layout="single")
    rest = ask("print", layout="single", first=first["later"])
    assert [page["number"] for page in first["pages"] + rest["pages"]] == list(range(1, 17))
    assert (rest["earlier"], rest["later"]) == (0, None)


def test_paper_that_is_wrong_or_too_small_is_explained(ask):
    assert "A44" in ask.refusal("print", paper="A44")
    assert "fit" in ask("print", paper="80x80mm")["refused"]


def test_the_files_for_cutters_shops_and_other_programs(ask, deck_path, monkeypatch):
    def names_in(name):
        return set(zipfile.ZipFile(io.BytesIO(ask.post("print/file", name=name).content)).namelist())

    monkeypatch.setattr(downloads, "Export", partial(Export, dpi=20))
    ask("design/set", key="print.cutter", value="silhouette")
    assert {"cutting/cards.dxf", "cutting/cards.txt", "cutting/box.svg"} <= names_in("cutting.zip")
    assert "png/tee.png" in names_in("png.zip")
    assert "straight" in ask.post("print/file", name="cards.csv").text
    saved = ask.post("print/file", name="deck.json")
    picture = saved.json()["ObjectStates"][0]["CustomDeck"]["1"]["FaceURL"].rpartition("/")[2]
    assert (deck_path.parent / "output" / "tts" / picture).is_file()
    notes = json.loads(saved.headers["Cardgen-Notes"])
    assert notes[0].startswith("16 cards on 1 sheet")
    assert "must stay there" in notes[-1]


def test_a_file_that_these_choices_dont_make_is_explained(ask):
    ask("design/set", key="print.card", value="40x20mm")
    assert "too small" in ask.refusal("print/file", name="leaflet.pdf")
    assert "no back.pdf" in ask.refusal("print/file", name="back.pdf")
    assert "no longer has" in ask.refusal("print/file", name="reprint.pdf", cards=[{"id": "gone", "count": 1}])


def test_options_that_conflict_or_do_nothing_are_told_without_flags(ask):
    ask("design/set", key="print.spacing", value="2")
    preview = ask("print")
    assert "“Layout: With bleed”" in preview["refused"]
    assert "“Layout: Both sides, long edge” or “Both sides, short edge”" in preview["idle"]["print.offset"]
    assert "`--" not in json.dumps(preview)


def test_what_is_said_of_a_file_needs_no_terminal(ask, deck_path):
    deck_path.with_name("base.yaml").write_text(DECK)
    deck_path.write_text("include: base.yaml\nname: 漢\n", "utf-8")
    notes = ask.post("print/file", name="cards.csv").headers["Cardgen-Notes"]
    assert json.loads(notes) == ["It has the included cards too."]
    assert ask("print")["warnings"][0].startswith("The font lacks")
