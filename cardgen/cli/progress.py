"""What the commands that play games share: their flags, their pool and their progress bar."""

from __future__ import annotations

import argparse
import atexit
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from cardgen.cli.command import tell, whole_number
from engine.match import DEFAULT_EFFORT
from engine.simulate.pool import MOST_WORKERS, Pool, Watcher

if TYPE_CHECKING:
    from rich.progress import Progress

MOST_SEED = 2**63 - 1
MOST_GAMES = 10**10
MOST_EFFORT = 1_000_000
_QUIET_SECONDS = 5  # between lines of progress, where there is no terminal to redraw a bar in
_BAR_WIDTH = 20


def add_seed_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole_number(0, MOST_SEED), default=0, metavar="S", help="the same seed gives the same games"
    )


def add_games_argument(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--games", type=whole_number(1, MOST_GAMES), metavar="N", help=help)


def add_effort_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--effort",
        type=whole_number(1, MOST_EFFORT),
        default=DEFAULT_EFFORT,
        metavar="N",
        help=f"the lines of play that the search bot tries for one choice (default: {DEFAULT_EFFORT})",
    )


def add_pool_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workers", type=whole_number(1, MOST_WORKERS), metavar="N", help="the cores to use (default: all)"
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on a Dask cluster, such as tcp://127.0.0.1:8786")


@contextmanager
def open_pool(workers: int | None = None, scheduler: str | None = None) -> Iterator[Pool]:
    """A pool that shows its progress on standard error. It costs nothing until games are played."""
    atexit.register(gc.freeze)  # collecting numba's objects at exit would hold up every run, and Ctrl-C
    with closing(_Bar() if sys.stderr.isatty() else _Lines()) as watcher, Pool(workers, scheduler, watcher) as pool:
        try:
            yield pool
        except KeyboardInterrupt:
            watcher.close()
            if watcher.done < watcher.total:
                tell(f"{watcher.done:,} of {watcher.total:,} games were finished.")
            raise


class _Telling(Watcher):
    def __init__(self) -> None:
        self.done = self.total = 0

    def compiling(self) -> None:
        tell("Compiling the simulator. This happens only once, and takes up to half a minute.")

    def expect(self, games: int, doing: str) -> None:
        self.done, self.total = 0, games

    def advance(self, games: int) -> None:
        self.done += games

    def close(self) -> None:
        """Take down whatever is still shown."""


class _Lines(_Telling):
    """For a log file: a line now and then, and none for a short run."""

    _doing = ""
    _last_told: float | None = None

    def expect(self, games: int, doing: str) -> None:
        super().expect(games, doing)
        self._doing, self._last_told = doing, None

    def advance(self, games: int) -> None:
        super().advance(games)
        self._last_told = self._last_told or time.monotonic()
        if self.done < self.total and time.monotonic() - self._last_told >= _QUIET_SECONDS:
            self._last_told = time.monotonic()
            bar = "#" * (_BAR_WIDTH * self.done // self.total)
            tell(f"{self._doing} [{bar:.<{_BAR_WIDTH}}] {self.done:,} of {self.total:,} games")


class _Bar(_Telling):
    _progress: Progress | None = None

    def expect(self, games: int, doing: str) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

        super().expect(games, doing)
        self.close()
        self._progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.completed:,} of {task.total:,} games"),
            TimeRemainingColumn(),
            console=Console(file=sys.stderr),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._progress.add_task(doing, total=games)
        self._progress.start()

    def advance(self, games: int) -> None:
        super().advance(games)
        if self._progress:
            self._progress.advance(self._task, games)
            if self._progress.finished:
                self.close()

    def close(self) -> None:
        if self._progress:
            self._progress.stop()
        self._progress = None
