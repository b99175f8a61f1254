"""Everything a person sees: the deck file, the cards, the rulebook, the report and the commands."""

__version__ = "1.0.0"
