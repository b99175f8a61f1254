"""Let bots play, and measure how fair the game is.

  cardgen simulate --variant floors --games 20000
  cardgen simulate --variant open --players 4 --rotate goals
  cardgen simulate --bots search,greedy --rotate bots
  cardgen simulate --report quick        every variant, with a verdict

Ctrl-C stops, and shows the games that were finished.
"""

import argparse
from dataclasses import fields
from pathlib import Path

from cardgen.cli.command import Outcome, add_deck_argument, one_of, open_deck, tell, whole_number
from cardgen.cli.progress import (
    add_effort_argument,
    add_games_argument,
    add_pool_arguments,
    add_seed_argument,
    open_pool,
)
from cardgen.deck import DeckFile
from cardgen.errors import InputError
from cardgen.files import require_writable, write_parts
from cardgen.reports.simulate.data import report_data
from cardgen.reports.simulate.outputs import files_of
from cardgen.reports.simulate.report import report_of
from cardgen.reports.simulate.single_match import (
    USUAL_GAMES,
    USUAL_SLOW_GAMES,
    Wishes,
    match_for,
    play_match,
    usual_games,
)
from cardgen.reports.simulate.text import report_text
from engine import Goal, Variant
from engine.match import BUILT_IN_BOTS, Engine
from engine.phrases import counted
from engine.simulate.pool import Pool
from engine.simulate.study import Scope, Study, StudyInterrupted, study_deck

_NAME = "simulation"  # of the files that --out writes
_OF_ONE_MATCH = ("variant", "players", "bots", "goals", "rotate", "engine", "records")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    add = parser.add_argument
    add("--variant", type=one_of(Variant), metavar="V", help="pipes (default), floors, open or teams")
    add("--players", type=whole_number(2, 4), metavar="N", help="2 to 4 in open (default: as few as the variant takes)")
    add(
        "--bots",
        type=_bots,
        metavar="A,B",
        help="by seat, or one for all: random, greedy (default), search, or module:Class for your own",
    )
    add("--goals", type=_goals, metavar="G,G", help="each seat's opening goal in open and teams, such as light-pipes")
    add(
        "--rotate",
        type=one_of(("bots", "goals", "both")),
        metavar="WHAT",
        help="bots, goals or both: play each deal again with them in other seats, so that no seat's edge is theirs",
    )
    add_games_argument(parser, f"how many (default for 48 cards: {USUAL_GAMES:,}, or {USUAL_SLOW_GAMES} of slow bots)")
    add_seed_argument(parser)
    add_effort_argument(parser)
    add("--engine", type=one_of(Engine), metavar="E", help="fast (default), or reference for the readable engine")
    add("--cards", action="store_true", help="add the figures of each card, and test the shuffle")
    add("--records", type=Path, metavar="FILE", help="write the games to this file, for `cardgen replay`")
    add(
        "--report",
        type=one_of(Scope),
        metavar="DEPTH",
        help="quick or full: play every variant, as `build` does, and give a verdict. --games is then for each",
    )
    add("--out", type=Path, metavar="DIR", help="also write the figures there, as a web page, JSON and CSV")
    add_pool_arguments(parser)


def run(args: argparse.Namespace) -> Outcome:
    deck_file = open_deck(args.deck)
    if args.out:
        require_writable(args.out / f"{_NAME}.html")
    with open_pool(args.workers, args.scheduler) as pool:
        study = (_whole_study if args.report else _one_match)(deck_file, args, pool)
    report, seconds = report_of(study, deck_file.balance.targets), sum(played.seconds for played in study.runs)
    data = {**report_data(report), "seconds": round(seconds, 6), "stopped": bool(study.unplayed)}
    closing = [f"Played {counted(study.games, 'game')} in {seconds:.2f} s."]
    if study.unplayed:
        tell(f"Stopped after {study.games:,} of {study.games + study.unplayed:,} games.")
    if args.records:
        closing.append(f"Their records are in {args.records}.")
    if args.out:
        files = write_parts(args.out, [files_of(_NAME, deck_file, lambda: report)])
        data["written"] = sorted((*files.written, *files.unchanged))
        closing.append(f"Wrote {', '.join(map(str, data['written']))}.")
    return Outcome(f"{report_text(report)}\n{' '.join(closing)}", data, stopped=bool(study.unplayed))


def _whole_study(deck_file: DeckFile, args: argparse.Namespace, pool: Pool) -> Study:
    if given := [f"--{flag}" for flag in _OF_ONE_MATCH if getattr(args, flag)]:
        raise InputError(f"--report chooses its own games. Leave out either it or {' and '.join(given)}.")
    try:
        return study_deck(deck_file.deck, args.report, pool, games=args.games, seed=args.seed, effort=args.effort)
    except StudyInterrupted as stop:
        return stop.study


def _one_match(deck_file: DeckFile, args: argparse.Namespace, pool: Pool) -> Study:
    wishes = Wishes(**{field.name: given for field in fields(Wishes) if (given := getattr(args, field.name))})
    match = match_for(deck_file.deck, wishes)
    if match.engine is not wishes.engine:
        tell("Your own bot is plain Python, so the readable engine plays these games. It is far slower.")
    games = args.games or usual_games(match)
    played = play_match(
        match, games, pool, cards=args.cards or bool(args.out), records=args.records, inputs=deck_file.sources
    )
    return Study(deck_file.deck, None, (played,), unplayed=games - played.tally.games)


def _bots(text: str) -> list[str]:
    """Whatever has a colon or a dot was meant as the user's own, and is judged when it is loaded."""
    return [name.strip() if set(name) & set(":.") else one_of(BUILT_IN_BOTS)(name) for name in text.split(",")]


def _goals(text: str) -> list[Goal]:
    return [*map(one_of(Goal), text.split(","))]
