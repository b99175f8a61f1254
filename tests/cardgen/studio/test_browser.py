"""The page itself, in a real browser."""

import io

import pypdfium2
from PIL import ImageChops

from cardgen.deck import load_deck
from tests.cardgen.studio.support import CAPS, DECK, PHONE, button, downloaded, interrupt, studio_command, tab_to


def first_page(pdf):
    return pypdfium2.PdfDocument(io.BytesIO(pdf.read_bytes()))[0].render(scale=0.5).to_pil().convert("RGB")


def test_edit_a_card_and_find_it_in_the_file_and_the_pdf(visit, expect, cardgen, deck_path, tmp_path):
    assert cardgen("build", "--only", "sheets", "--out", "before").status == 0
    with studio_command(tmp_path) as (process, address):
        page = visit(address)
        button(page, "straight").click()
        button(page, "Port NW").click()
        button(page, "Port SW").click()
        button(page, "Flip the light pipe W-E").click()
        stage = page.locator(".stage")
        stage.click(position={"x": 0.95 * stage.bounding_box()["width"], "y": 0.5 * stage.bounding_box()["height"]})
        expect(button(page, "Flip the dark floor at E")).to_be_attached()
        expect(page.get_by_role("columnheader", name="As saved")).to_be_visible()
        expect(page.locator(".fairness td.now").first).to_contain_text("%")
        button(page, "Save").click()
        expect(page.get_by_text("Saved in deck.yaml")).to_be_visible()
        page.get_by_role("link", name="Print").click()
        pdf = downloaded(page, "Download: Cards")
        assert interrupt(process) == ("The studio has stopped.\n", "")
        expect(page.locator("#banners")).to_contain_text("isn’t answering")

    floors = ["light", "light", "light", "dark", "light", "light"]
    edited = {"light": [], "dark": ["W-E", "NW-SW", "NE", "SE"], "floors": floors}
    assert load_deck(deck_path).deck["straight"].describe() == edited
    assert "# keep this" in deck_path.read_text()
    assert cardgen("build", "--only", "sheets", "--out", "after").status == 0
    assert pdf.read_bytes() == (tmp_path / "after" / "cards.pdf").read_bytes()
    change = ImageChops.difference(first_page(pdf), first_page(tmp_path / "before" / "cards.pdf"))
    assert change.crop((0, 30, change.width, change.height)).getbbox()  # below the heading's version mark


def test_save_a_broken_file_and_recover(visit, expect, address, deck_path):
    page = visit(address)
    expect(page.locator(".tile")).to_have_count(7)
    deck_path.write_text(DECK.replace("floors: dark\n", "floors: drak\n"))
    expect(page.locator("#banners")).to_contain_text('line 11 Card "stops"')
    expect(page.locator(".tile")).to_have_count(7)
    deck_path.write_text(DECK.replace("id: stops", "id: mended"))
    expect(button(page, "mended")).to_be_visible()
    expect(page.locator("#banners")).to_be_empty()


def test_a_card_named_script_stays_text(visit, expect, address, deck_path):
    name = "<script>alert(1)</script><img src=x onerror=alert(2)>"
    deck_path.write_text(f'name: "{name}"\n' + CAPS.replace("id: cap", f'id: "{name}"'))
    page = visit(address)
    page.locator(".tile").click()
    expect(page.locator("h1")).to_have_text(name)
    expect(page.get_by_label("Name")).to_have_value(name)
    expect(page.locator(".aside .findings")).to_contain_text("<script>")
    expect(page.locator("body script, [onerror]")).to_have_count(0)


def test_the_keyboard_alone_edits(visit, expect, address, deck_path):
    page = visit(address)
    for name in ("straight", "Port NW", "Port NE", "Flip the light floor at W"):
        tab_to(page, button(page, name))
        page.keyboard.press("Enter")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved deck.yaml")
    assert "dark: [NW-NE, SE, SW], floors: [dark, light, light, light, light, light]" in deck_path.read_text()
    page.keyboard.press("Escape")
    expect(button(page, "straight")).to_be_focused()


def test_every_tab_fits_a_phone(visit, address, deck_path):
    deck_path.write_text(CAPS)
    page = visit(address, **PHONE)
    for tab, shown in (("Design", ".tile"), ("Print", ".pages"), ("Records", ".setup"), ("Play", ".setup")):
        page.get_by_role("link", name=tab).tap()
        page.locator(f"#{tab.lower()} {shown}").wait_for()
        assert page.locator("main").evaluate("main => main.scrollWidth") <= 390
