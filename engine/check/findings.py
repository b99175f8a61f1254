"""Something wrong with a deck, and what to change."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.phrases import listed

_MOST_NAMED = 6


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    cause: str
    cure: str
    cards: tuple[str, ...] = ()  # ids

    @property
    def message(self) -> str:
        return f"{self.cause} {self.cure}"


def named(ids: Sequence[str]) -> str:
    return listed((f'"{card_id}"' for card_id in ids), most=_MOST_NAMED)
