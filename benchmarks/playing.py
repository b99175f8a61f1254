"""The simulator: `cardgen simulate` on the standard deck, with two players, by the seconds that it reports."""

import random
import time
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median

import pyspiel

from benchmarks.measuring import REPEATS, STANDARD_DECK, STARTER_DECK, Process, Row, cardgen, distinct_cards
from cardgen import load_deck
from engine import Bot, Game, Play, View, play_out, record_from_json
from engine.bots.greedy import gain
from engine.match import QUICK_EXPERT

_GAMES = {
    "random": 150_000,
    "greedy": 20_000,
    "search": 100,
    QUICK_EXPERT: 500,
    "expert": 80,
}  # a second or two of each
_HEX_PLAYOUTS = 1_000  # for each of the search's simulations
_HEX_SIMULATIONS = 30


def rows(folder: Path) -> Iterator[Row]:
    yield from _compiling(folder)
    yield from _against_hex(folder)
    for bot, least in (("greedy", 2000), (QUICK_EXPERT, 300), ("expert", 30)):
        for variant in ("pipes", "floors"):
            speed = median(_games_a_second(_simulate(folder, bot, variant=variant)) for _ in range(REPEATS))
            yield Row(f"`{bot}` in `{variant}`, games a second", f"{speed:,.0f}", f"at least {least:,}", speed >= least)
    yield Row("`search` in `pipes`, games a second", f"{_games_a_second(_simulate(folder, 'search')):,.0f}")
    yield from _strength(folder)
    yield from _scaling(folder)
    yield from _growth(folder)
    yield from _python_bot()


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


def _growth(folder: Path) -> Iterator[Row]:
    """One game of 4,800 distinct cards against one of 480."""
    decks = {cards: distinct_cards(folder, cards) for cards in (480, 4800)}
    for cards, deck in decks.items():
        cardgen("simulate", deck, "--games", 1, "--records", f"{cards}.jsonl", folder=folder)

    def simulate(cards: int) -> float:
        return 1 / _games_a_second(
            cardgen("simulate", decks[cards], "--games", 96_000 // cards, "--workers", 1, folder=folder)
        )

    def replay(cards: int) -> float:
        line, times = (folder / f"{cards}.jsonl").read_text(encoding="utf-8"), 4800 // cards
        return timeit.timeit(lambda: record_from_json(line).replay(), number=times) / times

    for doing, seconds in (("Simulating", simulate), ("Replaying", replay)):
        ratio = median(seconds(4800) / seconds(480) for _ in range(REPEATS))
        yield Row(f"{doing} a game of 4,800 cards against 480", f"{ratio:.1f} times", "about 10", ratio < 13)


class _Previewer(Bot):
    def play(self, view: View) -> Play:
        return max(view.plays(), key=partial(gain, view))


def _python_bot() -> Iterator[Row]:
    for path in (STARTER_DECK, STANDARD_DECK):
        games = (Game(load_deck(path).deck, seed=seed) for seed in range(REPEATS))
        seconds = median(timeit.timeit(partial(play_out, game, [_Previewer()] * 2), number=1) for game in games)
        yield Row(f"A game of Python bots that preview every move, {path.name}", f"{seconds:.2f} s")
