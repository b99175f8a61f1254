"""From a deck file to a Deck and back, with line numbers."""

from cardgen.deck.card_list import Entry
from cardgen.deck.loader import DeckFile, load_deck, parse_deck

__all__ = ["DeckFile", "Entry", "load_deck", "parse_deck"]
