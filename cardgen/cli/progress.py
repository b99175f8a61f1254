"""What the commands that play games share: their flags, their pool and their progress bar."""

import argparse
import atexit
import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager

from cardgen.cli.command import whole_number
from cardgen.terminal import ProgressBar, tell
from engine.match import DEFAULT_EFFORT, MOST_EFFORT
from engine.simulate.pool import MOST_GAMES, MOST_SEED, MOST_WORKERS, Pool, Watcher


def add_seed_argument(parser: argparse.ArgumentParser) -> None:
    """Add --seed."""
    parser.add_argument(
        "--seed", type=whole_number(0, MOST_SEED), default=0, metavar="S", help="the same seed gives the same games"
    )


def add_games_argument(parser: argparse.ArgumentParser, help: str) -> None:
    """Add --games."""
    parser.add_argument("--games", type=whole_number(1, MOST_GAMES), metavar="N", help=help)


def add_effort_argument(parser: argparse.ArgumentParser) -> None:
    """Add --effort."""
    parser.add_argument(
        "--effort",
        type=whole_number(1, MOST_EFFORT),
        default=DEFAULT_EFFORT,
        metavar="N",
        help=f"how hard the search and expert bots think (default: {DEFAULT_EFFORT})",
    )


def add_pool_arguments(parser: argparse.ArgumentParser) -> None:
    """Add --workers and --scheduler."""
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workers", type=whole_number(1, MOST_WORKERS), metavar="N", help="the cores to use (default: all)"
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on a Dask cluster, such as tcp://127.0.0.1:8786")


@contextmanager
def open_pool(workers: int | None = None, scheduler: str | None = None) -> Iterator[Pool]:
    """A pool that shows its progress on standard error. It costs nothing until games are played."""
    atexit.register(gc.freeze)  # collecting numba's objects at exit would hold up every run, and Ctrl-C
    with closing(_Progress()) as watcher, Pool(workers, scheduler, watcher) as pool:
        try:
            yield pool
        except KeyboardInterrupt:
            watcher.close()
            if watcher.bar and watcher.bar.done < watcher.bar.total:
                tell(f"{watcher.bar} were finished.")
            raise


class _Progress(Watcher):
    """One bar for each stretch of work."""

    bar: ProgressBar | None = None

    def compiling(self) -> None:
        tell("Compiling the simulator. This happens only once, and takes up to half a minute.")

    def remark(self, message: str) -> None:
        self.close()
        tell(message)

    def expect(self, games: int, doing: str) -> None:
        self.close()
        self.bar = ProgressBar(doing, games, "games")

    def advance(self, games: int) -> None:
        if self.bar:
            self.bar.advance(games)

    def close(self) -> None:
        if self.bar:
            self.bar.close()
