"""Plain values, and cards, as one line of YAML that every reader takes the same way."""

import json
import re
from typing import Any

from cardgen.deckfile.card_list import Entry

_NEEDS_NO_QUOTES = re.compile(r"[^\W\d_](?:[\w ./+'()-]*[\w.)])?")
_YAML_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def describe_entry(entry: Entry) -> dict[str, Any]:
    """The keys of a card as a person would write them, with none that is at its default."""
    described: dict[str, Any] = {"id": entry.card.id, **entry.card.describe()}
    if len(described["floors"]) == 1:
        described["floors"] = described["floors"][0]
    described |= {"count": entry.count if entry.count > 1 else None, "twin": entry.twin}
    return {key: value for key, value in described.items() if value}


def entry_to_yaml(entry: Entry) -> str:
    return to_flow(describe_entry(entry))


def to_flow(value: Any) -> str:
    """Texts, numbers and flags, and lists and dicts of them."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{to_flow(key)}: {to_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(to_flow, value)) + "]"
    if isinstance(value, str) and _NEEDS_NO_QUOTES.fullmatch(value) and value.lower() not in _YAML_KEYWORDS:
        return str(value)
    return json.dumps(value, ensure_ascii=False)
