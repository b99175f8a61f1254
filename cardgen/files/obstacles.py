"""What would be lost by writing to a place."""

from pathlib import Path

from cardgen.errors import Problem
from cardgen.files.disk import steps_to
from cardgen.files.signature import has_same_columns, is_marked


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
