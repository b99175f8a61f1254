"""What every command shares.

A command is a module with `add_arguments(parser)` and `run(args) -> Outcome`. Its docstring is its help.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardgen.deckfile import DeckFile, load_deck


@dataclass(frozen=True)
class Outcome:
    text: str  # for people
    data: dict[str, Any]  # for --json
    ok: bool = True  # False exits with 1


def tell(message: object) -> None:
    """Progress and warnings go to standard error, so that standard output holds only the result."""
    print(message, file=sys.stderr, flush=True)


def warn(message: object) -> None:
    tell(f"warning: {message}")


def open_deck(path: Path) -> DeckFile:
    deck_file = load_deck(path)
    for warning in deck_file.warnings:
        warn(warning)
    return deck_file


def add_deck_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deck", nargs="?", type=Path, default=Path("deck.yaml"), metavar="DECK", help="the deck (default: deck.yaml)"
    )


def add_out_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("output"), metavar="DIR", help="the folder to write to (default: output)"
    )


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argparse type that says what it wants."""

    def parse(text: str) -> int:
        try:
            number = int(text.replace(",", ""))
        except ValueError:
            number = least - 1
        if number < least or (most is not None and number > most):
            span = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
            raise argparse.ArgumentTypeError(f'"{text}" is not a whole number {span}')
        return number

    return parse
