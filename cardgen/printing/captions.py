"""The words and the ruler in a page's margin."""

import hashlib
from collections.abc import Sequence

from cardgen.deck import DeckFile
from cardgen.deck.paper import INCH
from cardgen.drawing.colours import BLACK
from cardgen.drawing.fonts import REGULAR
from cardgen.drawing.paths import combine, line, place
from cardgen.drawing.picture import Group, Item, Shape, Text
from cardgen.drawing.text import fit_text, shorten
from cardgen.printing.geometry import Spot
from cardgen.printing.printed import deck_name

_SIZE, _TWO_LINE_SIZE = 2.5, 1.6
_RULER_WORDS = 11.0  # the room for a ruler's labels


def version_mark(deck_file: DeckFile) -> str:
    """Changes exactly when other cards would be printed: not with their order, nor with an id that isn't shown."""
    shown = deck_file.theme.show_ids
    faces: dict[str, int] = {}
    for card, count in deck_file.deck.counts.items():
        pipes, floors = card.face
        face = " ".join([*(f"{pipe.colour}:{pipe}" for pipe in pipes), *floors, ascii(card.id) if shown else ""])
        faces[face] = faces.get(face, 0) + count
    return hashlib.sha256(repr(sorted(faces.items())).encode()).hexdigest()[:6].upper()


def heading(strip: Spot, deck_file: DeckFile, facts: Sequence[str]) -> Group:
    """The deck's name, the facts and the paper's name, and at the far end a ruler."""
    length, height = strip.size
    inches = 2 if length >= 150 else 1
    room = length - inches * INCH - _RULER_WORDS - 2
    rest = "".join(f" · {fact}" for fact in (*facts, deck_file.printing.paper.name))
    font = deck_file.theme.font
    # The name gives way to the facts, but keeps a third of the line.
    name = shorten(deck_name(deck_file), font, _SIZE, max(room - font.width(rest, _SIZE) - 1, room / 3))
    words = fit_text(name + rest, 0, 0, room, height, _SIZE, font, BLACK, "start")
    return in_spot(strip, *words, *_ruler(room + 2, height / 2, inches))


def advice(strip: Spot, text: str) -> Group:
    length, height = strip.size
    size = max(_TWO_LINE_SIZE, min(_SIZE, 0.999 * length / REGULAR.width(text, 1)))
    return in_spot(strip, *fit_text(text, 0, 0, length, height, size, REGULAR, BLACK, "start"))


def in_spot(spot: Spot, *items: Item) -> Group:
    """Items that were drawn from (0, 0) to `spot.size`."""
    width, height = spot.size
    corner = place(*spot.rect.centre, spot.turn).apply((-width / 2, -height / 2))
    return Group(items, place(*corner, spot.turn))


def _ruler(left: float, level: float, inches: int) -> tuple[Item, ...]:
    """Millimetres above the line and eighths of an inch below it."""
    length, end = 25 * inches, left + inches * INCH
    upper = [(left + step, -1.5 if step % 10 == 0 else -1.1 if step % 5 == 0 else -0.6) for step in range(length + 1)]
    lower = [(left + step * INCH / 8, 1.5 if step % 8 == 0 else 0.6) for step in range(8 * inches + 1)]
    ticks = combine(line((x, level), (x, level + reach)) for x, reach in upper + lower)
    return (
        Shape(line((left, level), (end, level)) + ticks, stroke=BLACK, width=0.12),
        Text(f"{length} mm", end + 1, level - 0.2, 1.9),
        Text(f"{inches} in", end + 1, level + 1.6, 1.9),
    )
