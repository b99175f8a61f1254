"""Another name for the readers of `paper`."""

from cardgen.deck.paper import parse_card, parse_offset, parse_paper

__all__ = ["parse_card", "parse_offset", "parse_paper"]
