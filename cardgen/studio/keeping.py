"""Files that the studio keeps in its output folder."""

from itertools import count
from pathlib import Path

from cardgen.files import write_file


def keep(folder: Path, kind: str, name: str, content: bytes) -> Path:
    """Write KIND-1-NAME, or the first such file that isn't there yet."""
    paths = (folder / f"{kind}-{number}-{name}" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_file(path, content)
    return path
