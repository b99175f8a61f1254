"""CSV as spreadsheets save it: with commas, semicolons or tabs, in any usual encoding."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cardgen.deck.spreadsheets.cells import (
    HEADER_WITHIN,
    Cell,
    Cells,
    RowEdit,
    SizeLimits,
    find_header,
)
from cardgen.deck.spreadsheets.code_pages import CODE_PAGES, code_page
from cardgen.errors import InputError, Problem
from cardgen.files.text import WINDOWS_1252, decode

_SNIFFED = 200_000  # characters in which the header is looked for, to tell the separator
_SEPARATORS = ",;\t|"
# A spreadsheet takes such a cell for a formula, unless it starts with an apostrophe.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


@dataclass(frozen=True)
class _Csv:
    text: str  # with its line ends as they are, since those within a cell may differ from those between rows
    encoding: str
    byte_order_mark: bytes
    newline: str
    separator: str


def read_csv(data: bytes, path: Path) -> Cells:
    """Raises `InputError` if the file is no text, or too large."""
    file = _open(data, path)
    rows = [[_unguarded(cell) for cell in row] for row, _ in _checked_rows(file, path)]
    name = CODE_PAGES.get(file.encoding)
    warning = f"the file isn't UTF-8, so it was read as {name}. If a letter looks wrong, save it as CSV UTF-8."
    return Cells(rows, warnings=[warning] if name else [])


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    return codecs.BOM_UTF8 + "".join(_line(map(_guarded, row), ",") + "\r\n" for row in rows).encode()


def edit_csv(data: bytes, path: Path, edits: Sequence[RowEdit]) -> tuple[bytes, str]:
    """The edited file, and what it lacks of the old one, as for a workbook. Rows with no change keep their bytes."""
    file = _open(data, path)
    old = list(_checked_rows(file, path))
    width = max(len(row) for row, _ in old)
    width = max([width, *(column + 1 for edit in edits for column in edit.changes)])
    lines = []
    for edit in edits:
        row, line = ([], "") if edit.source is None else old[edit.source]
        if edit.changes:
            cells = dict(enumerate(row)) | {column: _guarded(cell) for column, cell in edit.changes.items()}
            line = _line((cells.get(column, "") for column in range(width)), file.separator)
        lines.append(line if line.endswith(("\n", "\r")) else line + file.newline)
    text = "".join(lines)
    edited = file.byte_order_mark + text.encode(file.encoding, errors="replace")
    with suppress(InputError):
        if _open(edited, path).text == text:
            return edited, ""
    # The code page lacks a new letter, or would be guessed otherwise. It was only a guess, so the old file must stay.
    return codecs.BOM_UTF8 + text.encode(), f"the encoding {CODE_PAGES.get(file.encoding, file.encoding)}"


def _open(data: bytes, path: Path) -> _Csv:
    encoding, mark = _encoding_of(data, path)
    text = data.removeprefix(mark).decode(encoding).rstrip("\x1a").replace("\r\r\n", "\r\n")
    newline = next((end for end in ("\r\n", "\n", "\r") if end in text), "\r\n")
    separator = max(_SEPARATORS, key=lambda separator: _columns_found(text, separator))
    return _Csv(text, encoding, mark, newline, separator)


def _encoding_of(data: bytes, path: Path) -> tuple[str, bytes]:
    try:
        decoded = decode(data, path)
    except InputError as error:  # Windows-1252 lacks some bytes that the others use
        if not error.problems[0].line or data.startswith(codecs.BOM_UTF8) or not (page := code_page(data)):
            raise
        return page, b""
    return (decoded.encoding == WINDOWS_1252 and code_page(data)) or decoded.encoding, decoded.byte_order_mark


def _columns_found(text: str, separator: str) -> int:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(row for row, _ in islice(_rows(text[:_SNIFFED], separator), HEADER_WITHIN))
    header = find_header(rows)
    return len(header.columns) if header else 0


def _rows(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Each row, with the text that it was read from."""
    lines, start = io.StringIO(text, newline=""), 0
    for row in csv.reader(iter(lines.readline, ""), delimiter=separator, skipinitialspace=True):
        yield row, text[start : (start := lines.tell())]


def _checked_rows(file: _Csv, path: Path) -> Iterator[tuple[list[str], str]]:
    number, limits = 1, SizeLimits(path)
    try:
        for row, line in _rows(file.text, file.separator):
            limits.count(max(len(row), 1), rows=any(row), at_row=number)
            if '"' in line and re.search("[\r\n].", line.strip()):  # a stray quote would swallow the rows below
                list(csv.reader([line], delimiter=file.separator, skipinitialspace=True, strict=True))
            yield row, line
            number += 1
    except csv.Error:
        cause = f'a " in this row is never closed, or a cell has over {csv.field_size_limit():,} characters'
        raise InputError(Problem(f"row {number}: {cause}. Close the quote, or shorten it.", path, number)) from None


def _line(cells: Iterable[str], separator: str) -> str:
    """Quotes go round a cell with any usual separator, since a spreadsheet may split at several."""
    signs = {*_SEPARATORS, *'"\r\n'}
    return separator.join(cell if signs.isdisjoint(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells)


def _guarded(cell: Cell) -> str:
    text = str(cell).upper() if isinstance(cell, bool) else str(cell)
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text
