"""What every command shares.

A command is a module with `add_arguments(parser)` and `run(args) -> Outcome`. Its docstring is its help.
"""

import argparse
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from cardgen.deck import DeckFile, load_deck
from cardgen.errors import InputError
from cardgen.files import Part, Written, write_parts
from cardgen.terminal import tell as tell
from cardgen.yamlfile import words

_Parsed = TypeVar("_Parsed")
_Word = TypeVar("_Word", bound=str)


@dataclass(frozen=True)
class Outcome:
    text: str  # for people
    data: dict[str, Any]  # for --json
    ok: bool = True  # False exits with 1
    stopped: bool = False  # by Ctrl-C, with a result to show all the same


def warn(message: object) -> None:
    tell(f"warning: {message}")


def write_outputs(folder: Path, parts: Iterable[Part], inputs: Collection[Path]) -> Written:
    """`write_parts`, with a warning for each edited file that it set aside."""
    files = write_parts(folder, parts, inputs=inputs)
    for warning in files.warnings:
        warn(warning)
    return files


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


def one_of(choices: Iterable[_Word]) -> Callable[[str], _Word]:
    """An argparse type for a word in any letter case. The choices may be a StrEnum."""
    known = list(choices)

    def parse(text: str) -> _Word:
        if (chosen := words.choose(text, known)) is None:
            raise argparse.ArgumentTypeError(f"{words.quoted(text)} is not a choice. {words.suggestion(text, known)}")
        return chosen

    return parse


def length(least_mm: float, most_mm: float) -> Callable[[str], float]:
    """An argparse type for a length in mm, which may be given in another unit."""

    def parse(text: str) -> float:
        mm = words.parse_length(text)
        if mm is None or not least_mm <= mm <= most_mm:
            raise argparse.ArgumentTypeError(
                f"{words.quoted(text)} is not a length from {least_mm:g} to {most_mm:g} mm"
            )
        return mm

    return parse


def parsed_by(parse: Callable[[str], _Parsed]) -> Callable[[str], _Parsed]:
    """An argparse type from a function that raises `InputError`, so that the message names the flag."""

    def parse_flag(text: str) -> _Parsed:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse_flag
