"""Search for a deck that meets its targets, with as few changes to yours as it can.

The targets and limits come from the deck's `balance:` block, if it has one. The new deck keeps your comments, and
is judged on games that the search never saw. Ctrl-C writes the best deck so far. Exits with 1 if a target is missed.
"""

import argparse
from pathlib import Path

from cardgen.cli.command import Outcome, add_deck_argument, open_deck, whole_number
from cardgen.cli.progress import MOST_GAMES, add_games_argument, add_pool_arguments, add_seed_argument, open_pool
from cardgen.reports.balance.forms import balance_data, balance_text
from cardgen.reports.balance.run import JUDGING_GAMES, balance
from engine.balance.search import BUDGET


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deck_argument(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the new deck; never DECK itself")
    parser.add_argument(
        "--budget",
        type=whole_number(0, MOST_GAMES),
        metavar="N",
        help=f"about how many games the search may play; 0 only judges the deck (default for 48 cards: {BUDGET:,})",
    )
    add_games_argument(parser, f"of each kind, to judge the result (default for 48 cards: {JUDGING_GAMES:,})")
    add_seed_argument(parser)
    add_pool_arguments(parser)


def run(args: argparse.Namespace) -> Outcome:
    deck_file = open_deck(args.deck)
    with open_pool(args.workers, args.scheduler) as pool:
        result = balance(deck_file, args.out, pool, seed=args.seed, budget=args.budget, games=args.games)
    return Outcome(balance_text(result), balance_data(result), ok=not result.missed, stopped=result.stopped)
