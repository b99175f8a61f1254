"""Rules and lines, in the theme's colours. Lengths are in mm."""

from cardgen.deck.theme import Theme
from cardgen.drawing.colours import mix
from cardgen.drawing.paths import line, rect
from cardgen.drawing.picture import Picture, Shape


def rule_colour(theme: Theme) -> str:
    return theme.palette.ink if theme.line_art else mix(theme.palette.tint, theme.palette.ink, 0.2)


def hairline(theme: Theme, width: float) -> Picture:
    return Picture(width, 0.2, (Shape(line((0, 0.1), (width, 0.1)), stroke=rule_colour(theme), width=0.15),))


def heading_rule(theme: Theme, width: float) -> Picture:
    """A thin pipe, with a collar at each end and one on the way."""
    pipe = Shape(rect(0.2, 0.55, width - 0.4, 0.9), theme.palette.light_pipe, theme.palette.accent, 0.15)
    collars = (Shape(rect(x, 0.1, 0.9, 1.8, 0.25), theme.palette.accent) for x in (0, 14, width - 0.9))
    return Picture(width, 2, (pipe, *collars))
