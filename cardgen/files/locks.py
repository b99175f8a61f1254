"""Keep two runs out of each other's way, and clear away what a killed run left.

The system lifts a lock when its process dies, so a temporary file that nobody has locked is litter.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_LOCK = ".cardgen-lock"
_UNFINISHED = re.compile(r"\.cardgen-[0-9a-f]{12}\.tmp")


@contextmanager
def folder_locked(folder: Path) -> Iterator[None]:
    """Wait for any other cardgen that is writing in this folder, and keep the next one waiting."""
    if sys.platform == "win32":  # which can't lock a folder, so a file in it stands for it
        from filelock import FileLock

        with FileLock(folder / _LOCK):
            yield
    else:
        with _flock(folder):
            yield


@contextmanager
def unfinished_file(folder: Path) -> Iterator[Path]:
    """An empty temporary file. It is removed when the block ends, unless it was renamed."""
    with ExitStack() as stack:
        while True:
            path = folder / f".cardgen-{os.urandom(6).hex()}.tmp"
            path.touch(exist_ok=False)
            stack.callback(path.unlink, missing_ok=True)
            with suppress(FileNotFoundError):
                stack.enter_context(_flock(path))
            if path.exists():  # else another run cleared it away in the instant before it was locked
                break
        yield path


def clear_unfinished(folder: Path) -> None:
    """Remove the temporary files that no running cardgen is writing."""
    for path in folder.glob(".cardgen-*.tmp"):
        with suppress(OSError):
            if _UNFINISHED.fullmatch(path.name) and path.is_file():
                with _flock(path, wait=False):
                    path.unlink()


@contextmanager
def _flock(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Unless it may wait, it raises `OSError` for a file that is in use, or may be."""
    if sys.platform == "win32":  # where an open file can't be removed anyway
        yield
    else:
        import fcntl

        handle = os.open(path, os.O_RDONLY)
        try:
            if wait:
                with suppress(OSError):  # some network drives have no locks
                    fcntl.flock(handle, fcntl.LOCK_EX)
            else:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        finally:
            os.close(handle)
