"""Slow work that must not hold up the page, and that nobody wants once the deck has changed again."""

import threading
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass
from typing import Generic, TypeVar

from cardgen.errors import InputError

Result = TypeVar("Result")
_REMEMBERED = 32  # results, so that an undo finds its own at once


class Worker:
    """An executor that starts when it is first needed, and again if its process has died."""

    def __init__(self, start: Callable[[int], Executor]) -> None:
        self._start = start
        self._executor: Executor | None = None
        self._lock = threading.Lock()
        self._stopped = False

    def run(self, job: Callable[[], Result]) -> Result:
        try:
            with self._lock:
                if self._stopped:
                    raise InputError("the studio is stopping.")
                self._executor = self._executor or self._start(1)
                future = self._executor.submit(job)
            return future.result()
        except BrokenExecutor:
            self._executor = None
            raise InputError("the work was cut off, perhaps for lack of memory. Try again.") from None

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            if self._executor:
                self._executor.shutdown(wait=False, cancel_futures=True)


@dataclass(frozen=True)
class Failed:
    message: str


class Background(Generic[Result]):
    """Runs one job at a time, and only jobs that are still wanted when their turn comes."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._lock = threading.Lock()
        self._wanted: Mapping[Hashable, Callable[[], Result]] = {}
        self._results: dict[Hashable, Result | Failed] = {}
        self._busy = False

    def want(self, jobs: Mapping[Hashable, Callable[[], Result]]) -> dict[Hashable, Result | Failed]:
        """Replace the jobs that wait with these, each under a key for its input. Gives the results that are ready."""
        with self._lock:
            self._wanted = jobs
            self._start_next()
            return {key: self._results[key] for key in jobs if key in self._results}

    def _start_next(self) -> None:
        key = next((key for key in self._wanted if key not in self._results), None)
        if key is not None and not self._busy:
            self._busy = True
            threading.Thread(target=self._work, args=(key, self._wanted[key]), daemon=True).start()

    def _work(self, key: Hashable, job: Callable[[], Result]) -> None:
        result: Result | Failed
        try:
            result = self._worker.run(job)
        except Exception as error:  # whatever it is, the page must stop waiting
            result = Failed(str(error) or type(error).__name__)
        with self._lock:
            self._results[key] = result
            if len(self._results) > _REMEMBERED:
                del self._results[next(old for old in self._results if old not in self._wanted)]
            self._busy = False
            self._start_next()
