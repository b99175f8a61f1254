"""The `print:` block: defaults for the flags of `build`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cardgen.deck.print_settings import LEAST_STOCK, MOST_BLEED, MOST_MARGIN, MOST_STOCK, Layout, PrintSettings
from cardgen.deck.sizes import parse_card, parse_offset, parse_paper
from cardgen.errors import InputError
from cardgen.yamlfile.reader import Value


def read_print(value: Value | None) -> PrintSettings:
    keys = value.mapping(*PRINT_KEYS) if value else {}
    read = {"card_width" if key == "card" else key: _READERS[key](given) for key, given in keys.items()}
    return replace(PrintSettings(), **{field: setting for field, setting in read.items() if setting is not None})


def _pair(parse: Callable[[str], object], joint: str, value: Value) -> object:
    """Two measures may be one text or a list."""
    parts = [item.text() for item in value.items() or [value]]
    if None in parts:
        return None
    try:
        return parse(joint.join(filter(None, parts)))
    except InputError as error:
        value.complain(str(error))
        return None


_READERS: dict[str, Callable[[Value], Any]] = {
    "paper": partial(_pair, parse_paper, " x "),
    "layout": lambda value: value.word(Layout),
    "card": partial(_pair, parse_card, " x "),
    "margin": lambda value: value.length(0, MOST_MARGIN),
    "bleed": lambda value: value.length(0, MOST_BLEED),
    "offset": partial(_pair, parse_offset, "; "),
    "stock": lambda value: value.length(LEAST_STOCK, MOST_STOCK),
}
PRINT_KEYS = tuple(_READERS)
