"""From a deck file to a Deck and back, with line numbers."""

from cardgen.deck.card_list import Entry, normal_id
from cardgen.deck.loader import DeckFile, load_deck, parse_deck
from cardgen.deck.saving import as_deck_file, save_deck

__all__ = ["DeckFile", "Entry", "as_deck_file", "load_deck", "normal_id", "parse_deck", "save_deck"]
