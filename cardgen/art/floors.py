"""Floors. Each pattern is the same after a quarter turn of a square, so it runs on across cards in any facing."""

import math
from functools import lru_cache
from itertools import product

from cardgen.art.geometry import CARD_WIDTH, LENGTH, SIDE, ground, outline_of, wedge
from cardgen.deck.theme import Theme
from cardgen.drawing.bitmaps import Bitmap
from cardgen.drawing.colours import BLACK, WHITE, luminance, mix
from cardgen.drawing.paths import Path, Point, combine, line, polygon, rect
from cardgen.drawing.picture import Group, Image, Item, Shape, Symbol
from engine.rules.cards import PORTS, Colour, Port

_TILE = SIDE / 4
_TREAD = SIDE / 10
_HATCH = SIDE / 12  # open enough not to clog in a rulebook figure, at a third of the card's size
_HATCH_WIDTH = 0.55
# The share of a hatched floor that its lines cover.
HATCH_COVER = 1 - (1 - _HATCH_WIDTH * math.sqrt(2) / _HATCH) ** 2


def wedge_outline(port: Port, width: float = CARD_WIDTH) -> tuple[Point, ...]:
    """The corners of a wedge in mm, on a card of that width."""
    return tuple((x * width / LENGTH, y * width / LENGTH) for x, y in wedge(port))


@lru_cache(maxsize=512)
def card_floor(floors: tuple[Colour, ...], theme: Theme, reach: float) -> tuple[Item, ...]:
    """One floor lies under the whole card and the other on top of it, so no paper shows between them."""
    if len(set(floors)) == 1:
        return (floor_symbol(floors[0], theme, reach).at(),)
    light = outline_of(wedge(port, reach) for port in PORTS if floors[port] is Colour.LIGHT)
    items: list[Item] = [
        floor_symbol(Colour.DARK, theme, reach).at(),
        Group((floor_symbol(Colour.LIGHT, theme, reach).at(),), clip=light),
    ]
    kerb = theme.palette.dark_floor if theme.line_art else mix(theme.palette.dark_floor, BLACK, 0.3)
    return (*items, Shape(light, stroke=kerb, width=0.7))  # where it follows the card's edge, it lies past the bleed


@lru_cache(maxsize=64)
def floor_symbol(colour: Colour, theme: Theme, reach: float) -> Symbol:
    """One floor over a whole card."""
    base = theme.floor_colour(colour)
    if image := theme.floor_image(colour):
        return Symbol((Shape(ground(reach), image.mean_colour), *_laid_in_squares(image, reach)))
    if colour is Colour.LIGHT:
        return Symbol((Shape(ground(reach), base), *_tiles(base, theme, reach)))
    if theme.line_art:
        return Symbol((Shape(ground(reach), theme.palette.light_floor), _hatching(base, reach)))
    return Symbol((Shape(ground(reach), base), *tread_plate(base, reach)))


def tread_plate(base: str, reach: float) -> list[Item]:
    """Raised studs that lean left and right by turns."""
    half = _TREAD * 0.21
    studs = []
    for x, y in product(_middles(_TREAD, LENGTH, reach), _middles(_TREAD, SIDE, reach)):
        lean = half if (x + y) / _TREAD % 2 else -half
        studs.append(line((x - half, y - lean), (x + half, y + lean)))
    colour = mix(base, BLACK, 0.13) if luminance(base) > 0.45 else mix(base, WHITE, 0.1)
    return [Shape(combine(studs), stroke=colour, width=1.5, round_ends=True)]


def _tiles(base: str, theme: Theme, reach: float) -> list[Item]:
    """Octagons and small diamonds. No joint lies along the cut, where it would look like a border."""
    columns, rows = _middles(_TILE, LENGTH, reach), _middles(_TILE, SIDE, reach)
    size = 0.9 if theme.line_art else 2.8
    diamonds = combine(
        polygon((x - size, y), (x, y - size), (x + size, y), (x, y + size)) for x, y in product(columns, rows)
    )
    if theme.line_art:
        return [Shape(diamonds, theme.palette.dark_floor)]
    joints = [line((x, -reach), (x, SIDE + reach)) for x in columns]
    joints += [line((-reach, y), (LENGTH + reach, y)) for y in rows]
    grout = mix(base, BLACK, 0.085)
    return [Shape(combine(joints), stroke=grout, width=0.5), Shape(diamonds, grout)]


def _hatching(colour: str, reach: float) -> Shape:
    top, bottom = -reach - 1, SIDE + reach + 1
    lines: list[Path] = []
    for x in _middles(_HATCH, LENGTH, SIDE + 2 * reach):
        lines += [line((x + top, top), (x + bottom, bottom)), line((x - top, top), (x - bottom, bottom))]
    return Shape(combine(lines), stroke=colour, width=_HATCH_WIDTH)


def _laid_in_squares(image: Bitmap, reach: float) -> list[Item]:
    """The middle of the image, once in each square. Squares overlap by a hair so that no seam shows."""
    side = SIDE + 0.3
    scale = side / min(image.width, image.height)
    width, height = image.width * scale, image.height * scale
    whole = Image(image, -width / 2, -height / 2, width, height)
    square = Symbol((Group((whole,), clip=rect(-side / 2, -side / 2, side, side)),))
    return [square.at(x, y) for x, y in product(_middles(SIDE, LENGTH, reach), _middles(SIDE, SIDE, reach))]


def _middles(pitch: float, length: float, reach: float) -> list[float]:
    """The middle of each step of `pitch` that lies on the card or within `reach` of it."""
    beyond = math.ceil(reach / pitch)
    return [(step + 0.5) * pitch for step in range(-beyond, round(length / pitch) + beyond)]
