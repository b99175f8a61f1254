"""Slow work that must not hold up the page, and that nobody wants once the deck has changed again."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import Pool
from typing import Generic, TypeVar

Result = TypeVar("Result")
_REMEMBERED = 32  # results, so that an undo finds its own at once


@dataclass(frozen=True)
class Failed:
    message: str


def child_process() -> Pool:
    """A process rather than a thread: it can't take the server's share of the interpreter, and it can be stopped."""
    return multiprocessing.get_context("spawn").Pool(1, _stand_back)


def _stand_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(5)


class Background(Generic[Result]):
    """Runs one job at a time, and only jobs that were still wanted when their turn came."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._lock = threading.Lock()
        self._wanted: Mapping[Hashable, Callable[[], Result]] = {}
        self._results: dict[Hashable, Result | Failed] = {}
        self._busy = False

    def want(self, jobs: Mapping[Hashable, Callable[[], Result]]) -> list[Result | Failed | None]:
        """Replace the jobs that wait with these, each under a key for its input. None stands for "not yet"."""
        with self._lock:
            self._wanted = jobs
            self._start_next()
            return [self._results.get(key) for key in jobs]

    def _start_next(self) -> None:
        key = next((key for key in self._wanted if key not in self._results), None)
        if key is not None and not self._busy:
            self._busy = True
            self._pool.apply_async(
                self._wanted[key],
                callback=partial(self._finish, key),
                error_callback=lambda error: self._finish(key, Failed(str(error))),
            )

    def _finish(self, key: Hashable, result: Result | Failed) -> None:
        with self._lock:
            self._results[key] = result
            if len(self._results) > _REMEMBERED:
                del self._results[next(old for old in self._results if old not in self._wanted)]
            self._busy = False
            self._start_next()

    def stop(self) -> None:
        self.want({})
        self._pool.terminate()
