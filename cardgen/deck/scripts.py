"""The `games:` list of a case file: game records in YAML, with probes between their events."""

from dataclasses import replace
from typing import Any

from cardgen.deck.case_parts import Cards, read_heading, read_laid, read_took
from cardgen.deck.rules_block import read_rules
from cardgen.yamlfile.reader import Value
from engine.rules.actions import Acted, ChooseGoal, Discard, Event, Keep, Play, Reshuffled
from engine.rules.cards import Goal
from engine.rules.deck import Deck
from engine.rules.errors import SetupError
from engine.rules.house_rules import HouseRules, Variant
from engine.rules.record import Record
from engine.rules.record_json import event_to_json
from engine.verify.script import REASONS, Holding, Probe, Refusal, Script

_REQUIRED = ("variant", "order", "events", "scores", "winners")
_KINDS = ("goal", "discard", "reshuffle", "play", "keep")


def read_script(item: Value, number: int, cards: Cards, rules: HouseRules) -> Script | None:
    problems = item.document.problems
    problems_before = len(problems)
    keys, name, rule_ids = read_heading(
        item, "game", number, ("name", "rule", "rules", "players", *_REQUIRED), _REQUIRED
    )
    if not keys.keys() >= set(_REQUIRED) or not (variant := keys["variant"].word(Variant)):
        return None
    counts = variant.player_counts
    if not (players := keys["players"].whole(min(counts), max(counts)) if "players" in keys else min(counts)):
        return None
    rules = replace(read_rules(keys.get("rules"), base=rules), cards_used=None)  # the order is all of the game's cards
    order = cards.several(keys["order"])
    events, probes = _read_events(keys["events"], players, cards)
    scores, winners = (tuple(part.whole(0) or 0 for part in keys[key].items()) for key in ("scores", "winners"))
    if len(problems) > problems_before or len(order) < len(keys["order"].items()):
        return None
    try:
        (deck := Deck(order, rules)).require_playable(variant, players)
    except SetupError as error:
        keys["order"].complain(str(error))
        return None
    record = Record(
        deck=deck, variant=variant, players=players, order=order, events=events, scores=scores, winners=winners
    )
    return Script(name=name, record=record, probes=probes, rule_ids=rule_ids)


def _read_events(value: Value, players: int, cards: Cards) -> tuple[tuple[Event, ...], tuple[tuple[int, Probe], ...]]:
    events: list[Event] = []
    probes: list[tuple[int, Probe]] = []
    for item in value.items():
        keys = item.mapping("seat", *_KINDS, "at", "facing", "took", "refused", "holds")
        if keys.keys() == {"seat", "holds"}:
            probes.append((len(events), Holding(keys["seat"].whole(0, players - 1) or 0, cards.several(keys["holds"]))))
        elif isinstance(event := _read_event(item, keys, players, cards), Acted) and "refused" in keys:
            probes.append((len(events), Refusal(event, keys["refused"].word(REASONS) or "")))
        elif event:
            events.append(event)
    return tuple(events), tuple(probes)


def _read_event(item: Value, keys: dict[str, Value], players: int, cards: Cards) -> Event | None:
    if keys.keys() == {"reshuffle"}:
        return Reshuffled(cards.several(keys["reshuffle"]))
    kinds = [kind for kind in _KINDS if kind in keys]
    if (
        len(kinds) != 1
        or keys.keys() & {"reshuffle", "holds"}
        or "seat" not in keys
        or ("play" in keys) != ("at" in keys)
    ):
        item.complain(
            "an event is a `reshuffle`, or a `seat` with one of `goal`, `discard`, `keep`, `holds` or `play` and `at`."
        )
        return None
    seat = keys["seat"].whole(0, players - 1) or 0
    if "goal" in keys:
        return Acted(seat, ChooseGoal(goal)) if (goal := keys["goal"].word(Goal)) else None
    if "discard" in keys:
        return Acted(seat, Discard(cards.several(keys["discard"])))
    if "keep" in keys:
        if keys["keep"].flag() is False:
            keys["keep"].complain("keep can only be true. To change goals, give a `goal` event for each seat.")
        return Acted(seat, Keep())
    took = read_took(keys["took"], players, cards) if "took" in keys else ((),) * players
    return Acted(seat, Play(laid.card, laid.placement), took) if (laid := read_laid(keys, "play", cards)) else None


def describe_script(script: Script) -> dict[str, Any]:
    record = script.record
    events = [event_to_json(event) for event in record.events]
    for before, probe in reversed(script.probes):
        events.insert(before, _describe_probe(probe))
    optional = {"rule": script.rule_ids, "rules": record.deck.rules.describe()}
    return {
        "name": script.name,
        **{key: value for key, value in optional.items() if value},
        "variant": record.variant,
        "players": record.players,
        "order": [card.id for card in record.order],
        "events": events,
        "scores": record.scores,
        "winners": record.winners,
    }


def _describe_probe(probe: Probe) -> dict[str, Any]:
    if isinstance(probe, Holding):
        return {"seat": probe.seat, "holds": [card.id for card in probe.cards]}
    return event_to_json(probe.attempt) | {"refused": probe.reason}
