"""The text of a file, whichever editor saved it, and the way back to the same kind of bytes."""

import codecs
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from cardgen.errors import InputError, Problem

MOST_BYTES = 5_000_000
WINDOWS_1252 = "cp1252"

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Common letters and signs in UTF-8, whose bytes would make no sense in Windows-1252.
_UTF8_LETTER = re.compile(rb"[\xc3\xce\xd0][\x80-\xbf]|\xe2\x80[\x80-\xbf]|(?:[\xe0-\xef][\x80-\xbf]{2}){2}")


@dataclass(frozen=True)
class Decoded:
    """A file's text, and how it was saved."""

    text: str  # without a byte order mark, and with "\n" at the ends of lines
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""
    newline: str = "\n"

    def warnings(self, path: Path) -> list[Problem]:
        """What to tell the user if the encoding was a guess."""
        message = "the file isn't UTF-8, so it was read as Windows-1252. If a letter looks wrong, save it as UTF-8."
        return [Problem(message, path)] if self.encoding == WINDOWS_1252 else []

    def encode(self, text: str) -> bytes:
        """Other text, saved as this was. Letters that Windows-1252 lacks make it UTF-8."""
        text = text.replace("\n", self.newline)
        try:
            return self.byte_order_mark + text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode(errors="backslashreplace")


def read_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    """A user's file. Raises `InputError` if it is missing, unreadable or too large."""
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise InputError(Problem("this is a folder. Name a file.", path))
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise InputError(Problem("there is no such file. Check its name and folder.", path)) from None
    except OSError as error:
        raise InputError(Problem(f"the file can't be read: {error.strerror}.", path)) from None
    if len(data) > most_bytes:
        raise InputError(Problem(f"the file is larger than the limit of {most_bytes / 1e6:g} MB. Shorten it.", path))
    return data


def is_missing(path: Path) -> bool:
    """Not for a file that may be there, in a folder that can't be opened."""
    try:
        path.stat()
    except (OSError, ValueError) as error:
        return not isinstance(error, PermissionError)
    return False


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """A user's text file, in whichever encoding it was saved."""
    return decode(read_bytes(path, most_bytes), path).text


def decode(data: bytes, path: Path) -> Decoded:
    """The text in these bytes. Raises an `InputError` that names `path` if they aren't text."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(Problem(f"this is {kind}, not plain text. Save it as plain text in UTF-8.", path))
    mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
    body = data.removeprefix(mark)
    encoding = _BYTE_ORDER_MARKS.get(mark) or _guess_encoding(body)
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding).count("\n") + 1
        message = "this line has bytes that aren't text. Retype it, and save the file as plain text in UTF-8."
        raise InputError(Problem(message, path, line)) from None
    newline = "\r\n" if "\r\n" in text else "\r" if "\r" in text and "\n" not in text else "\n"
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, encoding, mark, newline)


def _guess_encoding(data: bytes) -> str:
    start = data[:200]
    if start.count(0) * 4 > len(start):  # in UTF-16, every other byte of plain letters is zero
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        if not _UTF8_LETTER.search(data):  # else it is UTF-8 with a damaged line, and other lines would be garbled
            return WINDOWS_1252
    return "utf-8"
