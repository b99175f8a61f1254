"""A deck file with other cards, and all else as its author left it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from cardgen.deck.card_list import CARD_KEYS, Entry, describe_entry
from cardgen.deck.loader import DECK_KEYS, DeckFile, parse_deck
from cardgen.errors import InputError, Problem
from cardgen.files import signature
from cardgen.yamlfile.nodes import Node
from cardgen.yamlfile.reader import Document
from cardgen.yamlfile.writer import Edit, Splicer, find_key

_DEFAULTS: dict[str, Any] = {"light": [], "dark": [], "count": 1, "twin": False}


def with_entries(deck_file: DeckFile, entries: Iterable[Entry], *, sealed: bool = False) -> DeckFile:
    """The file with these entries as its cards. `sealed` marks it as cardgen's until someone edits it.

    An entry takes the place and the comments of the card with its id, or else of the one at its `position`.
    Raises `InputError` if the entries make no valid deck.
    """
    entries = tuple(entries)
    if entries == deck_file.entries and not sealed:
        return deck_file
    original = Document(deck_file.source, deck_file.path)
    kept, added = _match(deck_file.entries, entries)
    changes = {position: _changed_keys(deck_file.entries[position], entry) for position, entry in kept.items()}
    document = _unshared(original, changes)
    splicer, cards = _splicer(document), _cards(document)
    edits = {
        position: [splicer.set_key(cards.children[position], key, splicer.write(new)) for key, new in keys.items()]
        for position, keys in changes.items()
    }
    text = splicer.apply(splicer.edit_list(cards, edits, added))
    if sealed:
        text = _sealed(text, original.tree.is_json)
    elif not original.text.endswith("\n"):
        text = text.removesuffix("\n")
    reloaded = parse_deck(original.decoded.encode(text), deck_file.path)
    if reloaded.entries != entries or reloaded.deck.rules != deck_file.deck.rules:
        message = "the changed cards would read back differently, so nothing was saved. Make this change in an editor."
        raise InputError(Problem(message, deck_file.path))
    return replace(deck_file, source=reloaded.source, deck=reloaded.deck, entries=reloaded.entries)


def _match(old: Sequence[Entry], new: Sequence[Entry]) -> tuple[dict[int, Entry], dict[int, list[dict[str, Any]]]]:
    """The new entry for each position that stays, and the cards to add after each. A moved card is added anew."""
    by_id = {entry.card.id: position for position, entry in enumerate(old)}
    free = set(range(len(old))) - {by_id.get(entry.card.id) for entry in new}
    places = [by_id.get(entry.card.id, entry.position if entry.position in free else None) for entry in new]
    runs = SequenceMatcher(None, places, range(len(old)), autojunk=False).get_matching_blocks()
    staying = {run.a + step: run.b + step for run in runs for step in range(run.size)}
    added: dict[int, list[dict[str, Any]]] = {}
    after = -1
    for index, entry in enumerate(new):
        after = staying.get(index, after)
        if index not in staying:
            added.setdefault(after, []).append(describe_entry(entry))
    return {position: new[index] for index, position in staying.items()}, added


def _changed_keys(old: Entry, new: Entry) -> dict[str, Any]:
    """A key that goes back to its default is spelt out, since leaving it out could let a merged one through."""
    before, after = _DEFAULTS | describe_entry(old), _DEFAULTS | describe_entry(new)
    return {key: after[key] for key in CARD_KEYS if before[key] != after[key]}


def _unshared(document: Document, changes: dict[int, dict[str, Any]]) -> Document:
    """The same deck, with each alias written out if an edit would change it, or change what it stands for."""
    splicer, cards = _splicer(document), _cards(document)
    if cards.is_mapping:  # one card, without a list round it
        edits = [splicer.set_key(document.root.node, "cards", f"[{splicer.written_out(cards)}]")]
    else:
        edits = [Edit(alias.start, alias.end, splicer.written_out(alias)) for alias in _aliases_hit(document, changes)]
    return _unshared(Document(splicer.apply(edits).encode(), document.path), changes) if edits else document


def _aliases_hit(document: Document, changes: dict[int, dict[str, Any]]) -> list[Node]:
    touched: set[Node] = set()
    for position, item in enumerate(_cards(document).children):
        if position not in changes:
            touched.update(inner for inner in item.walk() if not inner.alias_of)
        elif changes[position]:
            pairs = filter(None, (find_key(item, key) for key in changes[position]))
            touched.update([item], (inner for _, value in pairs for inner in value.walk() if not inner.alias_of))
    return [
        node for node in document.root.node.walk() if node.alias_of and not touched.isdisjoint((node, node.alias_of))
    ]


def _cards(document: Document) -> Node:
    node = document.root.mapping(*DECK_KEYS)["cards"].node
    return node.alias_of or node


def _splicer(document: Document) -> Splicer:
    return Splicer(document.text.removesuffix("\n") + "\n", document.tree.is_json)


def _sealed(text: str, is_json: bool) -> str:
    if signature.SEAL.search(text):
        return signature.sealed(text)
    if is_json:
        return signature.sealed(
            text.replace("{", f'{{"x-note": "{signature.BLANK_SEAL}", ', 1).replace(", \n", ",\n", 1)
        )
    return signature.sealed(f"{text}# {signature.BLANK_SEAL}\n")
