"""Check the deck, then make the cards, the sheets to print, the rulebook and the report.

Only files that changed are written. A deck with errors leaves the last output as it was.

examples:
  cardgen build --paper letter --theme low-ink
  cardgen build --layout duplex-long --offset 0.5,-1
  cardgen build --since printed.yaml
  cardgen build --only cards,sheets --watch
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from cardgen.build import PARTS, REPORT_DEPTHS, BuildOptions, Built, build
from cardgen.cli.command import (
    Outcome,
    add_deck_argument,
    add_out_argument,
    one_of,
    open_deck,
    parsed_by,
    tell,
    warn,
)
from cardgen.cli.progress import add_pool_arguments, open_pool
from cardgen.deck import DeckFile, load_deck
from cardgen.deck.loader import files_of
from cardgen.deck.print_settings import PRINT_OPTIONS
from cardgen.deck.theme import THEMES
from cardgen.errors import InputError
from cardgen.files import Written
from cardgen.files.watch import changes
from engine import SetupError
from engine.phrases import counted

_MOST_WARNINGS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    add_out_argument(parser)
    flag = parser.add_argument
    flag("--only", type=_parts, action="extend", metavar="PARTS", help=f"make just some of {','.join(PARTS)}")
    flag("--report", type=one_of(REPORT_DEPTHS), default="quick", metavar="quick|full", help="full adds the search bot")
    flag("--force", action="store_true", help="print a prototype although the deck has errors")
    flag("--watch", action="store_true", help="build again after every save, until Ctrl-C")
    add_pool_arguments(parser)

    flag = parser.add_argument_group("printing (these override the deck's `print` and `theme` blocks)").add_argument
    for option in PRINT_OPTIONS.values():
        flag(option.flag, type=parsed_by(option.kind.parse), metavar=option.metavar, help=option.help)
    flag("--theme", type=one_of(THEMES), help=", ".join(THEMES))

    flag = parser.add_argument_group("reprints (these add reprint.pdf)").add_argument
    flag("--since", type=Path, metavar="OLD", help="the cards that are new or changed since that deck file")
    flag("--cards", action="append", default=[], metavar="ID,ID", help="these cards, say to replace a lost one")


def run(args: argparse.Namespace) -> Outcome:
    if (args.since or args.cards) and "sheets" not in (args.only or PARTS):
        raise InputError("--since and --cards make sheets, which --only leaves out. Add `sheets` to --only.")
    return _watch(args) if args.watch else _build_once(args)


def _parts(text: str) -> list[str]:
    return [one_of(PARTS)(name) for name in text.replace(",", " ").split() or [text]]


def _build_once(args: argparse.Namespace) -> Outcome:
    deck_file = _with_flags(open_deck(args.deck), args)
    for warning in deck_file.printing.idle_warnings([key for key in PRINT_OPTIONS if getattr(args, key)]):
        warn(warning)
    since = _with_flags(load_deck(args.since), args) if args.since else None
    only = args.only or PARTS
    options = BuildOptions(only=only, force=args.force, since=since, card_ids=args.cards, report=args.report)
    with open_pool(args.workers, args.scheduler) as pool:
        built = build(deck_file, args.out, options, pool)
    _tell_findings(built)
    files = built.files or Written((), (), ())
    data = {
        "ok": built.files is not None,
        **files.describe(),
        "findings": [built.checked.describe(finding) for finding in built.checked.findings],
        "warnings": built.warnings,
        "notes": built.notes,
    }
    return Outcome(_summary(built, args.out), data, ok=built.files is not None)


def _with_flags(deck_file: DeckFile, args: argparse.Namespace) -> DeckFile:
    settings = {key: getattr(args, key) for key in PRINT_OPTIONS}
    theme = deck_file.theme.rebased(args.theme) if args.theme else deck_file.theme
    return replace(deck_file, printing=deck_file.printing.changed(**settings), theme=theme)


def _watch(args: argparse.Namespace) -> Outcome:
    last = Outcome("", {"ok": False, "written": [], "unchanged": []}, ok=False)
    try:
        for _ in changes(lambda: [path for deck in (args.deck, args.since) if deck for path in files_of(deck)]):
            try:
                last = _build_once(args)
                tell(last.text)
            except (InputError, SetupError, OSError) as error:
                tell(error)
            tell(f"{time.strftime('%H:%M:%S')} Watching {args.deck} for the next save. Ctrl-C stops.\n")
    except KeyboardInterrupt:
        tell("Stopped watching.")
    return Outcome("", last.data)


def _tell_findings(built: Built) -> None:
    checked = built.checked
    for finding in checked.errors:
        tell(f"error: {checked.problem(finding)}")
    for finding in checked.warnings[:_MOST_WARNINGS_SHOWN]:
        warn(checked.problem(finding))
    if unshown := checked.warnings[_MOST_WARNINGS_SHOWN:]:
        warn(f"`cardgen check` lists these and {len(unshown):,} more.")
    for warning in built.warnings:
        warn(warning)


def _summary(built: Built, folder: Path) -> str:
    errors = counted(len(built.checked.errors), "error")
    if built.files is None:
        return f"Nothing was written, since the deck has {errors}. To print a prototype all the same, add --force."
    files = built.files
    counts = [f"{counted(len(files.written), 'file')} written", f"{len(files.unchanged):,} unchanged"]
    counts += [f"{len(files.removed):,} removed"] if files.removed else []
    prototype = [f"This is a prototype: the deck has {errors}."] if built.checked.errors else []
    return "\n".join([f"In {folder}: {', '.join(counts)}.", *prototype, *built.notes])
