"""Write one file safely: see what is in the way, save atomically, and explain a failure in plain words."""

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
from cardgen.files.signature import has_same_columns, is_marked

_STAGING = ".cardgen-staging"


def require_writable(path: Path) -> None:
    """Refuse a user's name for a file, if writing there would lose something. Call it before long work."""
    with explained(path):
        if path.is_char_device() or path.is_fifo():
            return
        if problem := obstacle(path.parent, path.name):
            raise InputError(problem)
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        if not nearest.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, "")
        if not os.access(nearest, os.W_OK):
            raise PermissionError(errno.EACCES, "")


@contextmanager
def open_file(path: Path) -> Iterator[BinaryIO]:
    """Stream to a file that the user named. It appears, whole, when the block ends without an exception."""
    require_writable(path)
    is_stream = path.is_char_device() or path.is_fifo()
    with explained(path), path.open("wb") if is_stream else atomically(path) as file:
        yield file


def write_file(path: Path, data: bytes) -> None:
    with open_file(path) as file:
        file.write(data)


def replace_file(path: Path, data: bytes, *, expected: bytes) -> None:
    """Save over a file of the user's, at their wish, unless it has changed since it was read as `expected`."""
    with explained(path), atomically(path.resolve()) as file:
        if not os.access(path, os.W_OK) and path.exists():
            raise PermissionError(errno.EACCES, "")
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        if not path.exists() or path.read_bytes() != expected:
            raise InputError(Problem("the file was changed elsewhere, so nothing was saved. Load it again.", path))


def obstacle(folder: Path, name: str, data: bytes = b"", *, listed: bool = False) -> Problem | None:
    """Why `data` may not be written there, if it may not. A `listed` file is in the manifest."""
    *folders, path = steps = steps_to(folder, name)
    cure = "Move it away, or choose another place to write to."
    if link := next((step for step in steps if step.is_symlink()), None):
        return Problem(f"this is a link, and cardgen doesn't write through links. {cure}", link)
    if file := next((step for step in folders if step.exists() and not step.is_dir()), None):
        return Problem(f"this is a file, where cardgen needs a folder. {cure}", file)
    if not path.exists():
        return None
    if not path.is_file():
        return Problem(f"this is a folder, where cardgen needs a file. {cure}", path)
    if listed or path.stat().st_size == 0 or is_marked(path) or has_same_columns(path, data):
        return None
    return Problem(f"cardgen didn't write this file as it is now, and won't overwrite it. {cure}", path)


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
