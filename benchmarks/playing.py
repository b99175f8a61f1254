"""The simulator: `cardgen simulate` on the standard deck, with two players, by the seconds that it reports."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import pyspiel

from benchmarks.measuring import REPEATS, STANDARD_DECK, Process, Row, cardgen

_GAMES = {"random": 150_000, "greedy": 20_000, "search": 100}  # a second or two of each
_HEX_PLAYOUTS = 1_000  # for each of the search's simulations
_HEX_SIMULATIONS = 30


def rows(folder: Path) -> Iterator[Row]:
    yield from _compiling(folder)
    yield from _against_hex(folder)
    for variant in ("pipes", "floors"):
        speed = median(_games_a_second(_simulate(folder, "greedy", variant=variant)) for _ in range(REPEATS))
        yield Row(f"`greedy` in `{variant}`, games a second", f"{speed:,.0f}", "at least 2,000", speed >= 2000)
    yield Row("`search` in `pipes`, games a second", f"{_games_a_second(_simulate(folder, 'search')):,.0f}")
    yield from _strength(folder)
    yield from _scaling(folder)


def _simulate(folder: Path, bots: str, *, variant: str = "pipes", times: int = 1, workers: int = 1) -> Process:
    games = _GAMES[bots] * times
    call = ("simulate", STANDARD_DECK, "--variant", variant, "--bots", bots, "--games", games, "--workers", workers)
    return cardgen(*call, folder=folder)


def _games_a_second(process: Process) -> float:
    return float(process.json["games"] / process.json["seconds"])


def _compiling(folder: Path) -> Iterator[Row]:
    call = ("simulate", STANDARD_DECK, "--games", 1)
    seconds = cardgen(*call, folder=folder, environment={"NUMBA_CACHE_DIR": str(folder / "cache")}).seconds
    yield Row("First run, with the compiling", f"{seconds:.1f} s", "at most 30 s", seconds <= 30)


def _against_hex(folder: Path) -> Iterator[Row]:
    game, rng = pyspiel.load_game("hex"), random.Random(0)
    length = mean(_playout_length(game, rng) for _ in range(500))
    ours, theirs = [], []
    for seed in range(REPEATS):
        result = _simulate(folder, "random").json
        ours.append(result["moves"] / result["seconds"])
        evaluator = pyspiel.RandomRolloutEvaluator(_HEX_PLAYOUTS, seed)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, _HEX_SIMULATIONS, 1000, False, seed, False)
        began = time.perf_counter()
        simulations = bot.mcts_search(game.new_initial_state()).explore_count
        theirs.append(simulations * _HEX_PLAYOUTS * length / (time.perf_counter() - began))
    ratio = median(one / other for one, other in zip(ours, theirs, strict=True))
    yield Row("`random` in `pipes`, moves a second", f"{median(ours) / 1e6:.2f} million")
    yield Row("OpenSpiel's C++ playouts of `hex`, moves a second", f"{median(theirs) / 1e6:.2f} million")
    yield Row("`random` against OpenSpiel", f"{ratio:.2f} times", "at least 1, toward 2", ratio >= 1)


def _playout_length(game: pyspiel.Game, rng: random.Random) -> int:
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return len(state.history())


def _strength(folder: Path) -> Iterator[Row]:
    call = ("simulate", STANDARD_DECK, "--bots", "search,greedy", "--rotate", "bots", "--games", 1000)
    search = cardgen(*call, folder=folder).json["wins_by_bot"]["search"]
    (low, high), share = search["interval"], search["value"]
    measured = f"{share:.1%} ({low:.1%} to {high:.1%})"
    yield Row("`search` against `greedy`, 1,000 paired games of `pipes`", measured, "at least 70%", share >= 0.7)


def _scaling(folder: Path) -> Iterator[Row]:
    for bot in ("random", "greedy"):
        pairs = ([_games_a_second(_simulate(folder, bot, times=2, workers=n)) for n in (1, 2)] for _ in range(REPEATS))
        ratio = median(two / one for one, two in pairs)
        yield Row(f"Two workers against one, `{bot}`", f"{ratio:.2f} times", "at least 1.8", ratio >= 1.8)
    short, long = (_simulate(folder, "greedy", times=times) for times in (1, 10))
    ratio = long.json["seconds"] / short.json["seconds"]
    yield Row("Time for ten times the games", f"{ratio:.1f} times", "about 10", 8 <= ratio <= 12)
    memory = f"{short.megabytes:.0f} MB, then {long.megabytes:.0f} MB"
    yield Row("Memory for ten times the games", memory, "no growth", long.megabytes <= 1.05 * short.megabytes)
