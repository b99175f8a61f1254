"""Everything a person sees: the deck file, the cards, the rulebook, the report and the commands."""

__version__ = "1.0.0"

from cardgen.deckfile import load_deck
from cardgen.errors import InputError

__all__ = ["InputError", "__version__", "load_deck"]
