"""The `rules:` block of a deck or a case file."""

from dataclasses import fields
from typing import Any

from cardgen.yamlfile.reader import Value
from cardgen.yamlfile.words import simplified
from engine.rules.deck import MOST_CARDS
from engine.rules.house_rules import STANDARD_RULES, HouseRules, SweepChoice

RULE_KEYS = tuple(field.name for field in fields(HouseRules))
_FEWEST_PLAYERS = 2


def read_rules(value: Value | None, deck_size: int | None = None, base: HouseRules = STANDARD_RULES) -> HouseRules:
    """Rules that aren't named stay as in `base`, as do all after a mistake."""
    if value is None:
        return base
    given = value.mapping(*RULE_KEYS)
    rules = vars(base) | {key: _read_rule(key, rule) for key, rule in given.items()}
    deal, hand, used = rules["deal"], rules["hand"], rules["cards_used"]
    if used and "cards_used" in given:
        _check_cards_used(given["cards_used"], used, deal, deck_size)
    if deal and hand and hand > deal:
        value = given.get("hand", given.get("deal", value))
        value.complain(f"hand is {hand}, which is more than the deal of {deal}. Lower `hand` or raise `deal`.")
        return base
    return base if any(rule is None for key, rule in rules.items() if key != "cards_used") else HouseRules(**rules)


def describe_rules(rules: HouseRules) -> dict[str, Any]:
    """The rules that aren't standard, as plain values that `read_rules` reads."""
    changed = {key: rule for key, rule in vars(rules).items() if rule != getattr(STANDARD_RULES, key)}
    return {key: str(rule) if isinstance(rule, str) else rule for key, rule in changed.items()}


def _read_rule(key: str, value: Value) -> Any:
    if key == "columns_bound_floors":
        return value.flag()
    if key == "sweep_choice":
        return value.word(SweepChoice)
    if key == "cards_used" and (value.is_empty or simplified(value.node.text or "") == "all"):
        return None
    return value.whole(1, MOST_CARDS)


def _check_cards_used(value: Value, used: int, deal: int | None, deck_size: int | None) -> None:
    if deal and used < (needed := _FEWEST_PLAYERS * deal):
        value.complain(f"cards_used is {used}, but dealing to two players takes {needed}. Raise it or lower `deal`.")
    elif deck_size is not None and used > deck_size:
        value.complain(f"cards_used is {used}, but the deck has {deck_size}. Lower it or add cards.")
