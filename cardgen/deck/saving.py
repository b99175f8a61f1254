"""A deck that was made or changed in Python, as a deck file."""

from dataclasses import replace
from pathlib import Path

from cardgen.deck.card_list import entries_of, entry_to_yaml
from cardgen.deck.loader import FORMAT, DeckFile, parse_deck
from cardgen.yamlfile.writer import to_flow
from engine.rules.deck import Deck

_NO_FILE = Path("<deck>")


def as_deck_file(deck: DeckFile | Deck) -> DeckFile:
    """A loaded file as it is, or a plain `Deck` with the default look, printing and wording."""
    if isinstance(deck, DeckFile):
        return deck
    if not isinstance(deck, Deck):
        raise TypeError(f"expected a Deck or what load_deck returns, not {type(deck).__name__}.")
    parsed = parse_deck(_deck_text(deck).encode(errors="backslashreplace"), _NO_FILE)
    return replace(parsed, deck=deck, entries=entries_of(deck), on_disk=False)


def _deck_text(deck: Deck) -> str:
    keys = {"format": FORMAT, "name": deck.name, "rules": deck.rules.describe()}
    lines = [f"{key}: {to_flow(value)}" for key, value in keys.items() if value]
    return "\n".join([*lines, "cards:", *(f"  - {entry_to_yaml(entry)}" for entry in entries_of(deck)), ""])
