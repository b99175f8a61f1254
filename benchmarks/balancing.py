"""The balancer with its defaults, on the first three random twinned decks on which pipes win over 85%."""

import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from benchmarks.measuring import Row, cardgen, write_deck
from cardgen.deck import load_deck
from cardgen.deck.card_list import Entry
from engine.simulate.fairness import OPEN_TWO, fairness
from engine.simulate.pool import Pool
from tests.decks import random_card

_KEY = "pipes_against_floors.open"


def rows(folder: Path) -> Iterator[Row]:
    for deck in islice(_lopsided_decks(folder), 3):
        run = cardgen("balance", deck, "--out", f"{deck.stem}-fair.yaml", folder=folder, may_fail=True)
        before, after = (run.json[when][_KEY] for when in ("before", "after"))
        low, high = after["interval"]
        measured = (
            f"{before['value']:.1%} to {after['value']:.1%} ({low:.1%} to {high:.1%}), "
            f"{run.json['changes']} cards changed, {run.seconds:.0f} s"
        )
        met = abs(after["value"] - 0.5) <= 0.03 and run.seconds <= 300
        yield Row(f"Pipes' wins, random deck {deck.stem}", measured, "50 ± 3% in 300 s", met)


def _lopsided_decks(folder: Path) -> Iterator[Path]:
    for seed in count():
        rng = random.Random(seed)
        deck = write_deck(folder / f"{seed}.yaml", (Entry(random_card(rng, f"c{n}"), twin=True) for n in range(24)))
        with Pool() as pool:
            figures = fairness(load_deck(deck).deck, "greedy", 2000, 0, pool, settings=(OPEN_TWO,))
        if figures[0].estimate.low > 0.85:
            yield deck
