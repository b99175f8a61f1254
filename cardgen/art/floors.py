"""A card's floor."""

from functools import lru_cache

from cardgen.art.geometry import CARD_WIDTH, LENGTH, ground, outline_of, wedge
from cardgen.art.patterns import laid_in_squares
from cardgen.art.style import style_of
from cardgen.deck.theme import Theme
from cardgen.drawing.paths import Point
from cardgen.drawing.picture import Group, Item, Shape, Symbol
from engine.rules.cards import PORTS, Colour, Port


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
    kerb = style_of(theme).kerb(theme.palette)
    return (*items, Shape(light, stroke=kerb, width=0.7))  # where it follows the card's edge, it lies past the bleed


@lru_cache(maxsize=64)
def floor_symbol(colour: Colour, theme: Theme, reach: float) -> Symbol:
    """One floor over a whole card."""
    if image := theme.floor_image(colour):
        return Symbol((Shape(ground(reach), image.mean_colour), *laid_in_squares(image, reach)))
    style = style_of(theme)
    return Symbol(tuple((style.light_floor if colour is Colour.LIGHT else style.dark_floor)(theme.palette, reach)))
