"""The page itself, in a real browser."""

import io
from dataclasses import replace

import pypdfium2
import pytest
from PIL import ImageChops

from cardgen.deck import load_deck
from engine import Record, record_to_json
from tests.cardgen.studio.support import DECK, interrupt, studio_command
from tests.decks import random_deck, random_game

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
# One design with a light cap at its west end, so that two of them clash in a row and close a set back to back.
CAPS = "rules: {deal: 3, hand: 3}\ncards: [{id: cap, light: W, dark: NW-NE-E-SE-SW, floors: dark, count: 8}]"


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


def button(page, name):
    return page.get_by_role("button", name=name)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def awaited(page, *states):
    """Wait until the game waits for one of these. Gives which, and a locator that goes when the game moves on."""
    dock = page.locator(", ".join(f"#play .dock[data-awaits={state}]" for state in states))
    state, version = dock.evaluate("dock => [dock.dataset.awaits, dock.dataset.version]")
    return state, page.locator(f'.dock[data-version="{version}"]')


def on_screen(page, x, y):
    """Where a point of the table is."""
    locate = "(world, [x, y]) => new DOMPoint(x, y).matrixTransform(world.getScreenCTM()).toJSON()"
    point = page.locator("#play .world").evaluate(locate, [x, y])
    return point["x"], point["y"]


def tab_to(page, target):
    target.wait_for()
    for _ in range(60):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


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
    page.get_by_role("link", name="Play").click()
    page.get_by_label("First seat").select_option("random")
    page.get_by_label("Second seat").select_option("person")
    button(page, "Deal").click()
    expect(page.locator("#play .story")).to_contain_text(name)
    expect(page.locator("body script, [onerror]")).to_have_count(0)


def test_a_whole_game_against_a_bot_gives_a_record_that_replay_accepts(visit, expect, address, cardgen):
    page = visit(f"{address}#/play")
    button(page, "Deal").click()
    page.locator(".hand .card").first.click()
    button(page, "Discard 1 card").click()
    awaited(page, "play")
    hand = page.locator(".hand").aria_snapshot()
    page.reload()
    awaited(page, "play")
    assert page.locator(".hand").aria_snapshot() == hand
    button(page, "Save game").click()
    expect(page.locator("#toast")).to_contain_text("unfinished-1-game.jsonl")

    sets_seen = 0
    while (turn := awaited(page, "play", "pick-up", "over"))[0] != "over":
        if turn[0] == "pick-up":
            sets_seen += page.locator(".set-mark").count()
            button(page, "Pick up").click()
        else:
            page.locator(".hand .card").first.click()
            button(page, "Lay it here").click()
        turn[1].wait_for(state="detached")
    assert sets_seen
    assert (
        cardgen("replay", downloaded(page, "Save the record"), "--json").json.items()
        >= {"ok": True, "games": 1}.items()
    )
    assert cardgen("verify", "--cases", downloaded(page, "Save as rule case"), "--json").json["passed"] == 1
    button(page, "Step through it").click()
    expect(page.locator("#records .stepper")).to_contain_text("0 / ")


def test_the_mouse_shows_a_clash_lays_a_card_and_moves_the_table(visit, expect, address, deck_path):
    deck_path.write_text(CAPS)
    page = visit(f"{address}#/play")
    page.get_by_label("Second seat").select_option("person")
    button(page, "Deal").click()
    button(page, "Show my cards").click()
    page.locator(".hand .card").first.click()
    button(page, "Lay it here").click()
    expect(page.get_by_text("Pass the screen to Player 2")).to_be_visible()
    expect(page.locator(".hand .card")).to_have_count(0)
    button(page, "Show my cards").click()
    page.locator(".hand .card").first.click()
    while "rotate(0)" not in page.locator(".ghost").get_attribute("transform"):
        button(page, "Turn").click()
    page.mouse.click(*on_screen(page, 3, 0.5))
    expect(page.locator(".clash")).to_have_count(1)
    expect(page.locator(".prompt")).to_contain_text("a light pipe would meet a dark one")
    x, y = on_screen(page, 0, 0)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 30, steps=3)
    page.mouse.up()
    assert on_screen(page, 0, 0) == pytest.approx((x + 60, y + 30), abs=1)
    square = on_screen(page, 1, 0)[0] - on_screen(page, 0, 0)[0]
    button(page, "Zoom out").click()
    assert on_screen(page, 1, 0)[0] - on_screen(page, 0, 0)[0] < square

    for _ in range(2):
        page.mouse.click(*on_screen(page, -1, 0.5), button="right")
    expect(page.locator(".spot.loss")).to_have_text("−2")
    expect(page.locator(".prompt")).to_contain_text("Player 1 would take 2 cards")
    page.mouse.click(*on_screen(page, -1, 0.5))
    expect(page.locator(".prompt")).to_contain_text("Closed!")
    button(page, "Undo").click()
    expect(page.locator(".laid")).to_have_count(1)


def test_the_keyboard_alone_edits_and_plays(visit, expect, address, deck_path):
    page = visit(address)
    for name in ("straight", "Port NW", "Port NE", "Flip the light floor at W"):
        tab_to(page, button(page, name))
        page.keyboard.press("Enter")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved deck.yaml")
    assert "dark: [NW-NE, SE, SW], floors: [dark, light, light, light, light, light]" in deck_path.read_text()
    page.keyboard.press("Escape")
    expect(button(page, "straight")).to_be_focused()

    for target in (page.get_by_role("link", name="Play"), button(page, "Deal")):
        tab_to(page, target)
        page.keyboard.press("Enter")
    awaited(page, "discard")
    page.keyboard.press("2")
    tab_to(page, button(page, "Discard 1 card"))
    page.keyboard.press("Enter")
    awaited(page, "play")
    expect(page.locator(".hand .card").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".ghost.legal")).to_be_attached()
    for key in ("ArrowRight", "ArrowRight", "r", "r", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#play .story")).to_contain_text("Greedy bot laid")
    expect(page.get_by_label("Cards on the table")).to_contain_text("At [3, 1] facing west")
    page.keyboard.press("u")
    expect(page.locator(".laid")).to_have_count(0)


def test_touch_plays_on_a_phone(visit, expect, address, deck_path):
    deck_path.write_text(CAPS)
    page = visit(address, **PHONE)
    for tab, shown in (("Design", ".tile"), ("Print", ".pages"), ("Records", ".setup"), ("Play", ".setup")):
        page.get_by_role("link", name=tab).tap()
        page.locator(f"#{tab.lower()} {shown}").wait_for()
        assert page.locator("main").evaluate("main => main.scrollWidth") <= 390
    button(page, "Deal").tap()
    page.locator(".hand .card").first.tap()
    expect(page.locator(".ghost.legal")).to_be_attached()
    expect(button(page, "Lay it here")).to_be_in_viewport(ratio=1)

    (x, y), square = on_screen(page, 1, 0.5), on_screen(page, 1, 0)[0] - on_screen(page, 0, 0)[0]
    touches = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 100), ("touchMove", 80), ("touchMove", 50), ("touchEnd", 0)):
        fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert on_screen(page, 1, 0)[0] - on_screen(page, 0, 0)[0] == pytest.approx(square / 2, abs=1)

    page.touchscreen.tap(*on_screen(page, 2, 1.5))
    expect(page.locator(".ghost.legal")).to_have_attribute("transform", "translate(2 1.5) rotate(0)")
    expect(page.locator(".laid")).to_have_count(0)
    page.touchscreen.tap(*on_screen(page, 2, 1.5))
    expect(page.get_by_label("Cards on the table")).to_contain_text("At [1, 1] facing east")


def test_a_file_of_records_is_stepped_through(visit, expect, address, tmp_path):
    records = [Record.of(random_game(random_deck(seed, 20))) for seed in (1, 2)]
    records[1] = replace(records[1], scores=(99, 0))
    (tmp_path / "games.jsonl").write_text("\n".join(map(record_to_json, records)))
    page = visit(f"{address}#/records")
    page.get_by_label("Open a record").set_input_files(tmp_path / "deck.yaml")
    expect(page.locator("#toast")).to_contain_text("holds no game record")
    page.get_by_label("Open a record").set_input_files(tmp_path / "games.jsonl")
    button(page, "Next").click()
    for key in ("ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#records .laid")).to_have_count(1)
    page.get_by_label("Game, of 2").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#records .prompt")).to_contain_text("not [99, 0]")
