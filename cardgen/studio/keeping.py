"""Files that the studio keeps in its output folder: those for the user, and its own state between runs."""

import json
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from cardgen.files import replace_file, write_file


def keep(folder: Path, kind: str, name: str, content: bytes) -> Path:
    """Write KIND-1-NAME, or the first such file that isn't there yet or holds just the same."""
    paths = (folder / f"{kind}-{number}-{name}" for number in count(1))
    path = next(path for path in paths if not path.exists() or (path.is_file() and path.read_bytes() == content))
    write_file(path, content)
    return path


@dataclass(frozen=True)
class Memory:
    """What the studio remembers about one deck from run to run: a JSON value for each topic, in OUT/studio."""

    out: Path
    deck_path: Path

    def path(self, topic: str) -> Path:
        """The file that holds a topic, such as output/studio/deck.yaml.game.json.

        Decks in other folders may share the output folder and the name, so theirs have a digest of their place.
        """
        folder = self.deck_path.parent.resolve()
        place = "" if folder == self.out.resolve().parent else f"-{sha256(bytes(folder)).hexdigest()[:8]}"
        return self.out / "studio" / f"{self.deck_path.name}{place}.{topic}.json"

    def remember(self, topic: str, value: object) -> None:
        """Write the value at once, atomically. Raises `InputError` if it can't be written."""
        path, content = self.path(topic), _with_checksum(value)
        if not path.is_file():
            return write_file(path, content)
        old = path.read_bytes()
        if old != _with_checksum(self.recall(topic)):  # somebody has edited it, so it is theirs
            keep(path.parent, "edited", path.name, old)
        return replace_file(path, content, expected=old)

    def recall(self, topic: str) -> Any:
        """The value as it was last remembered. None if there is none, or if its file was changed since."""
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            content = self.path(topic).read_bytes()
            if content == _with_checksum(value := json.loads(content)["value"]):
                return value
        return None


def _with_checksum(value: object) -> bytes:
    text = json.dumps(value)
    return f'{{"checksum": "{sha256(text.encode()).hexdigest()[:12]}", "value": {text}}}\n'.encode()
