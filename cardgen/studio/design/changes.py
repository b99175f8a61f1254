"""What differs between two versions of a deck, field by field, and how to carry that over to a third.

Unsaved edits, conflicts, the history and the balancer's proposals are all lists of `Change`.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from cardgen.deck import DeckFile, Entry
from cardgen.deck.rewriting import with_entries, with_settings
from cardgen.studio.design.settings import DECK_SETTINGS, with_values
from engine import Card

Values = dict[str, Any]  # the fields of one card, or the deck's settings, as plain values
SETTINGS = ""  # the item that holds the settings; no card has this id
_CARD_FIELDS = {"id": "name", "pipes": "pipes", "floors": "floor", "count": "copies", "twin": "twin", "locked": "lock"}


@dataclass(frozen=True)
class Change:
    """What became of one card, or of the settings."""

    item: str  # the id that the card had before
    before: Values | None  # None for a new card
    after: Values | None  # None for a removed one

    @property
    def altered(self) -> Values:
        """The fields that differ, with their new values."""
        before, after = self.before or {}, self.after or {}
        return {key: value for key, value in after.items() if key not in before or before[key] != value}

    def onto(self, values: Values | None) -> "Change":
        """The same alterations, made to another version of the item. Its other fields stay."""
        after = (values or self.after) | self.altered if self.after else None
        return Change(values.get("id", SETTINGS) if values else self.item, values, after)

    @property
    def words(self) -> str:
        """Such as "“tee”: pipes, copies" or "Paper: Letter"."""
        if self.item == SETTINGS:
            changed = ((DECK_SETTINGS[key], value) for key, value in self.altered.items())
            return "; ".join(f"{setting.label}: {setting.label_of(value)}" for setting, value in changed)
        if not self.before or not self.after:
            return f"“{self.item}” {'added' if self.after else 'removed'}"
        return f"“{self.item}”: {', '.join(_CARD_FIELDS[key] for key in self.altered)}"


@lru_cache(maxsize=4)
def contents(deck_file: DeckFile) -> dict[str, Values]:
    """All that the page can edit: the settings, and the deck's own cards by id."""
    locked = deck_file.balance.brief.locked
    cards = {
        entry.card.id: values_of(entry, locked=any(card.id in locked for card in entry.designs))
        for entry in deck_file.entries
    }
    return {SETTINGS: {key: setting.value_in(deck_file) for key, setting in DECK_SETTINGS.items()}, **cards}


def values_of(entry: Entry, *, locked: bool = False) -> Values:
    """A card's fields. Light and dark pipes are one field, since only together do they fill each port once."""
    pipes = entry.card.describe()
    face = {"id": entry.card.id, "floors": pipes.pop("floors"), "pipes": pipes}
    return face | {"count": entry.count, "twin": entry.twin, "locked": locked}


def entry_of(values: Values) -> Entry:
    """The reverse of `values_of`."""
    return Entry(Card.parse(values["id"], floors=values["floors"], **values["pipes"]), values["count"], values["twin"])


def changes_between(old: DeckFile, new: DeckFile) -> list[Change]:
    """A card that has taken the place of another counts as renamed."""
    before, after = contents(old), contents(new)
    fates = {item: after.get(item) for item in before | after if before.get(item) != after.get(item)}
    old_ids, new_ids = list(before), list(after)
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old_ids, new_ids).get_opcodes():
        for old_id, new_id in zip(old_ids[start:end], new_ids[new_start:new_end], strict=False):
            if kind == "replace" and old_id not in after and new_id not in before:
                fates[old_id] = fates.pop(new_id)
    return [Change(item, before.get(item), values) for item, values in fates.items()]


def with_changes(deck_file: DeckFile, changes: Iterable[Change]) -> DeckFile:
    """Only the altered fields are written. Raises `InputError` if the result is no deck."""
    present = contents(deck_file)
    made = {change.item: change.onto(present.get(change.item)) for change in changes}
    settings = made.pop(SETTINGS, Change(SETTINGS, None, None)).altered
    entries: dict[str, Entry | None] = {entry.card.id: entry for entry in deck_file.entries}
    for item, change in made.items():
        position = old.position if (old := entries.get(item)) else None
        entries[item] = replace(entry_of(change.after), position=position) if change.after else None
    edited = with_entries(deck_file, filter(None, entries.values()))
    return with_values(_with_locks(edited, deck_file, made.values()), settings)


def merge(mine: Sequence[Change], old_ids: Collection[str], theirs: DeckFile) -> tuple[list[Change], list[Change]]:
    """Carry changes over from a deck with those ids to `theirs`. Gives those that fit, and those that conflict.

    A change conflicts only in the fields to which both sides gave different new values.
    """
    present = contents(theirs)
    arrived = [values for item, values in present.items() if item not in old_ids]
    fitting, conflicting = [], []
    for change in mine:
        before, after = change.before, change.after
        renamed = (values for values in arrived if before and values["pipes"] == before["pipes"])
        now = present.get(change.item) or next(renamed, None)
        if now in (before, after):
            fitting.append(change.onto(now))
        elif not (before and after and now):
            conflicting.append(Change(change.onto(now).item, now, after))
        else:
            clashes = {key: new for key, new in change.altered.items() if now[key] not in (before[key], new)}
            merged = now | {key: new for key, new in change.altered.items() if key not in clashes}
            fitting.append(Change(now.get("id", SETTINGS), now, merged))
            conflicting += [Change(merged.get("id", SETTINGS), merged, merged | clashes)] * bool(clashes)
    return fitting, conflicting


def joined(changes: Iterable[Change]) -> list[Change]:
    """One change for each item. Where several alter one field, the last counts."""
    by_item: dict[str, Change] = {}
    for change in changes:
        earlier = by_item.get(change.item)
        if earlier and earlier.before and change.before and change.after:
            change = replace(change, after=change.before | earlier.altered | change.altered)
        by_item[change.item] = change
    return list(by_item.values())


def _with_locks(edited: DeckFile, old: DeckFile, changes: Iterable[Change]) -> DeckFile:
    """The deck lists its locked cards by id, so a lock has to follow a card that is renamed or removed."""
    locked = listed = [card_id for card_id, _ in old.balance.locked_lines]
    for change in changes:
        if not change.after or change.altered.keys() & {"id", "twin", "locked"}:
            gone = [card.id for card in entry_of(change.before).designs] if change.before else []
            kept = [change.after["id"]] if change.after and change.after["locked"] else []
            locked = [card_id for card_id in locked if card_id not in gone] + kept
    return edited if set(locked) == set(listed) else with_settings(edited, {"balance.locked": locked or None})
