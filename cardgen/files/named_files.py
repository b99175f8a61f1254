"""Write one file that the user has named."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cardgen.errors import InputError, Problem
from cardgen.files.disk import atomically, explained
from cardgen.files.obstacles import obstacle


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
