"""Fitting words into a box: wrap first, then shrink, and cut short only as a last resort."""

from cardgen.drawing.fonts import REGULAR, Font, printable
from cardgen.drawing.picture import Anchor, Text

LEADING = 1.25  # from baseline to baseline, in ems
_BASELINE = 0.98  # below the top of a line, in ems
_SHRINK = 0.95
_MOST_CHARACTERS = 2000  # more than any box holds


def wrap(text: str, font: Font, size: float, width: float) -> list[str]:
    """Lines no wider than `width`. A word that is too long for a line is broken."""
    lines: list[str] = []
    for word in printable(text).split():
        if lines and font.width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        while word:
            fitting = max(1, _fitting_length(word, font, size, width))
            lines.append(word[:fitting])
            word = word[fitting:]
    return lines


def shorten(text: str, font: Font, size: float, width: float) -> str:
    """One line, ending in an ellipsis if it would be wider than `width`."""
    text = printable(text)
    if _fitting_length(text, font, size, width) == len(text):
        return text
    return text[: _fitting_length(text, font, size, width - font.width("…", size))].rstrip() + "…"


def fit_text(
    text: str,
    x: float,
    y: float,
    width: float,
    height: float,
    size: float,
    font: Font = REGULAR,
    fill: str = "#000000",
    anchor: Anchor = "middle",
    least_size: float | None = None,
) -> tuple[Text, ...]:
    """Lines in the box whose top left corner is (x, y), centred from top to bottom and as large as fits."""
    text = printable(text)[:_MOST_CHARACTERS]
    least_size = min(size / 3 if least_size is None else least_size, height / LEADING)
    longest_word = max((font.width(word, 1) for word in text.split()), default=0)
    while True:
        lines, room = wrap(text, font, size, width), int(height / (size * LEADING) + 1e-9)
        if size <= least_size or (len(lines) <= room and longest_word * size <= width):
            break
        size = max(size * _SHRINK, least_size)
    if len(lines) > room:
        lines[room - 1 :] = [shorten(" ".join(lines[room - 1 :]), font, size, width)]
    top = y + (height - len(lines) * size * LEADING) / 2
    across = x + width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    return tuple(
        Text(words, across, top + (row * LEADING + _BASELINE) * size, size, font, fill, anchor)
        for row, words in enumerate(lines)
    )


def _fitting_length(text: str, font: Font, size: float, width: float) -> int:
    for length, character in enumerate(text):
        width -= font.width(character, size)
        if width < -1e-9:
            return length
    return len(text)
