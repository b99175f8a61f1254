"""The balancer's draft as the entries of the user's file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, zip_longest

from cardgen.deck.card_list import Entry
from engine import Card
from engine.balance.drafts import Draft


def entries_for(draft: Draft, entries: Sequence[Entry]) -> list[Entry]:
    """The draft as entries. A redrawn card keeps its id, and so its place and comments."""
    fates: dict[Card, Counter[Card]] = defaultdict(Counter)  # what became of each design's copies
    for before, slot in zip(draft.before, draft.slots, strict=True):
        for old, new in zip_longest(before, slot):
            if old and new:
                fates[old][new] += 1
    taken = {card.id for card in draft.original.designs}
    kept = [successor for entry in entries for successor in _successors(entry, fates[entry.card], taken)]
    added = [slot for before, slot in zip(draft.before, draft.slots, strict=True) if not before]
    return kept + [Entry(replace(slot[0], id=_free_id("new", taken)), twin=len(slot) == 2) for slot in added]


def _successors(entry: Entry, fates: Counter[Card], taken: set[str]) -> list[Entry]:
    """Where only some copies were redrawn, the others keep the entry, and the new designs follow it."""
    designs = sorted(fates, key=lambda card: card != entry.card)
    own = [replace(entry, card=replace(card, id=entry.card.id), count=fates[card]) for card in designs[:1]]
    return own + [
        Entry(replace(card, id=_free_id(entry.card.id, taken)), fates[card], entry.twin) for card in designs[1:]
    ]


def _free_id(stem: str, taken: set[str]) -> str:
    ids = (f"{stem[:100]}-{number}" for number in count(2))
    free = next(card_id for card_id in ids if not {card_id, f"{card_id}-twin"} & taken)
    taken.update((free, f"{free}-twin"))
    return free
