"""Setting text: breaking it into lines, and fitting it into a box."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from cardgen.drawing.fonts import REGULAR, Font, printable
from cardgen.drawing.linebreaks import SOFT_HYPHEN, break_points, character_ends, hyphenation_points
from cardgen.drawing.picture import Anchor, Text

Styled = tuple[str, Font]  # some text, and the font that it is set in

LEADING = 1.25  # from baseline to baseline, in ems
_BASELINE = 0.98  # below the top of a line, in ems
_SHRINK = 0.95
_MOST_CHARACTERS = 2000  # more than any box holds
_HYPHENATION_ZONE = 3.0  # ems. A line that ends closer than this to its margin isn't worth a hyphen
_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_SPACE = re.compile(rf"[^\S{_NO_BREAK_SPACES}]")
_AFTER_NUMBER = re.compile(r"(?<=\d )")
_SLACK = 1e-9


@dataclass(frozen=True)
class Line:
    """One line as it is printed, cut wherever the font changes. Its measures are in the unit of `size`."""

    parts: tuple[Styled, ...]

    @property
    def text(self) -> str:
        """The line's words, without their fonts."""
        return "".join(text for text, _ in self.parts)

    def width(self, size: float) -> float:
        """How wide the line is at that size."""
        return sum(font.width(text, size) for text, font in self.parts)

    def extents(self, size: float) -> tuple[float, float]:
        """The room that it needs above and below its baseline: the usual leading, or more for stacked accents."""
        inks = [font.extents(text, size) for text, font in self.parts]
        above, below = zip((_BASELINE * size, (LEADING - _BASELINE) * size), *inks, strict=True)
        return max(above), max(below)

    def at(self, x: float, y: float, size: float, fill: str = "#000000", anchor: Anchor = "start") -> tuple[Text, ...]:
        """The line as items of a picture, with its baseline at `y`."""
        if len(self.parts) == 1:
            return (Text(self.text, x, y, size, self.parts[0][1], fill, anchor),)
        left = x - self.width(size) * _SHARE_BEFORE[anchor]
        starts = accumulate((font.width(text, size) for text, font in self.parts), initial=left)
        return tuple(Text(text, at, y, size, font, fill) for (text, font), at in zip(self.parts, starts, strict=False))


_SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}


def break_lines(text: Iterable[Styled], size: float, width: float, language: str = "") -> list[Line]:
    """Lines no wider than `width`. With a `language`, long words are hyphenated.

    A word that is too long for any line is cut between two letters.

    >>> [line.text for line in break_lines([("Læg en rørledning", REGULAR)], 4, 29, "da")]
    ['Læg en rørled-', 'ning']
    """
    return [line for _, line in _Paragraph(text).lines(width / size, language)]


def shorten(text: str, font: Font, size: float, width: float) -> str:
    """One line, ending in an ellipsis if it would be wider than `width`."""
    return _Paragraph([(text, font)]).rest_on_one_line(0, width / size).text


def fit_text(
    text: str | Sequence[Styled],
    x: float,
    y: float,
    width: float,
    height: float,
    size: float,
    font: Font = REGULAR,
    fill: str = "#000000",
    anchor: Anchor = "middle",
    least_size: float | None = None,
    language: str = "",
) -> tuple[Text, ...]:
    """Lines in the box whose top left corner is (x, y), centred from top to bottom and as large as fits.

    The text is wrapped, then shrunk to `least_size`, then hyphenated, and cut short only as a last resort.
    """
    paragraph = _Paragraph([(text[:_MOST_CHARACTERS], font)] if isinstance(text, str) else text)
    least_size = min(size / 3 if least_size is None else least_size, height / sum(paragraph.line(0).extents(1)))
    while True:
        broken = list(paragraph.lines(width / size, language if size <= least_size else ""))
        depths = list(accumulate(sum(line.extents(size)) for _, line in broken))
        room = bisect_right(depths, height + _SLACK)
        if size <= least_size or (room == len(broken) and paragraph.longest_word * size <= width):
            break
        size = max(size * _SHRINK, least_size)
    lines = [line for _, line in broken[:room]]
    if 0 < room < len(broken):
        lines[-1] = paragraph.rest_on_one_line(broken[room - 1][0], width / size)
        if sum(sum(line.extents(size)) for line in lines) > height + _SLACK:  # it has gained a tall accent
            lines[-1] = broken[room - 1][1]
    top = y + (height - sum(sum(line.extents(size)) for line in lines)) / 2
    items: list[Text] = []
    for line in lines:
        above, below = line.extents(size)
        items += line.at(x + width * _SHARE_BEFORE[anchor], top + above, size, fill, anchor)
        top += above + below
    return tuple(items)


class _Paragraph:
    """Characters, each with its font and its distance from the first. Widths are in ems."""

    def __init__(self, parts: Iterable[Styled]) -> None:
        characters: list[str] = []
        self.fonts: list[Font] = []
        for text, font in parts:
            for character in _SPACE.sub(" ", unicodedata.normalize("NFC", text)):
                if character != " " or (characters and characters[-1] != " "):
                    characters.append(character)
                    self.fonts.append(font)
        self.text = "".join(characters).rstrip(" ")
        widths = (font.width(character, 1) for character, font in zip(self.text, self.fonts, strict=False))
        self.across = list(accumulate(widths, initial=0.0))
        self.breaks = break_points(self.text)
        self.longest_word = max((self._width(*word) for word in pairwise([0, *self.breaks])), default=0)

    def lines(self, width: float, language: str) -> Iterator[tuple[int, Line]]:
        """Each line, with the index at which it starts."""
        start = 0
        while start < len(self.text):
            end, ending = self._line_end(start, width, language)
            if (line := self.line(start, end, ending)).parts:
                yield start, line
            start = end + self.text.startswith(" ", end)

    def line(self, start: int, end: int | None = None, ending: str = "") -> Line:
        end = start + len(self.text[start:end].rstrip(" "))
        characters = [*zip(self.text[start:end], self.fonts[start:end], strict=True)]
        characters += [(ending, self.fonts[max(start, end - 1)])] if ending else []
        runs = groupby(characters, key=lambda character: character[1])
        parts = ((printable("".join(character for character, _ in run)), font) for font, run in runs)
        return Line(tuple(part for part in parts if part[0]))

    def rest_on_one_line(self, start: int, width: float) -> Line:
        if self._width(start, len(self.text)) <= width + _SLACK:
            return self.line(start)
        ellipsis = max(font.width("…", 1) for font in set(self.fonts))
        return self.line(start, self._cut(start, width - ellipsis), "…")

    def _line_end(self, start: int, width: float, language: str) -> tuple[int, str]:
        """Where the line ends, and the hyphen that it gains there, if any."""
        first = after = bisect_right(self.breaks, start)
        while after < len(self.breaks) and self._width(start, self.breaks[after]) <= width + _SLACK:
            after += 1
        if after == len(self.breaks):
            return len(self.text), ""
        word = self.breaks[after - 1] if after > first else start
        ends = [(end, "-" * (self.text[end - 1] == SOFT_HYPHEN)) for end in self.breaks[first:after]]
        if word == start or width - self._width(start, word) > _HYPHENATION_ZONE:
            whole = self.breaks[after - 1] if after else 0  # the word may have begun on the line before
            points = hyphenation_points(self.text[whole : self.breaks[after]], language)
            ends += [(whole + point, "-") for point in points if whole + point > start]
        ends.sort(key=lambda one: not _AFTER_NUMBER.match(self.text, one[0]))  # "3 cards" parts only if it must
        for end, ending in reversed(ends):
            if self._width(start, end) + self.fonts[end - 1].width(ending, 1) <= width + _SLACK:
                return end, ending
        return max(self._cut(start, width), start + next(character_ends(self.text[start : start + 40]))), ""

    def _cut(self, start: int, width: float) -> int:
        """The end of the last whole letter that fits."""
        most = bisect_left(self.across, self.across[start] + width + _SLACK) - 1 - start
        return start + max((end for end in character_ends(self.text[start:][: most + 2]) if end <= most), default=0)

    def _width(self, start: int, end: int) -> float:
        return self.across[end - (self.text[end - 1 : end] == " ")] - self.across[start]
