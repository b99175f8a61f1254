"""What the cases and the scripted games of a case file have in common."""

from collections.abc import Callable, Sequence
from functools import cached_property

from cardgen.deck.card_list import read_cards
from cardgen.yamlfile.reader import Value
from cardgen.yamlfile.words import closest, quoted, simplified
from engine.rules.cards import Card
from engine.rules.deck import Deck
from engine.rules.grid import Facing, Placement
from engine.rules.house_rules import STANDARD_RULES, HouseRules
from engine.rules.table import Laid
from engine.verify.rule_ids import RULE_TITLES

_FURTHEST = 10**15
_MOST_SUGGESTIONS = 10  # each takes a pass over every id


class Cards:
    """The file's own cards, and the deck's behind them."""

    def __init__(self, value: Value | None, deck: Callable[[], Deck | None]) -> None:
        self._open_deck = deck
        problems_before = len(value.document.problems) if value else 0
        self._own = {card.id: card for entry in (read_cards(value) if value else ()) for card in entry.designs}
        self._has_mistakes = value is not None and len(value.document.problems) > problems_before

    @cached_property
    def _deck(self) -> Deck | None:
        return self._open_deck()

    @property
    def house_rules(self) -> HouseRules:
        """A file with no cards of its own is about the deck, and plays by its rules."""
        return STANDARD_RULES if self._own or self._has_mistakes or self._deck is None else self._deck.rules

    def one(self, value: Value) -> Card | None:
        if (card_id := value.text()) is None:
            return None
        if card_id in self._own or self._has_mistakes:  # an unknown id may be that of a card with a mistake
            return self._own.get(card_id)
        if self._deck is not None and card_id in self._deck:
            return self._deck[card_id]
        known = [*self._own, *(card.id for card in (self._deck.designs if self._deck else ()))]
        close = closest(card_id, known) if len(value.document.problems) < _MOST_SUGGESTIONS else None
        cure = f"Did you mean {quoted(close)}?" if close else "Add it under `cards:`, or name a deck that has it."
        value.complain(f"there is no card {quoted(card_id)} in this file{' or the deck' if self._deck else ''}. {cure}")
        return None

    def several(self, value: Value) -> tuple[Card, ...]:
        return tuple(filter(None, map(self.one, value.items())))


def read_heading(
    item: Value, kind: str, number: int, known_keys: Sequence[str], required: Sequence[str]
) -> tuple[dict[str, Value], str, tuple[str, ...]]:
    """An item's keys, with its name leading their messages; its name; and the rules that it cites."""
    pairs = item.node.pairs if item.is_mapping else []
    typed = next((node.text for key, node in pairs if simplified(key.text or "") == "name"), None)
    keys = item.about(f"{kind} {quoted(typed.strip()) if typed else number}").mapping(*known_keys, required=required)
    name = keys["name"].text(lines=True) if typed else None
    return keys, " ".join((name or f"{kind} {number}").split()), _read_rule_ids(keys.get("rule"))


def _read_rule_ids(value: Value | None) -> tuple[str, ...]:
    ids = []
    for item in [] if value is None or value.is_empty else value.split(",") or value.items():
        if (typed := item.text()) and typed.upper() in RULE_TITLES:
            ids.append(typed.upper())
        elif typed:
            item.warn(f"there is no rule {quoted(typed)}. The rules are R1 to R19 and D1 to D12.")
    return tuple(dict.fromkeys(ids))


def read_laid(keys: dict[str, Value], card_key: str, cards: Cards) -> Laid | None:
    card = cards.one(keys[card_key]) if card_key in keys else None
    facing = keys["facing"].word(Facing) if "facing" in keys else Facing.EAST
    if "at" not in keys:
        return None
    parts = keys["at"].split(",") or keys["at"].items()
    if len(parts) != 2:
        keys["at"].complain("a square is two whole numbers, as in `at: [2, -1]`.")
        return None
    x, y = (part.whole(-_FURTHEST, _FURTHEST) for part in parts)
    return Laid(card, Placement((x, y), facing)) if card and facing and x is not None and y is not None else None


def read_took(value: Value, seats: int, cards: Cards) -> tuple[tuple[Card, ...], ...]:
    """`seats` is 0 where it isn't known. An empty list says that nobody takes anything."""
    by_seat = value.items()
    if any(not item.is_list and not item.is_empty for item in by_seat) or (by_seat and seats not in (0, len(by_seat))):
        example = ", ".join(["[a, b]", *["[]"] * (max(seats, 2) - 1)])
        value.complain(f"took needs a list of ids for each seat, even an empty one, as in `took: [{example}]`.")
        return ()
    return tuple(map(cards.several, by_seat)) or ((),) * seats
