"""Find what is wrong with a deck: cards that can't meet, holes that no card fits, sets that can't be closed.

The answers are exact, and no game is simulated. An error exits with 1, and so does a warning under --strict.
"""

import argparse

from cardgen.cli.command import Outcome, add_deck_argument, add_out_argument, open_deck, write_outputs
from cardgen.reports.check import check_deck_file
from cardgen.reports.check.data import check_data
from cardgen.reports.check.text import check_text
from cardgen.yamlfile.garbage import collector_paused


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument(
        "--witnesses", action="store_true", help="draw a closed set for each pipe and patch, in DIR/witnesses"
    )
    add_out_argument(parser)


@collector_paused()
def run(args: argparse.Namespace) -> Outcome:
    checked = check_deck_file(open_deck(args.deck))
    # Only one of the two is printed, and for a large deck each takes seconds.
    text = "" if args.json else check_text(checked, strict=args.strict)
    data = check_data(checked, strict=args.strict) if args.json else {}
    if args.witnesses:
        from cardgen.reports.check.witnesses import FOLDER, witnesses_part

        files = write_outputs(args.out, [part := witnesses_part(checked)], checked.deck_file.sources)
        text += f"\n\n{args.out / FOLDER} holds {part.notes[0]}."
        data["written"], data["unchanged"] = files.written, files.unchanged
    return Outcome(text, data, ok=checked.passes(strict=args.strict))
