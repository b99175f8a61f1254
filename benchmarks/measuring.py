"""Whole processes, timed from outside."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardgen.deck.card_list import Entry, entry_to_yaml
from engine.simulate.estimates import Estimate
from tests.decks import random_card

STANDARD_DECK = Path(__file__).parent.parent / "deck.yaml"
STARTER_DECK = STANDARD_DECK.parent / "cardgen" / "deck" / "starter.yaml"
FRESH_SEED = 2027  # played no part in training the bot or in designing the deck
REPEATS = 5  # a figure is the median of this many, and the two sides of a ratio take turns


@dataclass(frozen=True)
class Row:
    figure: str
    measured: str
    target: str = ""
    met: bool | None = None


def share_row(
    figure: str, estimate: Estimate | None, target: tuple[float, float] | None = None, *, is_share: bool = True
) -> Row:
    """A simulated figure with its 95% interval, and the range in which it should lie."""
    assert estimate
    shown = "{:.1%}".format if is_share else "{:.2f}".format
    measured = f"{shown(estimate.value)} ({shown(estimate.low)} to {shown(estimate.high)})"
    if not target:
        return Row(figure, measured)
    return Row(figure, measured, " to ".join(map(shown, target)), target[0] <= estimate.value <= target[1])


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float  # at the peak
    printed: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.printed)


def python(
    *arguments: object, folder: Path, environment: Mapping[str, str] | None = None, may_fail: bool = False
) -> Process:
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        began = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **(environment or {})}, stdout=out, stderr=err
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - began, os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode not in (0, int(may_fail)):
            raise SystemExit(f"{' '.join(command)} failed:\n{err.read().decode()}")
        return Process(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, out.read())


def cardgen(*arguments: object, **options: Any) -> Process:
    return python("-m", "cardgen", *arguments, "--json", **options)


def write_deck(path: Path, entries: Iterable[Entry]) -> Path:
    path.write_text("cards:\n" + "".join(f"  - {entry_to_yaml(entry)}\n" for entry in entries))
    return path


def distinct_cards(folder: Path, cards: int) -> Path:
    """A deck file in which each card is a design of its own."""
    rng = random.Random(cards)
    return write_deck(folder / f"{cards}.yaml", (Entry(random_card(rng, f"c{number}")) for number in range(cards)))
