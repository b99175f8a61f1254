"""The one reading of YAML and JSON.

A scalar stays text until a getter of `Value` gives it a type. A getter that can't records a problem and returns
None, so a reader carries on, and `Document.finish` reports all the mistakes of a file at once.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from cardgen.errors import InputError, Problem
from cardgen.files.text import decode, read_bytes
from cardgen.yamlfile import words
from cardgen.yamlfile.nodes import Node, parse
from cardgen.yamlfile.words import quoted

MOST_PROBLEMS = 500
MOST_KEYS = 1000  # side by side
_MOST_MERGES = 100  # one within another
_FLAGS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(("false", "no", "off", "n", "0"), False)
_LOST_NUMBER = re.compile(r"[ \t]+(#\d+)")  # as in `name: Deck #2`
_END_OF_ITEM = re.compile(r"\s*[,}]")
_Blocks = Mapping[str, Collection[str]]
_Word = TypeVar("_Word", bound=str)
_Number = TypeVar("_Number", int, float)


def read_document(path: Path) -> Document:
    return Document(read_bytes(path), path)


class Document:
    """A parsed file, and what has been found wrong with it so far."""

    def __init__(self, data: bytes, path: Path) -> None:
        self.path = path
        self.source = data
        self.decoded = decode(data, path)
        self.text = self.decoded.text.replace("\u00a0", " ")  # as pasted from a web page, and no space to YAML
        self.tree = parse(self.text, path)
        if self.tree.root is None:
            raise InputError(Problem("the file is empty. Write its keys, or check that it was saved.", path, 1))
        self.root = Value(self, self.tree.root, "the file")
        self.problems = list(self.tree.problems)
        self.warnings = self.decoded.warnings(path)
        self.named_files: list[Path] = []

    def finish(self) -> None:
        """Raise every problem, in the order of the lines."""
        if self.problems:
            raise InputError(*self._sorted_problems())

    def record(self, problem: Problem) -> None:
        if len(self.problems) >= MOST_PROBLEMS:
            last = Problem(f"reading stopped after {MOST_PROBLEMS} mistakes. Mend these first.", self.path)
            raise InputError(*self._sorted_problems(), last)
        self.problems.append(problem)

    def _sorted_problems(self) -> list[Problem]:
        return sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line or 0)


@dataclass(frozen=True, slots=True)
class Value:
    document: Document
    node: Node
    name: str  # its key, for messages
    subject: str = ""  # what it belongs to, such as 'card "elbow"'

    @property
    def path(self) -> Path:
        return self.document.path

    @property
    def line(self) -> int:
        return self.node.line

    @property
    def is_mapping(self) -> bool:
        return self.node.is_mapping

    @property
    def is_list(self) -> bool:
        return self.node.text is None and not self.node.is_mapping

    @property
    def is_empty(self) -> bool:
        """A key with nothing after it, or with YAML's word for nothing."""
        return self.node.text == "" or (self.node.is_plain and self.node.text in ("~", "null", "Null", "NULL"))

    def about(self, subject: str) -> Value:
        """This value, with `subject` leading each message about it or anything in it."""
        return replace(self, subject=subject)

    def complain(self, message: str) -> None:
        self.document.record(self._problem(message))

    def warn(self, message: str) -> None:
        self.document.warnings.append(self._problem(message))

    def mapping(
        self, *known_keys: str, required: Iterable[str] = (), blocks: _Blocks | None = None
    ) -> dict[str, Value]:
        """The values by key, spelt as in `known_keys`. With none given, any key is taken as it is typed.

        `blocks` has the keys of the blocks within this one, to tell where a key that wasn't indented belongs.
        """
        if not self.is_mapping and not self.is_empty:
            self._refuse(f"Give it keys, as in `{known_keys[0] if known_keys else 'key'}: ...`.")
            return {}
        if len(self.node.children) > 2 * MOST_KEYS:
            self.complain(f"there are more keys here than the limit of {MOST_KEYS:,}. Remove some.")
            self.document.finish()
        values = self._own_and_merged(known_keys, blocks or {})
        for key in required:
            if key not in values:
                self.complain(f'the key "{key}" is missing. Add it.')
        return values

    def items(self) -> list[Value]:
        """The items of a list. One item needs no brackets."""
        if self.is_list:
            return [self._child(node, self.name) for node in self.node.children]
        return [] if self.is_empty else [self]

    def split(self, separator: str) -> list[Value]:
        """The parts of a text, as values on its line."""
        parts = filter(None, map(str.strip, (self.node.text or "").split(separator, MOST_PROBLEMS)))
        return [self._child(replace(self.node, text=part), self.name) for part in parts]

    def text(self, longest: int = 10_000, *, lines: bool = False) -> str | None:
        """Trimmed and not empty. It is one line, unless `lines` allows more."""
        text = (self.node.text or "").strip()
        if not text:
            self._refuse('Give it some text, in "quotes" if that starts with a sign such as # or [.')
        elif sign := words.first_unprintable(text.replace("\n", "").replace("\t", "") if lines else text):
            self._refuse(f"Remove the {'line break' if sign == chr(10) else 'control character'} U+{ord(sign):04X}.")
        elif len(text) > longest:
            self._refuse(f"Shorten it from {len(text):,} characters to at most {longest:,}.")
        else:
            if self.node.is_plain and (lost := _LOST_NUMBER.match(self.document.text, self.node.end)):
                self.warn(
                    f'{self.name} is just {quoted(text)}, since {lost[1]} starts a comment. Put it all in "quotes".'
                )
            return unicodedata.normalize("NFC", text)
        return None

    def whole(self, least: int, most: int | None = None) -> int | None:
        return self._within(words.parse_whole, least, most, "a whole number {}")

    def number(self, least: float, most: float | None = None) -> float | None:
        """`2%` is 0.02."""
        return self._within(words.parse_number, least, most, "a number {}")

    def length(self, least_mm: float, most_mm: float) -> float | None:
        """In mm, which is also the unit of a bare number."""
        return self._within(words.parse_length, least_mm, most_mm, "a length {} mm, with the unit mm, cm, in or pt")

    def flag(self) -> bool | None:
        flag = _FLAGS.get((self.node.text or "").strip().lower())
        if flag is None:
            self._refuse("Use true or false.")
        return flag

    def word(self, choices: Iterable[_Word]) -> _Word | None:
        """One of the choices, which may be a StrEnum, in any letter case."""
        choices, typed = list(choices), self.node.text or ""
        chosen = words.choose(typed, choices)
        if chosen is None:
            self._refuse(words.suggestion(typed, choices))
        return chosen

    def file(self) -> Path | None:
        """A file that exists, named from the folder of the document."""
        if (name := self.text(longest=1000)) is None:
            return None
        path = self.path.parent / name.replace("\\", "/")  # a deck from Windows works everywhere
        self.document.named_files.append(path)
        try:
            if path.is_file():
                return path
        except OSError:
            pass
        self._refuse(f"There is no such file. Name it as seen from the folder of {self.path.name}.")
        return None

    def _within(
        self, read: Callable[[str], _Number | None], least: _Number, most: _Number | None, wanted: str
    ) -> _Number | None:
        number = read(self.node.text or "")
        if number is not None and number >= least and (most is None or number <= most):
            return number
        span = f"of at least {least:,.12g}" if most is None else f"from {least:,.12g} to {most:,.12g}"
        self._refuse(f"Use {wanted.format(span)}.")
        return None

    def _own_and_merged(self, known_keys: tuple[str, ...], blocks: _Blocks, depth: int = 0) -> dict[str, Value]:
        own: dict[str, Value] = {}
        merged: dict[str, Value] = {}
        misspelt: dict[str, Value] = {}  # read as it was meant, or the one mistake would be told again as a missing key
        for key_node, node in self.node.pairs:
            if key_node.is_merge_key:
                for source in self._child(node, "<<").items():
                    if source.is_mapping and depth < _MOST_MERGES:
                        merged = source._own_and_merged(known_keys, blocks, depth + 1) | merged
                    else:
                        source._refuse(
                            f"Merge an anchor's keys, as in `<<: *name`, through at most {_MOST_MERGES} others."
                        )
            elif self._lacks_colon(key_node, node):
                self._child(key_node, "a key").complain(
                    f"{quoted(key_node.text or '')} stands alone, since a comma within {{ }} ends a value. "
                    "Put [ ] round a list, or quotes round a text or number."
                )
            elif (key := self._known_key(key_node, known_keys)) in own:
                cure = "Remove one, or put `- ` before it if a new item starts here." if key == "id" else "Remove one."
                message = f"the key {quoted(key)} is given twice, first on line {own[key].line}. {cure}"
                self._child(key_node, key).complain(message)
            elif key is not None:
                own[key] = self._child(node, key)
            elif known_keys and (meant := self._unknown_key(key_node, node, known_keys, blocks)):
                misspelt[meant] = self._child(node, meant)
        return misspelt | merged | own

    def _lacks_colon(self, key_node: Node, node: Node) -> bool:
        """YAML reads `{floors: light, dark}` as two keys, the second with nothing after it."""
        if node.text != "" or ":" in (key_node.text or ":"):
            return False
        return not self.node.is_plain and bool(_END_OF_ITEM.match(self.document.text, key_node.end))

    def _known_key(self, key_node: Node, known_keys: tuple[str, ...]) -> str | None:
        if key_node.text in known_keys:
            return key_node.text
        if not known_keys or key_node.text is None:
            return self._child(key_node, "a key").text()
        return words.choose(key_node.text, known_keys)

    def _unknown_key(self, key_node: Node, node: Node, known_keys: tuple[str, ...], blocks: _Blocks) -> str | None:
        """Complain of it, unless it holds the user's own notes or anchors. Returns the key that it misspells."""
        if (typed := key_node.text) is None or typed.lower().startswith("x-"):
            return None
        meant = words.closest(typed, known_keys)
        if not meant and self.node is self.document.tree.root and any(inner.anchor for inner in node.walk()):
            return None
        block = next((name for name, keys in blocks.items() if words.choose(typed, keys)), None)
        if ":" in typed:
            meant, cure = None, "Put a space after its colon."
        elif block and not (meant and node.children):  # `card:` above a list means `cards:`, and not the card's size
            meant, cure = None, f"Indent it under `{block}:`."
        else:
            cure = words.suggestion(typed, known_keys)
        self._child(key_node, "a key").complain(f"{quoted(typed)} is not a key here. {cure}")
        return meant

    def _child(self, node: Node, name: str) -> Value:
        return Value(self.document, node, name, self.subject)

    def _refuse(self, cure: str) -> None:
        text = self.node.text
        found = "a set of keys" if self.is_mapping else "a list" if text is None else quoted(text) if text else "empty"
        self.complain(f"{self.name} is {found}. {cure}")

    def _problem(self, message: str) -> Problem:
        return Problem(f"{self.subject}: {message}" if self.subject else message, self.path, self.line)
