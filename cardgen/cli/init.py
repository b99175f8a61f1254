"""Write the standard deck as deck.yaml, to print as it is or to change. An existing file is never overwritten."""

import argparse
from pathlib import Path

from cardgen.cli.command import Outcome
from cardgen.deck.loader import DEFAULT_PATH
from cardgen.deck.standard import write_standard_deck, write_standard_wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the folder to write to (default: this one)"
    )
    parser.add_argument(
        "--wording", action="store_true", help="write the rulebook's text instead, to reword or translate"
    )


def run(args: argparse.Namespace) -> Outcome:
    if args.wording:
        path = write_standard_wording(args.folder)
        text = f"Wrote {path}. To use it, add this line to the deck beside it:\nrulebook: {{text: {path.name}}}"
        return Outcome(text, {"written": [path.as_posix()]})
    path = write_standard_deck(args.folder)
    argument = "" if path == DEFAULT_PATH else f' "{path}"' if " " in str(path) else f" {path}"
    text = (
        f"Wrote the standard deck to {path}. Its comments explain the format.\n"
        f"Next, `cardgen build{argument}` makes the PDFs, and `cardgen studio{argument}` shows the cards in a browser."
    )
    return Outcome(text, {"written": [path.as_posix()]})
