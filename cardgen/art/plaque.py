"""Pieces that the back and the player aids share."""

from cardgen.art.floors import tread_plate
from cardgen.art.geometry import ground
from cardgen.deck.theme import Finish, Theme
from cardgen.drawing.colours import BLACK, WHITE, mix
from cardgen.drawing.paths import circle, rect
from cardgen.drawing.picture import Item, Shape


def backdrop(theme: Theme, reach: float) -> list[Item]:
    """One quiet ground out to the bleed, so that a cut or a back that is a little off doesn't show."""
    colour = theme.palette.back
    studs = [] if theme.line_art or colour == WHITE else tread_plate(colour, reach)
    return [Shape(ground(reach), colour), *studs]


def plaque(theme: Theme, x: float, y: float, width: float, height: float) -> list[Item]:
    """A plate to write on, with a screw in each corner."""
    palette, plate = theme.palette, rect(x, y, width, height, 4)
    rule = palette.ink if theme.line_art else mix(palette.tint, palette.ink, 0.3)
    spreads = (2.5, 5) if theme.finish is Finish.SHADED else ()
    shadow = [Shape(plate, stroke=BLACK, width=spread, opacity=0.1) for spread in spreads]
    screws = (circle(across, down, 1.2) for across in (x + 4, x + width - 4) for down in (y + 4, y + height - 4))
    return [*shadow, Shape(plate, palette.tint, palette.ink, 0.9), *(Shape(screw, rule) for screw in screws)]
