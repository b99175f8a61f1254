"""The one route to a file. Nothing is left half written, and nothing of the user's is overwritten or removed."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from cardgen.disk import atomically, digest_on_disk, explain, explained, staging_in, steps_to
from cardgen.errors import InputError, Problem
from cardgen.file_names import safe_names
from cardgen.fingerprint import Fingerprints, digest
from cardgen.manifest import MANIFEST, Listed, is_inside, manifest_bytes, read_manifest
from cardgen.marks import MARK, has_same_columns, is_marked

__all__ = [
    "MARK",
    "Output",
    "Part",
    "Written",
    "open_file",
    "replace_file",
    "require_writable",
    "safe_names",
    "write_file",
    "write_parts",
]


@dataclass(frozen=True)
class Output:
    path: str  # within the folder, with "/" between folders
    make: Callable[[], bytes]
    key: object = None  # all that the bytes depend on. While it stays the same, `make` isn't called. None: always


@dataclass(frozen=True)
class Part:
    """Outputs that are made together. Files that the part had last time, and has no more, are removed."""

    name: str
    outputs: Sequence[Output]
    notes: Sequence[str] = ()  # what to print and how
    warnings: Sequence[Problem | str] = ()


@dataclass(frozen=True)
class Written:
    written: tuple[Path, ...]
    unchanged: tuple[Path, ...]
    removed: tuple[Path, ...]


def write_parts(folder: Path, parts: Iterable[Part]) -> Written:
    """Every changed file is made before the first is put in place, so a failure leaves the last output whole."""
    parts = list(parts)
    with staging_in(folder) as staging:
        before = read_manifest(folder)
        wanted, staged = _stage(folder, staging, parts, before)
        made = [part.name for part in parts]
        stale = {name: listed for name, listed in before.items() if listed.part in made and name not in wanted}
        # The new files are listed first, so that the build after a killed one knows them.
        _save_manifest(folder, staging, before | wanted)
        removed = _remove_stale(folder, stale, wanted)
        problems = _put_in_place(folder, staged)
        _save_manifest(folder, staging, {name: listed for name, listed in before.items() if name not in stale} | wanted)
    if problems:
        raise InputError(*problems)
    unchanged = tuple(folder / name for name in wanted if name not in staged)
    return Written(tuple(folder / name for name in staged), unchanged, removed)


def require_writable(path: Path) -> None:
    """Refuse a user's name for a file, if writing there would lose something. Call it before long work."""
    with explained(path):
        if path.is_char_device() or path.is_fifo():
            return
        if problem := _obstacle(path.parent, path.name):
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


def _stage(
    folder: Path, staging: Path, parts: list[Part], before: dict[str, Listed]
) -> tuple[dict[str, Listed], dict[str, Path]]:
    """What the manifest is to list, and the new bytes of each file that differs from it."""
    fingerprints = Fingerprints()
    wanted: dict[str, Listed] = {}
    staged: dict[str, Path] = {}
    problems = []
    for part_name, output in ((part.name, output) for part in parts for output in part.outputs):
        name = str(output.path)
        if name in wanted or not is_inside(name):
            raise ValueError(f"{name!r} is given twice, or leads out of the folder")
        key = None if output.key is None else fingerprints.of(output.key)
        wanted[name] = Listed(part_name, key, on_disk := digest_on_disk(folder, name))
        if key and before.get(name) == wanted[name]:
            continue
        data = output.make()
        wanted[name] = Listed(part_name, key, digest(data))
        if wanted[name].digest == on_disk:
            continue
        if problem := _obstacle(folder, name, data, listed=name in before):
            problems.append(problem)
        else:
            staged[name] = staging / str(len(staged))
            with explained(folder / name):
                staged[name].write_bytes(data)
    if problems:
        raise InputError(*dict.fromkeys(problems))
    return wanted, staged


def _obstacle(folder: Path, name: str, data: bytes = b"", *, listed: bool = False) -> Problem | None:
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


def _remove_stale(folder: Path, stale: dict[str, Listed], wanted: dict[str, Listed]) -> tuple[Path, ...]:
    """A file that the user has edited since is theirs now, and stays."""
    by_letters = {name.casefold(): folder / name for name in wanted}
    removed = []
    for name, listed in stale.items():
        path, namesake = folder / name, by_letters.get(name.casefold())
        if not listed.digest or digest_on_disk(folder, name) != listed.digest:
            continue
        if namesake and namesake.exists() and namesake.samefile(path):  # where letter case doesn't count
            continue
        with explained(path):
            path.unlink()
        removed.append(path)
        for emptied in reversed(steps_to(folder, name)[:-1]):
            with suppress(OSError):
                emptied.rmdir()
    return tuple(removed)


def _put_in_place(folder: Path, staged: dict[str, Path]) -> list[Problem]:
    """One locked file doesn't hold up the others."""
    problems = []
    for name, ready in staged.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            os.replace(ready, folder / name)
        except OSError as error:
            problems.append(explain(error, folder / name))
    return problems


def _save_manifest(folder: Path, staging: Path, files: dict[str, Listed]) -> None:
    data = manifest_bytes(files)
    if digest_on_disk(folder, MANIFEST) != digest(data):
        with explained(folder):
            (staging / MANIFEST).write_bytes(data)
            os.replace(staging / MANIFEST, folder / MANIFEST)
