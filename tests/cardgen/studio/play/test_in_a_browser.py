"""The Play and Records tabs, in a real browser."""

from dataclasses import replace

import pytest

from engine import Record, record_to_json
from tests.cardgen.studio.support import CAPS, PHONE, button, downloaded, press, tab_to
from tests.decks import random_deck, random_game


def awaited(page, *states):
    """Wait until the game waits for one of these. Gives which, and a locator that goes when the game moves on."""
    dock = page.locator(", ".join(f"#play .dock[data-awaits={state}]" for state in states))
    state, version = dock.evaluate("dock => [dock.dataset.awaits, dock.dataset.version]")
    return state, page.locator(f'.dock[data-version="{version}"]')


def stop_the_clock(page):
    """So that a busy machine can't turn a quick second press into a slow one."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def requests_after(page, act):
    """What the Play tab asks the server for at once."""
    page.evaluate("() => { const send = fetch; window.sent = []; fetch = (...to) => (sent.push(to[0]), send(...to)) }")
    act()
    return [path for path in page.evaluate("sent") if path.startswith("/api/play")]


def on_screen(page, x, y):
    """Where a point of the table is."""
    locate = "(world, [x, y]) => new DOMPoint(x, y).matrixTransform(world.getScreenCTM()).toJSON()"
    point = page.locator("#play .world").evaluate(locate, [x, y])
    return point["x"], point["y"]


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


def test_the_keyboard_alone_plays(visit, expect, address):
    page = visit(address)
    for target in (page.get_by_role("link", name="Play"), button(page, "Deal")):
        tab_to(page, target)
        press(page, "Enter")
    awaited(page, "discard")
    page.keyboard.press("2")
    tab_to(page, button(page, "Discard 1 card"))
    press(page, "Enter")
    awaited(page, "play")
    expect(page.locator(".hand .card").first).to_be_focused()
    press(page, "Enter")
    expect(page.locator(".ghost.legal")).to_be_attached()
    for key in ("ArrowRight", "ArrowRight", "r", "r", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#play .story")).to_contain_text("Greedy bot laid")
    expect(page.get_by_label("Cards on the table")).to_contain_text("At [3, 1] facing west")
    page.keyboard.press("u")
    expect(page.locator(".laid")).to_have_count(0)


def test_touch_plays_on_a_phone(visit, expect, address, deck_path):
    deck_path.write_text(CAPS)
    page = visit(f"{address}#/play", **PHONE)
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


def test_two_presses_of_enter_do_not_show_the_next_players_hand(visit, expect, address, deck_path):
    deck_path.write_text(CAPS)
    page = visit(f"{address}#/play")
    page.get_by_label("Second seat").select_option("person")
    button(page, "Deal").click()
    button(page, "Show my cards").click()
    awaited(page, "play")
    page.keyboard.press("1")
    page.locator(".ghost.legal").wait_for()
    stop_the_clock(page)
    page.keyboard.press("Enter")
    expect(button(page, "Show my cards")).to_be_focused()
    page.clock.run_for(250)
    assert requests_after(page, lambda: page.keyboard.press("Enter")) == []
    page.clock.run_for(300)
    page.keyboard.press("Enter")
    expect(page.locator(".hand .card")).to_have_count(3)
