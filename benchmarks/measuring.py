"""Whole processes, timed from outside."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardgen.deck.card_list import Entry, entry_to_yaml

STANDARD_DECK = Path(__file__).parent.parent / "deck.yaml"
REPEATS = 5  # a figure is the median of this many, and the two sides of a ratio take turns


@dataclass(frozen=True)
class Row:
    figure: str
    measured: str
    target: str = ""
    met: bool | None = None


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
