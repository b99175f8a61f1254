"""Numbers and lists as an English sentence has them."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """Such as "1 card" or "2,000 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and", *, most: int | None = None) -> str:
    """Such as "a, b and c". A list of over `most` words is cut short."""
    words = list(words)
    if most is not None and len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
