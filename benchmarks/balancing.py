"""The balancer with its defaults: on the standard deck spoiled in three ways, and on lopsided random decks."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from benchmarks.measuring import STANDARD_DECK, Process, Row, cardgen, write_deck
from cardgen.deck import load_deck, save_deck
from cardgen.deck.card_list import Entry
from cardgen.deck.rewriting import with_entries
from engine import Card
from engine.rules.cards import Colour
from engine.simulate.fairness import fairness
from engine.simulate.pool import Pool
from engine.simulate.targets import OPEN_TWO
from tests.decks import STARTER_DECK, random_card

Spoiler = Callable[[Sequence[Entry]], dict[int, Card]]  # new cards, by their place in the list

_KEY = "pipes_against_floors.open"


def _caps(entry: Entry) -> int:
    return sum(pipe.is_cap for pipe in entry.card.pipes)


def _starter_cards(entries: Sequence[Entry]) -> dict[int, Card]:
    most_caps = sorted(load_deck(STARTER_DECK).entries, key=_caps, reverse=True)
    return {place: entry.card for place, entry in zip(range(0, len(entries), 6), most_caps, strict=False)}


def _one_wedge_floors(entries: Sequence[Entry]) -> dict[int, Card]:
    floors = (Colour.DARK, Colour.LIGHT, Colour.LIGHT) * 2
    return {place: replace(entries[place].card, floors=floors) for place in range(0, len(entries), 4)}


def _no_caps(entries: Sequence[Entry]) -> dict[int, Card]:
    """The cards with the most caps get one pipe of each colour, through all its ports."""
    places = sorted(range(len(entries)), key=lambda place: -_caps(entries[place]))[:4]
    return {place: _joined(entries[place].card) for place in places}


def _joined(card: Card) -> Card:
    light, dark = (["-".join(pipes)] if (pipes := card.describe()[colour]) else [] for colour in Colour)
    return Card.parse(card.id, light=light, dark=dark, floors=card.floors)


SPOILERS: dict[str, tuple[str, Spoiler, list[str]]] = {
    "caps": ("8 cards swapped for the starter deck's with the most caps", _starter_cards, []),
    "wedges": ("12 floors with one-wedge patches, `--change floors`", _one_wedge_floors, ["--change", "floors"]),
    "junctions": ("the pipes of 8 cards with caps joined up, `--change pipes`", _no_caps, ["--change", "pipes"]),
}


def rows(folder: Path) -> Iterator[Row]:
    """The first deck of each kind."""
    yield mending_row(next(iter(SPOILERS)), folder)
    yield evening_row(next(lopsided_decks(folder)))


def more_rows(folder: Path) -> Iterator[Row]:
    """The standard deck as it is, and two more decks of each kind."""
    run, cost = _balanced(STANDARD_DECK, folder)
    yield Row("Standard deck, unspoiled", cost, "no card changed", not run.json["changes"])
    yield from (mending_row(name, folder) for name in islice(SPOILERS, 1, None))
    yield from map(evening_row, islice(lopsided_decks(folder), 1, 3))


def mending_row(name: str, folder: Path) -> Row:
    """How the balancer does on a spoiled standard deck."""
    figure, _, flags = SPOILERS[name]
    run, cost = _balanced(spoiled(name, folder), folder, *flags)
    is_met = run.json["ok"] and run.seconds <= 600
    return Row(f"Standard deck, {figure}", cost, "none missed in 600 s", is_met)


def evening_row(deck: Path) -> Row:
    """How the balancer does on a lopsided deck, with greedy's targets."""
    run, cost = _balanced(deck, deck.parent)
    before, after = (run.json[when][_KEY]["value"] for when in ("before", "after"))
    is_met = abs(after - 0.5) <= 0.03 and run.seconds <= 300
    return Row(
        f"Random deck {deck.stem}", f"pipes win {before:.1%}, then {after:.1%}; {cost}", "50 ± 3% in 300 s", is_met
    )


def spoiled(name: str, folder: Path) -> Path:
    """The standard deck, with its own targets, spoiled by one of `SPOILERS`."""
    standard = load_deck(STANDARD_DECK)
    entries = list(standard.entries)
    for place, card in SPOILERS[name][1](entries).items():
        entries[place] = replace(entries[place], card=replace(card, id=entries[place].card.id))
    return save_deck(with_entries(standard, entries), folder / f"{name}.yaml").path


def lopsided_decks(folder: Path) -> Iterator[Path]:
    """Random twinned decks on which pipes win over 85%."""
    for seed in count():
        rng = random.Random(seed)
        deck = write_deck(folder / f"{seed}.yaml", (Entry(random_card(rng, f"c{n}"), twin=True) for n in range(24)))
        with Pool() as pool:
            figures = fairness(load_deck(deck).deck, "greedy", 2000, 0, pool, settings=(OPEN_TWO,))
        if figures[0].estimate.low > 0.85:
            yield deck


def _balanced(deck: Path, folder: Path, *flags: str) -> tuple[Process, str]:
    began = os.times()
    run = cardgen("balance", deck, "--out", f"{deck.stem}-fair.yaml", *flags, folder=folder, may_fail=True)
    cpu = os.times().children_user + os.times().children_system - began.children_user - began.children_system
    before, after = (sum(not each["met"] for each in run.json[when].values()) for when in ("before", "after"))
    return run, (
        f"{before} of {len(run.json['after'])} figures missed, then {after}; {run.json['changes']} cards changed, "
        f"{run.json['searched']:,} games searched, {run.seconds:.0f} s, {cpu:.0f} s of CPU"
    )
