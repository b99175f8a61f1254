"""Keep an output folder up to date: write what changed, and remove what is no longer made."""

import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from cardgen.errors import InputError, Problem
from cardgen.files.disk import digest_on_disk, explain, explained, obstacle, staging_in, steps_to
from cardgen.files.fingerprint import Fingerprints, digest

MANIFEST = ".cardgen-manifest.json"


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

    def describe(self) -> dict[str, list[str]]:
        return {key: [path.as_posix() for path in paths] for key, paths in vars(self).items()}


@dataclass(frozen=True)
class Listed:
    part: str
    key: str | None  # the fingerprint of what it was made from
    digest: str  # of its bytes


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
        if problem := obstacle(folder, name, data, listed=name in before):
            problems.append(problem)
        else:
            staged[name] = staging / str(len(staged))
            with explained(folder / name):
                staged[name].write_bytes(data)
    if problems:
        raise InputError(*dict.fromkeys(problems))
    return wanted, staged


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


def is_inside(name: str) -> bool:
    """Whether a name with "/" between its folders stays inside the folder that it starts from, on any system."""
    return not re.search(r"[\\:\x00-\x1f\ud800-\udfff]", name) and all(step.strip(". ") for step in name.split("/"))


def read_manifest(folder: Path) -> dict[str, Listed]:
    """A missing or damaged manifest lists nothing."""
    try:
        files = json.loads((folder / MANIFEST).read_bytes())["files"]
        return {name: Listed(**listed) for name, listed in files.items() if is_inside(name)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def manifest_bytes(files: dict[str, Listed]) -> bytes:
    about = "cardgen lists its own files here, to know which it may replace or remove."
    return json.dumps({"about": about, "files": {name: asdict(files[name]) for name in sorted(files)}}).encode()
