"""`cardgen check`: the engine's analysis of a deck, tied to the lines of its file and put into words."""

from cardgen.reports.check.checked import Checked, check_deck_file

__all__ = ["Checked", "check_deck_file"]
