"""The files that a user starts from: the standard deck and the rulebook's wording."""

import os
from pathlib import Path

from cardgen.deck.loader import DEFAULT_PATH
from cardgen.deck.wording import COPY_NAME, standard_wording
from cardgen.errors import InputError, Problem
from cardgen.files import write_file

_PACKAGE = Path(__file__).resolve().parent.parent


def write_standard_deck(place: Path) -> Path:
    """`place` is a folder, unless it is plainly meant as the name of the file."""
    path = place if place.suffix.lower() in (".yaml", ".yml") else place / DEFAULT_PATH
    packaged = _PACKAGE / "standard-deck.yaml"  # a wheel's copy of the checkout's deck.yaml
    return _write_new(path, (packaged if packaged.exists() else _PACKAGE.parent / DEFAULT_PATH).read_bytes())


def write_standard_wording(folder: Path) -> Path:
    return _write_new(folder / COPY_NAME, standard_wording().source.encode())


def _write_new(path: Path, data: bytes) -> Path:
    if os.path.lexists(path):
        raise InputError(Problem("this file exists already, and stays as it is. Name another folder.", path))
    write_file(path, data)
    return path
