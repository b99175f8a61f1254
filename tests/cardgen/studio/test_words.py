import pytest

from cardgen.studio.web.words import sentence
from tests.cardgen.studio.support import eventually


@pytest.mark.parametrize(
    "message", ["Run it with `--force`.", "Rename `fold`.", "deck.yaml can't be read.", "Hand it to `rules`."]
)
def test_other_words_stay_as_they_are(message):
    assert sentence(message) == message


def test_a_house_rule_has_its_label_wherever_the_page_speaks_of_it(ask):
    assert ask.refusal("design/set", key="rules.hand", value="7") == (
        "Cards in hand is 7, which is more than the deal of 4. Lower “Cards in hand” or raise “Cards dealt”."
    )
    ask("design/set", key="rules.deal", value="9")
    check = eventually(lambda: not (check := ask("design")["check"])["pending"] and check)
    deal = ask.refusal("play/new", variant="pipes", seats=[{"player": "person"}] * 2)
    for message in (check["findings"][0]["message"], ask("print/errors")["errors"][0], deal):
        assert "“Cards dealt” in the settings" in message


def test_an_error_in_the_file_keeps_the_files_keys(ask, deck_path):
    deck_path.write_text(deck_path.read_text().replace("hand: 3", "hand: 7"))
    assert "`hand`" in ask("design")["problems"][0]["message"]
    assert ask.refusal("design/save").startswith("deck.yaml can't be read")
