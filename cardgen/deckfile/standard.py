"""The standard deck, which is deck.yaml in a checkout and is copied into the package when a wheel is built."""

import os
from pathlib import Path

from cardgen.deckfile.loader import DEFAULT_PATH
from cardgen.errors import InputError, Problem
from cardgen.outputs import write_file

_PACKAGE = Path(__file__).resolve().parent.parent


def standard_deck_path() -> Path:
    packaged = _PACKAGE / "standard-deck.yaml"
    return packaged if packaged.exists() else _PACKAGE.parent / DEFAULT_PATH


def write_standard_deck(place: Path) -> Path:
    """`place` is a folder, unless it is plainly meant as the name of the file."""
    path = place if place.suffix.lower() in (".yaml", ".yml") else place / DEFAULT_PATH
    if os.path.lexists(path):
        raise InputError(Problem("this file exists already, and stays as it is. Try `cardgen init NEW-FOLDER`.", path))
    write_file(path, standard_deck_path().read_bytes())
    return path
