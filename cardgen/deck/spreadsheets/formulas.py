"""A workbook's formulas after rows have moved, where it is certain what they should become."""

import re
from collections.abc import Mapping
from itertools import accumulate

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

from cardgen.deck.spreadsheets.cells import LAST_ROW

_AREA = re.compile(r"(\$?[A-Z]{1,3}\$?)(\d+)(?:(:\$?[A-Z]{1,3}\$?)(\d+))?", re.IGNORECASE)
_COLUMNS = re.compile(r"\$?[A-Z]{1,3}:\$?[A-Z]{1,3}", re.IGNORECASE)


class RowMoves:
    """Where the rows of the tab `title` went, counting from 1. Those that `places` lacks were removed."""

    def __init__(self, title: str, places: Mapping[int, int], old_rows: int, new_rows: int) -> None:
        self.title, self.places = title, places
        self._end, self._growth = max(old_rows, *places) + 1, new_rows - max(old_rows, *places)
        self._is_still = not self._growth and all(places.get(row) == row for row in range(1, self._end))
        # For the line above each old row: the last place of the rows above it, and the first of those below.
        self._above = list(accumulate((places.get(row, 0) for row in range(self._end)), max))
        upwards = (places.get(row, new_rows + 1) for row in range(self._end, 0, -1))
        self._below = list(accumulate(upwards, min))[::-1]

    def formula(self, formula: object, tab: str) -> str | None:
        """A formula of that tab, as it must be now. None if it can't be kept."""
        if not isinstance(formula, str):  # an array formula
            return None
        try:
            tokens = Tokenizer(formula).items
        except (TokenizerError, IndexError):
            return None
        parts = [self._reference(each.value, tab) if each.subtype == Token.RANGE else each.value for each in tokens]
        return None if None in parts else "=" + "".join(filter(None, parts))

    def _reference(self, reference: str, tab: str) -> str | None:
        if "[" in reference:  # in another file, or in a table
            return None
        named, sign, area = reference.rpartition("!")
        named = named.removeprefix("'").removesuffix("'").replace("''", "'")
        if self._is_still or _COLUMNS.fullmatch(area):
            return reference
        if ":" in named or not (found := _AREA.fullmatch(area)):  # across tabs, whole rows, or a name
            return None
        if (named if sign else tab).casefold() != self.title.casefold():
            return reference
        first, last = int(found[2]), int(found[4] or found[2])
        if first == last < self._end:
            top = bottom = self.places.get(first, 0)
        else:
            top, bottom = self._line_above(min(first, last)), self._line_above(max(first, last) + 1) - 1
        if not 0 < top <= bottom:
            return None
        return f"{reference.removesuffix(area)}{found[1]}{top}" + (f"{found[3]}{bottom}" if found[3] else "")

    def _line_above(self, row: int) -> int:
        """The row that is now below this edge of a range. 0 if a row has crossed it, or a new one lies on it."""
        if row > self._end:
            return row if row > LAST_ROW else min(row + self._growth, LAST_ROW)
        return below if (below := self._below[row - 1]) == self._above[row - 1] + 1 else 0
