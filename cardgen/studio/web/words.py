"""Messages that were written for the terminal, in the page's words: its fields stand in place of flags and keys."""

import re

from cardgen.deck.print_settings import PRINT_OPTIONS, Layout
from cardgen.errors import InputError
from engine.rules.house_rules import RULE_OPTIONS

LAYOUTS = {
    Layout.SHARED: ("Shared cuts", "Fronts only, fewest cuts"),
    Layout.BLEED: ("With bleed", "Forgives a wandering knife"),
    Layout.FOLD: ("Fold over", "Backs, printed on one side"),
    Layout.DUPLEX_LONG: ("Both sides, long edge", "Turned like a book"),
    Layout.DUPLEX_SHORT: ("Both sides, short edge", "Turned like a notepad"),
    Layout.SINGLE: ("One a page", "For a print shop"),
}
_LAYOUT_LABELS = {str(name): label for name, (label, _) in LAYOUTS.items()}
_LABELS = {key: option.label for table in (RULE_OPTIONS, PRINT_OPTIONS) for key, option in table.items()}
_KEY, _LAYOUT = "|".join(_LABELS), "|".join(LAYOUTS)


def capitalised(text: str) -> str:
    """With a capital first, unless it starts with a file's name."""
    return text if re.match(r"[^\s.]+\.[a-z]{3,}\b", text) else text[:1].upper() + text[1:]


def sentence(message: object) -> str:
    """A message that was written to follow a file name, made to stand alone on the page.

    >>> sentence("hand is 12. Use `--layout bleed`, or raise `deal` under `rules`.")
    'Cards in hand is 12. Use “Layout: With bleed”, or raise “Cards dealt” in the settings.'
    """
    text = re.sub(r"`--([a-z-]+)(?: ([^`]+))?`", _field, str(message))
    text = re.sub(rf"(?:(?<=layout )|(?<= or ))`({_LAYOUT})`", lambda name: f"“{_LAYOUT_LABELS[name[1]]}”", text)
    text = re.sub(rf"`({_KEY})`", lambda key: f"“{_LABELS[key[1]]}”", text)
    text = re.sub(rf"^({_KEY})(?= is )|^(?=[a-z]+_)({_KEY})\b", lambda key: _LABELS[key[0]], text)
    text = re.sub(r"^back_image\b", "the picture for the back", text)
    return capitalised(text.replace("” under `rules`", "” in the settings"))


def sentences(error: InputError) -> str:
    """All its problems, without their places."""
    return " ".join(sentence(problem.message) for problem in error.problems)


def _field(flag: re.Match[str]) -> str:
    key, value = flag[1].replace("-", "_"), flag[2]
    if key not in PRINT_OPTIONS:
        return flag[0]
    return f"“{_LABELS[key]}: {_LAYOUT_LABELS.get(value, capitalised(value))}”" if value else f"“{_LABELS[key]}”"
