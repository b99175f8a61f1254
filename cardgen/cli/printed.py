"""Note that the last build is on paper.

Its cards, look and print options are kept beside the deck, in DECK.printed.json. From then on `cardgen build` adds
reprint.pdf with just the cards that differ, printed the same way, and says which to take out of the box.
"""

import argparse

from cardgen.cli.command import Outcome, add_deck_argument, add_out_argument, open_deck
from cardgen.deck.on_paper import note_last_build, printed_path
from cardgen.terminal import fitted
from engine.phrases import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags of `cardgen printed`."""
    add_deck_argument(parser)
    add_out_argument(parser, "the folder of the build")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--all",
        dest="whole",
        action="store_const",
        const=True,
        help="you printed all of cards.pdf (the default the first time, and after a change of look)",
    )
    which.add_argument(
        "--reprint",
        dest="whole",
        action="store_const",
        const=False,
        help="you printed just reprint.pdf, in the old look",
    )


def run(args: argparse.Namespace) -> Outcome:
    """Note the last build."""
    deck_file = open_deck(args.deck)
    was_printed = printed_path(deck_file.path).exists()
    box = note_last_build(deck_file, args.out, whole=args.whole).deck_file
    settings = box.printing
    lines = [
        f"Noted in {box.path}: {counted(len(box.deck), 'card')} in the theme {box.theme.name}, "
        f"on {settings.paper.name} in the layout {settings.layout}.",
        "From now on `cardgen build` adds reprint.pdf with the cards that differ, printed the same way.",
    ]
    if was_printed and args.whole is None:
        lines.append("If that isn't how your cards look, run this again with --all (cards.pdf) or --reprint.")
    if box.deck.counts != deck_file.deck.counts:
        lines.append(f"{deck_file.path} has changed since that build. Run `cardgen build` to see what differs.")
    data = {"ok": True, "written": [box.path.as_posix()], "cards": len(box.deck), "theme": box.theme.name}
    return Outcome(fitted("\n".join(lines)), data | {"print": settings.describe(), "language": box.language})
