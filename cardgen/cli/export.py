"""Write the cards as images, for a print shop or for Tabletop Simulator.

  png   one PNG a design, the back, and a list of counts
  tgc   The Game Crafter's domino deck: every copy and the back, with bleed
  mpc   MakePlayingCards' domino size: every copy and the back, with bleed
  tts   Tabletop Simulator: sheets of faces, the back and a saved object

The files go to OUT/png, OUT/tgc and so on.
"""

import argparse
import re
from dataclasses import replace

from cardgen.cli.command import Outcome, add_deck_argument, add_out_argument, one_of, open_deck, warn, whole_number
from cardgen.deck import DeckFile
from cardgen.deck.theme import THEMES
from cardgen.errors import InputError
from cardgen.files import Part, write_parts
from cardgen.reports.check import check_deck_file
from cardgen.yamlfile.words import quoted

TARGETS = ("png", "tgc", "mpc", "tts")
MOST_DPI = 2400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    parser.add_argument("--to", required=True, type=one_of(TARGETS), metavar="|".join(TARGETS), help="what to write")
    parser.add_argument(
        "--dpi",
        type=whole_number(1, MOST_DPI),
        default=300,
        metavar="N",
        help=f"pixels to the inch, up to {MOST_DPI} (default: 300); a tts sheet stays within 4096 px all the same",
    )
    parser.add_argument("--theme", type=one_of(THEMES), help=f"{', '.join(THEMES)}, in place of the deck's")
    parser.add_argument("--extras", action="store_true", help="add the goal markers and the summary cards")
    parser.add_argument(
        "--base-url", type=_web_address, metavar="URL", help="for tts: the web folder that you will put the images in"
    )
    add_out_argument(parser)


def run(args: argparse.Namespace) -> Outcome:
    if args.base_url and args.to != "tts":
        raise InputError("--base-url is only for `--to tts`. Leave it out.")
    deck_file = open_deck(args.deck)
    if args.theme:
        deck_file = replace(deck_file, theme=deck_file.theme.rebased(args.theme))
    part = _part(deck_file, args)
    checked = check_deck_file(deck_file, quick=True)  # a shop's order is dearer than any other way to find an error
    for warning in (*map(checked.problem, checked.errors), *part.warnings):
        warn(warning)
    files = write_parts(args.out, [part])
    counts = f"{len(files.written):,} written, {len(files.unchanged):,} unchanged, {len(files.removed):,} removed"
    return Outcome("\n".join([f"In {args.out / args.to}: {counts}.", *part.notes]), files.describe())


def _part(deck_file: DeckFile, args: argparse.Namespace) -> Part:
    from cardgen.printing.exports import png_part, shop_part
    from cardgen.printing.tabletop import tabletop_part

    if args.to == "png":
        return png_part(deck_file, args.dpi, extras=args.extras)
    if args.to == "tts":
        return tabletop_part(deck_file, args.dpi, args.out, args.base_url, extras=args.extras)
    return shop_part(deck_file, args.to, args.dpi, extras=args.extras)


def _web_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text.strip(), re.IGNORECASE) or not text.strip().isprintable():
        raise argparse.ArgumentTypeError(
            f"{quoted(text)} is not the address of a folder. Write one such as https://example.com/my-deck, "
            'with no space, "?" or "#"'
        )
    return text.strip()
