"""Plain values as one line of YAML that every reader takes the same way."""

import json
import re
from typing import Any

_NEEDS_NO_QUOTES = re.compile(r"[^\W\d_](?:[\w ./+'()-]*[\w.)])?")
_YAML_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def to_flow(value: Any) -> str:
    """Texts, numbers and flags, and lists and dicts of them."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{to_flow(key)}: {to_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(to_flow, value)) + "]"
    if isinstance(value, str) and _NEEDS_NO_QUOTES.fullmatch(value) and value.lower() not in _YAML_KEYWORDS:
        return str(value)
    return json.dumps(value, ensure_ascii=False)
