"""Sizes of paper and of cards, read as people type them. Every length is in millimetres."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from cardgen.errors import InputError

INCH = 25.4
LEAST_PAPER, MOST_PAPER = 75.0, 2000.0  # each side
LEAST_CARD, MOST_CARD = 20.0, 2000.0  # the long side
MOST_OFFSET = 10.0  # each way


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def is_upright(self) -> bool:
        return self.width <= self.height

    def on_its_side(self) -> "Paper":
        return Paper(f"{self.name} landscape", self.height, self.width) if self.is_upright else self


PAPERS = {
    paper.name.lower(): paper
    for paper in (
        Paper("A5", 148, 210),
        Paper("Letter", 215.9, 279.4),
        Paper("A4", 210, 297),
        Paper("Legal", 215.9, 355.6),
        Paper("Tabloid", 279.4, 431.8),
        Paper("A3", 297, 420),
    )
}

_UNITS = {"mm": 1.0, "cm": 10.0, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "”": INCH, "″": INCH}
_LENGTH = r"(\d{1,9}(?:[.,]\d*)?|\.\d+) ?(mm|cm|inches|inch|in|[\"”″])?"
_SIZE = re.compile(rf"{_LENGTH}(?: ?(?:[x×*]|by) ?{_LENGTH})?")
_SIGNED = r"([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?: ?mm)?"
_OFFSET = re.compile(rf"\[? ?{_SIGNED}(?: ?[,;] ?| ){_SIGNED} ?\]?")
_MAKER = re.compile(r"^(us|din|iso)[ _-]*")


def millimetres(*lengths: float) -> str:
    """Such as "88.9 × 44.45 mm"."""
    return " × ".join(f"{round(length, 2):g}" for length in lengths) + " mm"


def parse_paper(text: str) -> Paper:
    """A name such as "A4" or "letter landscape", or a width and height such as "210x297mm" or "8.5 x 11 in"."""
    words = _MAKER.sub("", _tidy(text))
    turn = next((turn for turn in ("landscape", "portrait") if turn in words), "")
    name = words.replace(turn, "").strip(" ,_-")
    paper = PAPERS.get(name.replace(" ", "")) or _paper_of_size(name, text.strip())
    if turn == "portrait" and not paper.is_upright:
        return Paper(f"{paper.name} portrait", paper.height, paper.width)
    return paper.on_its_side() if turn == "landscape" else paper


def parse_card(text: str) -> float:
    """The long side of a card, from both its sides in either order or from the long one alone."""
    typed = text.strip()
    sides = _lengths(_tidy(text))
    if not sides:
        raise InputError(f'"{typed}" is not a card size. Write one such as 3.5x1.75in or 80x40mm.')
    long, short = max(sides), min(sides)
    if not LEAST_CARD <= long <= MOST_CARD:
        raise InputError(
            f'the card size "{typed}" has a long side of {millimetres(long)}. '
            f"Use {LEAST_CARD:g} to {MOST_CARD:g} mm, and write the unit, as in 3.5x1.75in."
        )
    if len(sides) == 2 and abs(long / 2 - short) > 0.05:
        raise InputError(
            f'the card size "{typed}" is not two squares, so the pipes would not meet. '
            f"Use {millimetres(long, long / 2)} or {millimetres(short * 2, short)}."
        )
    return long


def parse_offset(text: str) -> tuple[float, float]:
    """How far to move the backs right and down, such as "1.5,-2"."""
    found = _OFFSET.fullmatch(_tidy(text).replace("−", "-"))
    if not found or max(abs(float(length)) for length in found.groups()) > MOST_OFFSET:
        raise InputError(
            f'"{text.strip()}" is not an offset. Write the two numbers from calibration.pdf, '
            f"each from -{MOST_OFFSET:g} to {MOST_OFFSET:g} mm, as in 1.5,-2."
        )
    return float(found[1]), float(found[2])


def _paper_of_size(size: str, typed: str) -> Paper:
    sides = _lengths(size)
    if len(sides) != 2:
        guess = "".join(f' Did you mean "{name}"?' for name in get_close_matches(size, PAPERS, n=1))
        raise InputError(
            f'"{typed}" is not a paper size.{guess} Use {", ".join(sorted(PAPERS))}, '
            "or a width and height such as 210x297mm or 8.5x11in."
        )
    if not LEAST_PAPER <= min(sides) <= max(sides) <= MOST_PAPER:
        raise InputError(
            f'the paper "{typed}" measures {millimetres(*sides)}. '
            f"Use {LEAST_PAPER:g} to {MOST_PAPER:g} mm a side, and write the unit, as in 8.5x11in."
        )
    in_inches = not size[-1].isdigit() and not size.endswith("m")
    name = " × ".join(f"{round(side / INCH, 3):g}" for side in sides) + " in" if in_inches else millimetres(*sides)
    return Paper(name, *sides)


def _lengths(size: str) -> tuple[float, ...]:
    """One length, two, or none if this is no size. A unit after one of two serves both."""
    found = _SIZE.fullmatch(size)
    if not found:
        return ()
    first, first_unit, second, second_unit = found.groups()
    measures = ((first, first_unit or second_unit), (second, second_unit or first_unit))
    return tuple(
        round(float(number.replace(",", ".")) * _UNITS[unit or "mm"], 6) for number, unit in measures if number
    )


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())
