"""The list of the files that cardgen has written in an output folder."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

MANIFEST = ".cardgen-manifest.json"


@dataclass(frozen=True)
class Listed:
    part: str
    key: str | None  # the fingerprint of what it was made from
    digest: str  # of its bytes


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
