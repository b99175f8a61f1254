"""A deck file, validated once at the door."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from cardgen.deck.balance_block import BalanceBlock, read_balance
from cardgen.deck.card_list import Entry, cards_of, read_cards
from cardgen.deck.print_block import PRINT_KEYS, read_print
from cardgen.deck.print_settings import PrintSettings
from cardgen.deck.rulebook_block import read_rulebook
from cardgen.deck.rules_block import RULE_KEYS, read_rules
from cardgen.deck.theme import Theme
from cardgen.deck.theme_block import THEME_KEYS, read_theme
from cardgen.deck.wording import Wording
from cardgen.errors import InputError, Problem
from cardgen.files.text import read_bytes
from cardgen.yamlfile.reader import Document, Value, read_document
from cardgen.yamlfile.words import parse_whole, simplified
from engine.rules.deck import Deck

FORMAT = 1
LONGEST_NAME = 1000
DEFAULT_PATH = Path("deck.yaml")
DECK_KEYS = ("cards", "format", "name", "rules", "print", "theme", "rulebook", "balance")
_BLOCKS = {"rules": RULE_KEYS, "print": PRINT_KEYS, "theme": THEME_KEYS}


@dataclass(frozen=True, kw_only=True)
class DeckFile:
    path: Path
    source: bytes = field(repr=False)  # the file as it was read
    deck: Deck
    entries: tuple[Entry, ...]
    theme: Theme
    printing: PrintSettings
    rulebook: Wording
    balance: BalanceBlock
    warnings: tuple[Problem, ...]
    named_files: tuple[Path, ...]  # images, fonts and texts

    def line_of(self, card_id: str) -> int | None:
        """A twin has the line of the card that it comes with."""
        return self._lines.get(card_id)

    @cached_property
    def _lines(self) -> dict[str, int | None]:
        return {card.id: entry.line for entry in self.entries for card in entry.designs}


def load_deck(path: Path | str = DEFAULT_PATH) -> DeckFile:
    """Raises `InputError` with every mistake of the file. A folder stands for its deck.yaml."""
    path = deck_in(Path(path))
    if not os.path.exists(path):
        raise InputError(Problem(f"there is no such file. {_cure_for_missing(path)}", path))
    return parse_deck(read_bytes(path), path)


def parse_deck(source: bytes, path: Path) -> DeckFile:
    """The deck that these bytes would be, if they were saved at `path`."""
    return _read_deck(Document(source, path))


def files_of(path: Path) -> list[Path]:
    """The deck file and those that it names, as far as it can be read. Some may not exist."""
    path = deck_in(path)
    named: list[Path] = []
    with suppress(InputError):
        document = read_document(path)
        named = document.named_files
        _read_deck(document)
    return [path, *named]


def deck_in(path: Path) -> Path:
    return path / DEFAULT_PATH if os.path.isdir(path) else path


def _read_deck(document: Document) -> DeckFile:
    if not document.root.is_mapping:
        document.root.complain("this isn't a deck. A deck has the line `cards:`, and under it a list of cards.")
        document.finish()
    require_known_format(document.root)
    keys = document.root.mapping(*DECK_KEYS, required=("cards",), blocks=_BLOCKS)
    entries = _read_entries(keys["cards"]) if "cards" in keys else ()
    cards = cards_of(entries)
    rules = read_rules(keys.get("rules"), None if document.problems else len(cards))
    name = _read_name(keys.get("name"))
    theme = read_theme(keys.get("theme"))
    printing = read_print(keys.get("print"))
    rulebook = read_rulebook(keys.get("rulebook"))
    balance = read_balance(keys.get("balance"))
    document.finish()
    return DeckFile(
        path=document.path,
        source=document.source,
        deck=Deck(cards, rules, name),
        entries=entries,
        theme=theme,
        printing=printing,
        rulebook=rulebook,
        balance=balance,
        warnings=tuple(dict.fromkeys(document.warnings)),
        named_files=tuple(dict.fromkeys(document.named_files)),
    )


def require_known_format(root: Value) -> None:
    """A newer format is the only mistake reported, since its other keys may well be right."""
    for key, node in root.node.pairs if root.is_mapping else ():
        if simplified(key.text or "") == "format":
            value = Value(root.document, node, "format")
            if (number := parse_whole(node.text or "") or 0) > FORMAT:
                value.complain(f"this is format {number}, and this cardgen reads format {FORMAT}. Update cardgen.")
                root.document.finish()
            elif number != FORMAT:
                value.word([str(FORMAT)])


def _read_entries(value: Value) -> tuple[Entry, ...]:
    if value.is_empty or (value.node.text is None and not value.node.children):
        value.complain("the list of cards is empty. Add cards; `cardgen init` in an empty folder writes an example.")
        return ()
    return read_cards(value)


def _read_name(value: Value | None) -> str:
    """On one line, since it is wrapped to fit wherever it is printed."""
    if value is None or value.is_empty:
        return ""
    return re.sub(r"\s*[\t\n]\s*", " ", value.text(LONGEST_NAME, lines=True) or "")


def _cure_for_missing(path: Path) -> str:
    # Windows hides the ".txt" that Notepad adds.
    for name in (f"{path.name}.txt", f"{path.name}.yaml", f"{path.stem}.yml", f"{path.stem}.json"):
        if os.path.isfile(path.parent / name):
            return f'Did you mean "{path.parent / name}"?'
    return "Check the name, or run `cardgen init` to write the standard deck as a start."
