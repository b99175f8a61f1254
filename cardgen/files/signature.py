"""How a file shows that cardgen wrote it, where no manifest says so."""

import mmap
import re
from pathlib import Path

from cardgen.errors import InputError
from cardgen.files.fingerprint import digest
from cardgen.files.text import read_text

# A PDF's Creator, a PNG's Software, or a comment at the top of SVG and HTML.
MARK = "Made by cardgen"

# A deck is there to be edited, so its mark has a checksum, and counts only until the first edit.
BLANK_SEAL = f"{MARK}, checksum {'0' * 12}"
SEAL = re.compile(rf"{MARK}, checksum [0-9a-f]{{12}}")

_GAME_RECORD = re.compile(rb'\{(?=.*"cards": ?\[)(?=.*"order": ?\[)(?=.*"events": ?\[)')


def sealed(text: str) -> str:
    """The text, with the checksum of its seal filled in."""
    blank = SEAL.sub(BLANK_SEAL, text)
    return blank.replace(BLANK_SEAL, f"{MARK}, checksum {digest(blank.encode())[:12]}")


def has_same_columns(path: Path, data: bytes) -> bool:
    """CSV has no room for a mark, so its header stands for one."""
    if path.suffix != ".csv" or b"\n" not in data:
        return False
    with path.open("rb") as file:
        return data.startswith(file.readline(len(data)).removesuffix(b"\n") + b"\n")


def is_marked(path: Path) -> bool:
    if path.stat().st_size == 0:
        return False
    try:
        text = read_text(path)
    except InputError:  # a PDF, a picture or something large
        text = ""
    if SEAL.search(text):
        return sealed(text) == text
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data[:1] == b"{" and _GAME_RECORD.match(data.readline()):
            return True
        return data.find(MARK.encode(), 0) >= 0
