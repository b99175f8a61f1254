import pytest

from engine.phrases import counted, listed


@pytest.mark.parametrize(("number", "phrase"), [(0, "0 cards"), (1, "1 card"), (4800, "4,800 cards")])
def test_a_number_has_its_noun(number, phrase):
    assert counted(number, "card") == phrase


@pytest.mark.parametrize(
    ("words", "phrase"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c"), ("abcd", "a, b or 2 more")]
)
def test_a_list_reads_as_a_sentence_and_a_long_one_is_cut_short(words, phrase):
    assert listed(iter(words), "or", most=3) == phrase
