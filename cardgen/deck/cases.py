"""Case files: rule cases and scripted games, read and written. docs/formats.md describes the keys."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardgen.deck.card_list import Entry, entry_to_yaml
from cardgen.deck.case_parts import Cards, read_heading, read_laid, read_took
from cardgen.deck.loader import FORMAT, require_known_format
from cardgen.deck.rules_block import read_rules
from cardgen.deck.scripts import describe_script, read_script
from cardgen.errors import InputError, Problem
from cardgen.files import MARK
from cardgen.yamlfile.reader import Value, read_document
from cardgen.yamlfile.writer import to_flow
from engine.rules.cards import Card, Goal
from engine.rules.case import Case, Ruling
from engine.rules.deck import Deck
from engine.rules.errors import IllegalAction
from engine.rules.house_rules import HouseRules
from engine.rules.table import Laid, Table
from engine.verify.script import Script

MOST_ON_A_TABLE = 1000
MOST_IN_A_HAND = 20
_CASE_KEYS = ("name", "rule", "rules", "goals", "table", "hand", "play", "expect")
_LAID_KEYS = ("card", "at", "facing")


@dataclass(frozen=True)
class CaseFile:
    path: Path
    located: tuple[tuple[Case | Script, int], ...]  # each with its line
    warnings: tuple[Problem, ...]

    @property
    def cases(self) -> list[Case]:
        return [case for case, _ in self.located if isinstance(case, Case)]


def load_cases(path: Path, deck: Callable[[], Deck | None] = lambda: None, *, trusted: bool = False) -> CaseFile:
    """Raises `InputError` with every mistake. `deck` is called only if the file needs a card of the deck's.

    The tables of a `trusted` file are known to be legal, so one that the engine refuses becomes a case that fails.
    """
    if path.suffix.lower() == ".jsonl":
        raise InputError(Problem("this is a file of game records, not of cases. Use `cardgen replay` for it.", path))
    document = read_document(path)
    require_known_format(document.root)
    keys = document.root.mapping("cases", "games", "cards", "rules", "format", "name")
    cards = Cards(keys.get("cards"), deck)
    rules = read_rules(keys.get("rules"), base=cards.house_rules)
    cases, games = (keys[key].items() if key in keys else [] for key in ("cases", "games"))
    if not cases and not games:
        keys.get("cases", document.root).complain("there are no cases. List at least one under `cases:`.")
    read: list[Case | Script | None] = [
        *(_read_case(item, number, cards, rules, trusted) for number, item in enumerate(cases, 1)),
        *(read_script(item, number, cards, rules) for number, item in enumerate(games, 1)),
    ]
    document.finish()
    located = tuple((case, item.line) for case, item in zip(read, cases + games, strict=True) if case)
    return CaseFile(path, located, tuple(dict.fromkeys(document.warnings)))


def _read_case(item: Value, number: int, cards: Cards, rules: HouseRules, trusted: bool) -> Case | None:
    problems_before = len(item.document.problems)
    keys, name, rule_ids = read_heading(item, "case", number, _CASE_KEYS, required=("goals", "play", "expect"))
    rules = read_rules(keys.get("rules"), base=rules)
    goals = _read_goals(keys["goals"]) if "goals" in keys else ()
    placed = keys["table"].items() if "table" in keys else []
    if len(placed) > MOST_ON_A_TABLE:
        keys["table"].complain(f"the table has {len(placed):,} cards, and the limit is {MOST_ON_A_TABLE:,}.")
        return None
    on_table = [(at, read_laid(at.mapping(*_LAID_KEYS, required=("card", "at")), "card", cards)) for at in placed]
    played = keys["play"].mapping("seat", *_LAID_KEYS, required=("card", "at")) if "play" in keys else {}
    seat = played["seat"].whole(0, (len(goals) or len(Goal)) - 1) if "seat" in played else 0
    play = read_laid(played, "card", cards)
    hand = cards.several(keys["hand"]) if "hand" in keys else ()
    if len(hand) > MOST_IN_A_HAND:
        keys["hand"].complain(f"the hand has {len(hand):,} cards, and the limit is {MOST_IN_A_HAND}.")
    expect = _read_ruling(keys["expect"], len(goals), cards) if "expect" in keys else None
    if expect and expect.only_best is not None and not hand:
        keys["expect"].complain("only_best compares the plays from a hand. Give the case a `hand`.")
    table = Table()
    for at, laid in on_table:
        try:
            table = table.lay(laid.card, laid.placement) if laid else table
        except IllegalAction as error:
            if trusted:
                play, expect = laid, Ruling(legal=True)
                break
            at.complain(f"the table can't be laid: {error} Move it, or make it the `play` and expect `legal: false`.")
    if len(item.document.problems) > problems_before or seat is None or not play or not expect:
        return None
    return Case(
        name=name,
        goals=goals,
        table=table,
        seat=seat,
        play=play,
        expect=expect,
        rule_ids=rule_ids,
        rules=rules,
        hand=hand,
    )


def _read_goals(value: Value) -> tuple[Goal, ...]:
    """Empty after a mistake."""
    read = [item.word(Goal) for item in (value.split(",") if value.node.text else value.items())]
    goals = tuple(goal for goal in read if goal)
    if len(goals) < len(read):
        return ()
    if not goals or len(set(goals)) < len(goals):
        value.complain("give each seat a goal of its own, as in `goals: [light-pipes, dark-pipes]`.")
        return ()
    return goals


def _read_ruling(value: Value, seats: int, cards: Cards) -> Ruling | None:
    keys = value.mapping("legal", "reason", "took", "only_best")
    if not keys and (value.is_empty or value.is_mapping):
        value.complain("expect says nothing. Give `legal`, and then `took` or `reason`.")
    legal = keys["legal"].flag() if "legal" in keys else "reason" not in keys
    reason = keys["reason"].word(("overlap", "mismatch")) if "reason" in keys else None
    took = read_took(keys["took"], seats, cards) if "took" in keys else None
    if legal and reason:
        keys["reason"].complain("only an illegal play has a reason. Remove it, or expect `legal: false`.")
    if legal is False and took and any(took):
        keys["took"].complain("an illegal play takes nothing. Remove `took`, or expect `legal: true`.")
    ids = tuple(tuple(card.id for card in taken) for taken in took) if legal and took else None
    only_best = keys["only_best"].flag() if "only_best" in keys else None
    return None if legal is None else Ruling(legal, reason, ids, only_best)


def cases_to_yaml(cases: Iterable[Case | Script]) -> str:
    """A file that needs no deck."""
    cases = list(cases)
    cards = Deck([*dict.fromkeys(card for case in cases for card in _cards_in(case))]).designs  # refuses a doubled id
    lines = [f"# {MARK}. Run it with `cardgen verify --cases FILE`.", f"format: {FORMAT}", "cards:"]
    lines += [f"  - {entry_to_yaml(Entry(card))}" for card in cards]
    sections = {
        "cases": [describe_case(case) for case in cases if isinstance(case, Case)],
        "games": [describe_script(script) for script in cases if isinstance(script, Script)],
    }
    for key, items in sections.items():
        lines += [f"{key}:", *(line for item in items for line in _block(item))] if items else []
    return "\n".join(lines) + "\n"


def describe_case(case: Case) -> dict[str, Any]:
    """As plain values, with the keys of a case file."""
    expect = {key: value for key, value in vars(case.expect).items() if value is not None}
    optional = {"rule": case.rule_ids, "rules": case.rules.describe()}
    return {
        "name": case.name,
        **{key: value for key, value in optional.items() if value},
        "goals": [goal.value for goal in case.goals],
        "table": [_describe_laid(laid) for laid in case.table],
        **({"hand": [card.id for card in case.hand]} if case.hand else {}),
        "play": {"seat": case.seat, **_describe_laid(case.play)},
        "expect": expect,
    }


def _describe_laid(laid: Laid) -> dict[str, Any]:
    return {"card": laid.card.id, "at": laid.placement.at, "facing": laid.placement.facing.value}


def _cards_in(case: Case | Script) -> Sequence[Card]:
    if isinstance(case, Script):
        return case.record.deck.designs
    return [*(laid.card for laid in (*case.table, case.play)), *case.hand]


def _block(item: dict[str, Any]) -> Iterator[str]:
    """One key a line, and one line for each card of a table or event of a game."""
    for number, (key, value) in enumerate(item.items()):
        lead = "    " if number else "  - "
        if key in ("table", "events") and value:
            yield f"{lead}{key}:"
            yield from (f"      - {to_flow(part)}" for part in value)
        else:
            yield f"{lead}{key}: {to_flow(value)}"
