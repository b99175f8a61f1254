"""Something wrong with a deck, and what to change."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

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


def listed(words: Sequence[str], most: int = _MOST_NAMED) -> str:
    """Words as a sentence lists them. A long list is cut short."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def named(ids: Sequence[str]) -> str:
    return listed([f'"{card_id}"' for card_id in ids])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
