"""Earlier versions of the deck, which outlast a restart and an edit made elsewhere."""

import base64
import time
import zlib
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from cardgen.deck import DeckFile
from cardgen.deck.loader import read_deck
from cardgen.deck.spreadsheets.card_rows import Spreadsheet
from cardgen.errors import InputError
from cardgen.studio.design.changes import changes_between
from cardgen.studio.keeping import Memory
from cardgen.studio.web.endpoints import Json
from cardgen.yamlfile.reader import Document

MOST_VERSIONS = 100
_MOST_CHARACTERS = 20_000_000  # of all the versions, which matters only with a large workbook
_MOST_CHANGES_NAMED = 8
_TOPIC = "history"


class Origin(StrEnum):
    """Where a version came from."""

    FOUND = "As the studio found it"
    SAVED = "Saved in the studio"
    OUTSIDE = "Changed outside the studio"


@dataclass(frozen=True)
class Snapshot:
    """The bytes of a deck and of its spreadsheet, as text for JSON."""

    source: str
    sheet: str = ""
    sheet_path: str = ""  # from the deck's folder
    loss: str = ""

    @classmethod
    def of(cls, deck_file: DeckFile) -> Self:
        """Of a deck on disk, or of a draft."""
        source, sheet, folder = _packed(deck_file.source), deck_file.sheet, deck_file.path.parent
        if not sheet:
            return cls(source)
        path = sheet.path.relative_to(folder) if sheet.path.is_relative_to(folder) else sheet.path
        return cls(source, _packed(sheet.source), path.as_posix(), sheet.loss)

    def read(self, path: Path) -> DeckFile:
        """The deck as it would be at that path. Raises `InputError` if a file that it names is gone."""
        sheet = Spreadsheet(path.parent / self.sheet_path, _unpacked(self.sheet), self.loss) if self.sheet else None
        return read_deck(Document(_unpacked(self.source), path), sheet)


class History:
    """The versions that the studio has seen on disk, the oldest first."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._versions: list[dict[str, Any]] = memory.recall(_TOPIC) or []

    @property
    def latest(self) -> int:
        """The number of the newest version, or 0 if there is none."""
        return self._versions[-1]["number"] if self._versions else 0

    def note(self, deck_file: DeckFile, origin: Origin) -> None:
        """Add a version, unless it is the latest. Raises `InputError` if it can't be written."""
        snapshot, last = Snapshot.of(deck_file), self._versions[-1] if self._versions else None
        if last and _files(last) == (snapshot.source, snapshot.sheet):
            return
        self._versions.append(
            {
                "number": self.latest + 1,
                "time": time.time(),
                "origin": origin if last else Origin.FOUND,
                "cards": len(deck_file.deck),
                "changes": self._changes_since(self.latest, deck_file) if last else [],
                "snapshot": asdict(snapshot),
            }
        )
        del self._versions[:-MOST_VERSIONS]
        while self._versions[2:] and sum(len(text) for v in self._versions for text in _files(v)) > _MOST_CHARACTERS:
            del self._versions[0]
        if last:  # so that merely opening the studio writes nothing
            self._memory.remember(_TOPIC, self._versions)

    def version(self, number: int) -> DeckFile:
        """The deck as it then was."""
        for version in self._versions:
            if version["number"] == number:
                return Snapshot(**version["snapshot"]).read(self._memory.deck_path)
        raise InputError("The history no longer has that version.")

    def describe(self) -> list[Json]:
        """For the page, the newest first."""
        return [{key: each[key] for key in each if key != "snapshot"} for each in reversed(self._versions)]

    def _changes_since(self, number: int, deck_file: DeckFile) -> list[str]:
        try:
            words = [change.words for change in changes_between(self.version(number), deck_file)]
        except InputError:  # the earlier version names a file that is gone
            return []
        rest = len(words) - _MOST_CHANGES_NAMED
        return [*words[:_MOST_CHANGES_NAMED], f"and {rest:,} more"] if rest > 1 else words


def _files(version: dict[str, Any]) -> tuple[str, str]:
    return version["snapshot"]["source"], version["snapshot"]["sheet"]


def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def _unpacked(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))
