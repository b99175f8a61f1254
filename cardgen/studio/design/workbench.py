"""The deck on disk and the edits to it that aren't saved yet."""

import secrets
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardgen.deck import DeckFile, Entry, load_deck
from cardgen.deck.rewriting import with_entries
from cardgen.deck.saving import save_edits
from cardgen.errors import InputError, Problem
from cardgen.files.watch import Stamp, stamp
from cardgen.studio.design.merging import Changes, changes_between, colliding, with_changes
from cardgen.studio.keeping import keep
from engine import Deck

MOST_UNDOS = 200
_RETRY_SECONDS = 2.0  # a broken deck may be waiting for a file that it names, and those aren't known until it loads


class Workbench:
    """Hold `lock` while using it. `version` changes whenever anything else does."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.saved: DeckFile | None = None  # the last one that loaded
        self.problems: tuple[Problem, ...] = ()  # of the file as it is now
        self.set_aside: Changes = {}  # edits to cards that were changed in the file too
        self.save_notes: list[str] = []  # for the user, when the last save had to write a new spreadsheet
        self._history: list[DeckFile] = []  # the draft is the last
        self._undone: list[DeckFile] = []
        self._saved_before: Deck | None = None
        self._stamp: Stamp = {}
        self._load()

    @property
    def draft(self) -> DeckFile:
        """The deck with the edits so far."""
        if not self._history:
            raise InputError(f"{self.path.name} can't be read yet. Fix it first.")
        return self._history[-1]

    @property
    def unsaved(self) -> bool:
        return self.saved is not None and self.draft.entries != self.saved.entries

    @property
    def deck_before(self) -> Deck | None:
        """The deck as it was: in the file, or with no edits in hand, before the file's cards or rules last changed."""
        return self.saved.deck if self.saved and self.unsaved else self._saved_before

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def refresh(self) -> None:
        """Load the file again if it, or a file that it names, has changed."""
        overdue = self.problems and time.monotonic() > self._loaded_at + _RETRY_SECONDS
        if overdue or stamp(self._stamp) != self._stamp:
            self._load()

    def fresh_draft(self) -> DeckFile:
        """With any change to the file taken in. This takes the lock itself."""
        with self.lock:
            self.refresh()
            return self.draft

    def edit(self, entries: Sequence[Entry]) -> None:
        if tuple(entries) == self.draft.entries:
            return
        back_at_file = self.saved if self.saved and self.saved.entries == tuple(entries) else None
        self._history = [*self._history[-MOST_UNDOS:], back_at_file or with_entries(self.draft, entries)]
        self._undone.clear()
        self._changed()

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._history.pop())
            self._changed()

    def redo(self) -> None:
        if self.can_redo:
            self._history.append(self._undone.pop())
            self._changed()

    def settle(self, *, mine: bool) -> None:
        """Put the edits that were set aside over the file's, or drop them."""
        if mine:
            self.edit(with_changes(self.draft.entries, self.set_aside))
        self.set_aside = {}
        self._changed()

    def save(self) -> None:
        self._load()
        if self.problems or not self.saved:
            raise InputError(f"{self.path.name} can't be read, so nothing was saved. Fix it; your edits are kept.")
        if self.set_aside:
            raise InputError(f"{self.path.name} was changed elsewhere, so nothing was saved. Choose a version first.")
        if not self.unsaved:
            return
        on_disk, self.save_notes = save_edits(self.draft, self.saved)
        if on_disk != self.draft:  # it names another spreadsheet, and undo must not lead back to the old one
            self._history, self._undone = [on_disk], []
        self._set_saved(on_disk)
        self._load()

    def rescue(self, folder: Path) -> Path | None:
        """Write any unsaved edits to a new file, as the studio stops."""
        self.refresh()
        with suppress(InputError):
            self.settle(mine=True)
        if not self.unsaved:
            return None
        edited = self.draft.sheet or self.draft
        return keep(folder, "unsaved", edited.path.name, edited.source)

    def _load(self) -> None:
        before = self.saved, self.problems
        self._stamp = stamp([self.path, *(self.saved.named_files if self.saved else ())])
        try:
            loaded, self.problems = load_deck(self.path), ()
        except InputError as error:
            self.problems = error.problems
        else:
            self._stamp = stamp(loaded.named_files) | self._stamp
            self._take_in(loaded)
        self._loaded_at = time.monotonic()
        if (self.saved, self.problems) != before:
            self._changed()

    def _take_in(self, loaded: DeckFile) -> None:
        """Undo can't go back past a change made elsewhere, since saving would then overwrite it."""
        if loaded == self.saved:
            return
        old = self.saved.entries if self.saved else ()
        mine = changes_between(old, self.draft.entries) if self.saved else {}
        clashing = colliding(mine, old, loaded.entries)
        self._set_saved(loaded)
        self._history, self._undone = [loaded], []
        try:
            self.edit(with_changes(loaded.entries, {key: mine[key] for key in mine if key not in clashing}))
        except InputError:  # each edit is harmless alone, but together they make no deck
            clashing = mine
        self.set_aside |= clashing

    def _set_saved(self, deck_file: DeckFile) -> None:
        if self.saved and _as_played(self.saved.deck) != _as_played(deck_file.deck):
            self._saved_before = self.saved.deck
        self.saved = deck_file

    def _changed(self) -> None:
        self.version = secrets.token_hex(8)


def _as_played(deck: Deck) -> object:
    return deck.cards, deck.rules
