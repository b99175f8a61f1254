"""Everything a person sees: the deck file, the cards, the rulebook, the report and the commands."""

from cardgen.deck import load_deck
from cardgen.errors import InputError
from cardgen.version import __version__

__all__ = ["InputError", "__version__", "load_deck"]
