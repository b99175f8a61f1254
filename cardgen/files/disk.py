"""The steps of writing safely: a place to prepare files, a lock, an atomic save, and plain words for a failure."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardgen.errors import InputError, Problem
from cardgen.files.fingerprint import digest

_STAGING = ".cardgen-staging"


def steps_to(folder: Path, name: str) -> list[Path]:
    """Each folder on the way to a file, and the file."""
    steps = name.split("/")
    return [folder.joinpath(*steps[: end + 1]) for end in range(len(steps))]


def digest_on_disk(folder: Path, name: str) -> str:
    """Empty unless a plain file is there, with no link on the way to it."""
    path = folder / name
    with suppress(OSError):
        if path.is_file() and not any(step.is_symlink() for step in steps_to(folder, name)):
            return digest(path.read_bytes())
    return ""


@contextmanager
def staging_in(folder: Path) -> Iterator[Path]:
    """An empty folder for files that aren't in place yet. What a killed build left there is cleared."""
    is_new = not os.path.lexists(folder)
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
    staging = folder / _STAGING
    with _one_at_a_time(folder):
        shutil.rmtree(staging, ignore_errors=True)
        with explained(folder):
            staging.mkdir()
        try:
            yield staging
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            if is_new and not any(folder.iterdir()):
                folder.rmdir()


@contextmanager
def _one_at_a_time(folder: Path) -> Iterator[None]:
    """Wait for another cardgen that is writing here, where the system can lock a folder."""
    if sys.platform == "win32":
        yield
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)


@contextmanager
def atomically(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".cardgen-{os.urandom(6).hex()}.tmp")
    try:
        with unfinished.open("xb") as file:
            yield file
        with suppress(OSError):  # the file may be new, or on a drive that has no modes
            shutil.copymode(path, unfinished)
        os.replace(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(explain(error, path)) from error


def explain(error: OSError, path: Path) -> Problem:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Problem("the disk is full. Free some space and try again.", path)
    if isinstance(error, PermissionError):
        return Problem("this is locked or read-only. Close any program that shows it, or write elsewhere.", path)
    if isinstance(error, FileExistsError | NotADirectoryError):
        return Problem("a file is in the way, where cardgen needs a folder. Move it, or write elsewhere.", path)
    return Problem(f"this can't be written: {error.strerror or error}. Try another place.", path)
