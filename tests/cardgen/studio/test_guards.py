import re
from pathlib import Path

import pytest

import cardgen.studio
from cardgen.studio.web.endpoints import LARGEST_REQUEST
from cardgen.studio.web.server import listen
from tests.cardgen.studio.support import DECK

EDIT = {"kind": "count", "card": "tee", "count": 3}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example:8765"},
        {"Host": "localhost@elsewhere.example"},
        {"Host": ""},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:8766"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_and_changes_nothing(ask, headers):
    assert ask.client.post("/api/design/edit", json=EDIT, headers=headers).status_code == 403
    assert ask.client.get("/static/main.js", headers=headers).status_code == 403
    assert not ask("design")["unsaved"]


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost:8765", "LOCALHOST:9000"])
def test_its_own_page_is_answered(ask, host):
    headers = {"Host": host, "Origin": f"http://{host.lower()}", "Sec-Fetch-Site": "same-origin"}
    assert ask.client.post("/api/design/edit", json=EDIT, headers=headers).json()["unsaved"]


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_large_request_is_refused_whether_or_not_it_says_its_length(ask):
    body = b" " * (LARGEST_REQUEST + 1)
    for content in (body, iter([body[:1000], body[1000:]])):
        assert ask.client.post("/api/design", content=content).status_code == 413


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b"\xff\x00\x01", b"[" * 50_000, b'{"since": 3}'], ids=lambda b: repr(b[:12])
)
def test_a_malformed_request_gets_a_message(ask, body):
    response = ask.client.post("/api/design", content=body)
    assert response.status_code == 400
    assert "must be" in response.text or "not JSON" in response.text


@pytest.mark.parametrize("path", ["/deck.yaml", "/static/%2e%2e/app.py", "/pictures/straight.svg", "/sheets/0.svg"])
def test_no_other_file_is_served(ask, path):
    assert ask.client.get(path).status_code == 404


def test_the_page_may_load_only_its_own_files(ask):
    policy = ask.client.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r"-src ([^;]+)", policy)) == {"'none'", "'self'"}


def test_no_script_turns_text_into_markup():
    scripts = list((Path(cardgen.studio.__file__).parent / "static").rglob("*.js"))
    assert scripts
    for script in scripts:
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|eval\(", script.read_text(encoding="utf-8"))


def test_a_cards_name_stays_text_in_its_picture(ask, deck_path):
    deck_path.write_text(DECK.replace("id: tee", 'id: "<script>"') + "theme: {show_ids: true}\n")
    card = next(card for card in ask("design")["cards"] if card["id"] == "<script>")
    picture = ask.client.get(card["pictures"][0])
    assert "&lt;script&gt;" in picture.text
    assert "<script" not in picture.text
