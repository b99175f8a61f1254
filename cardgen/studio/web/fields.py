"""The JSON object that the page sends with a request, read key by key."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from cardgen.errors import InputError

Word = TypeVar("Word", bound=str)
LONGEST_TEXT = 2000


class Fields:
    """Each getter raises `InputError` unless its key holds what it should."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise InputError("The request must be a JSON object.")
        self._values: dict[str, Any] = values

    @classmethod
    def parse(cls, body: bytes) -> "Fields":
        try:
            return cls(json.loads(body or b"{}"))
        except (ValueError, RecursionError):
            raise InputError("The request is not JSON.") from None

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) is not None

    def text(self, key: str) -> str:
        value = self._values.get(key)
        if not isinstance(value, str) or len(value) > LONGEST_TEXT:
            raise InputError(f"The {key} must be text of at most {LONGEST_TEXT:,} characters.")
        return value.encode(errors="replace").decode()  # JSON can hold half a character, and no file can

    def word(self, key: str, choices: Iterable[Word]) -> Word:
        by_name = {str(choice): choice for choice in choices}
        if (name := self.text(key)) not in by_name:
            raise InputError(f'The {key} is "{name}", but must be one of {", ".join(by_name)}.')
        return by_name[name]

    def flag(self, key: str) -> bool:
        if not isinstance(value := self._values.get(key), bool):
            raise InputError(f"The {key} must be true or false.")
        return value

    def whole(self, key: str, least: int, most: int) -> int:
        value = self._values.get(key)
        if type(value) is not int or not least <= value <= most:
            raise InputError(f"The {key} must be a whole number from {least:,} to {most:,}.")
        return value

    def wholes(self, key: str, least: int, most: int) -> list[int]:
        return [Fields({key: item}).whole(key, least, most) for item in self._list(key)]

    def each(self, key: str) -> list["Fields"]:
        """A list of objects."""
        return [Fields(item) for item in self._list(key)]

    def _list(self, key: str) -> list[object]:
        if not isinstance(items := self._values.get(key), list):
            raise InputError(f"The {key} must be a list.")
        return items
