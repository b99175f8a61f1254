"""Carry unsaved edits over to a file that has been changed elsewhere."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from cardgen.deck import Entry

# What became of a card, under the id that it had before. None: it was removed. An unknown id: it is new.
Changes = dict[str, Entry | None]


def changes_between(old: Sequence[Entry], new: Sequence[Entry]) -> Changes:
    before, after = _by_id(old), _by_id(new)
    changes: Changes = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    old_ids, new_ids = list(before), list(after)
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old_ids, new_ids).get_opcodes():
        for old_id, new_id in zip(old_ids[start:end], new_ids[new_start:new_end], strict=False):
            if kind == "replace" and old_id not in after and new_id not in before:  # renamed, so it keeps its place
                changes[old_id] = changes.pop(new_id)
    return changes


def colliding(changes: Changes, old: Sequence[Entry], theirs: Sequence[Entry]) -> Changes:
    """Those of the changes to `old` whose cards were changed in another way in `theirs`."""
    before, now = _by_id(old), _by_id(theirs)
    return {key: entry for key, entry in changes.items() if now.get(key) not in (before.get(key), entry)}


def with_changes(entries: Sequence[Entry], changes: Changes) -> list[Entry]:
    present = _by_id(entries)
    positions = {key: entry.position for key, entry in present.items()}
    merged = present | changes
    # Both sides may have given a card the same new name, and then it is one card.
    return list(dict.fromkeys(replace(entry, position=positions.get(key)) for key, entry in merged.items() if entry))


def _by_id(entries: Sequence[Entry]) -> dict[str, Entry]:
    return {entry.card.id: entry for entry in entries}
