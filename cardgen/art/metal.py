"""How pipes are painted: tubes and their fittings. Light falls from straight above, so any facing looks right."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from cardgen.deck.theme import Finish, Theme
from cardgen.drawing.colours import BLACK, WHITE, clearest_on, luminance, mix
from cardgen.drawing.paths import Path, circle, combine, line, polar, polygon, rect
from cardgen.drawing.picture import Item, Shape, Symbol
from engine.rules.cards import Colour

_COLLAR_LIP = 2.0  # how far a collar stands out on each side
VALVE_LIP = 4.6
_OUTLINE = 0.9
_KEYLINE = 1.3
_SHADES = 9
_WARM_SHADOW = "#6b3608"


@dataclass(frozen=True)
class Metal:
    colour: str
    valve: str
    width: float  # of a pipe, outline included
    finish: Finish

    @staticmethod
    def of(theme: Theme, colour: Colour, width: float) -> Metal:
        return Metal(theme.pipe_colour(colour), theme.palette.valve, width, theme.finish)

    @property
    def line_art(self) -> bool:
        return self.finish is Finish.LINE_ART

    @property
    def is_shaded(self) -> bool:
        return self.finish is Finish.SHADED

    @property
    def is_pale(self) -> bool:
        return luminance(self.colour) > 0.3

    @property
    def outline(self) -> str:
        if self.line_art:
            return BLACK
        if not self.is_shaded:
            return mix(self.colour, BLACK, 0.8 if self.is_pale else 0.4)
        return mix(mix(self.colour, _WARM_SHADOW, 0.7), BLACK, 0.62) if self.is_pale else mix(self.colour, BLACK, 0.7)

    @property
    def detail(self) -> str:
        """For lines drawn on the metal."""
        return clearest_on(self.colour) if self.line_art else self.outline

    def shade(self, height: float) -> str:
        """The colour of a round surface, from 0 at its edge to 1 along its top."""
        if height < 0.55:
            shadow = mix(self.colour, _WARM_SHADOW, 0.48) if self.is_pale else mix(self.colour, BLACK, 0.35)
            return mix(shadow, self.colour, height / 0.55)
        glint, strength = (WHITE, 0.8) if self.is_pale else ("#dfe9ff", 0.52)
        return mix(self.colour, glint, strength * ((height - 0.55) / 0.45) ** 1.5)


@lru_cache(maxsize=256)
def _bands(metal: Metal, width: float) -> tuple[tuple[str, float], ...]:
    """Ever narrower strokes, which together shade a tube round any bend."""
    if metal.line_art:
        body = ((metal.outline, width), (metal.colour, width - 3 * _OUTLINE))
        return body if metal.is_pale else (*body, (metal.detail, 0.7))
    if not metal.is_shaded:
        glint = mix(metal.colour, WHITE, 0.45)
        return (metal.outline, width), (metal.colour, width - 2 * _OUTLINE), (glint, width * 0.22)
    inner = width - 2 * _OUTLINE
    shades = ((metal.shade(step / (_SHADES - 1)), inner * (1 - step / _SHADES)) for step in range(_SHADES))
    return ((metal.outline, width), *shades)


def tube(path: Path, metal: Metal, width: float) -> list[Item]:
    return [Shape(path, stroke=colour, width=band) for colour, band in _bands(metal, width)]


def surround(path: Path, metal: Metal, width: float) -> list[Item]:
    """What sets a tube off from the floor: a soft shadow, or in line art a white keyline."""
    if metal.line_art:
        return [Shape(path, stroke=WHITE, width=width + 2 * _KEYLINE)]
    spreads = (2, 4, 6.5) if metal.is_shaded else ()
    return [Shape(path, stroke=BLACK, width=width + spread, opacity=0.075) for spread in spreads]


@lru_cache(maxsize=64)
def collar(metal: Metal) -> Symbol:
    """A ring round a pipe that runs along the x axis."""
    length, height = 4.6, metal.width + 2 * _COLLAR_LIP
    ring = rect(-length / 2, -height / 2, length, height, 1.1)
    if not metal.is_shaded:
        return Symbol((Shape(ring, metal.colour, metal.detail, _OUTLINE if metal.line_art else 0.7),))
    shading = tube(line((-length / 2, 0), (length / 2, 0)), metal, height + _OUTLINE)[1:]
    shadow = Shape(rect(-length / 2 - 1.3, -height / 2, length + 2.6, height, 1.6), BLACK, opacity=0.16)
    return Symbol((shadow, *shading, Shape(ring, stroke=metal.outline, width=0.75)))


@lru_cache(maxsize=128)
def junction(metal: Metal, headings: tuple[float, ...]) -> Symbol:
    """A tee or a cross: one casting with an arm for each heading, and a nut where they meet."""
    length, width, radius = metal.width / 2 + 3.6, metal.width + 1.8, metal.width * 0.4
    # Opposite arms are one line, so that no seam shows between them.
    arms = combine(
        line(polar(-length if (turn + 180) % 360 in headings else 0, turn), polar(length, turn)) for turn in headings
    )
    collars = (collar(metal).at(*polar(length, turn), turn) for turn in headings)
    nut = polygon(*(polar(radius * 0.62, turn) for turn in range(0, 360, 60)))
    boss = Shape(circle(0, 0, radius), metal.colour, metal.detail, 0.6)
    top = metal.detail if metal.line_art else metal.shade(1)
    return Symbol((*tube(arms, metal, width), *collars, boss, Shape(nut, top, metal.detail, 0.6)))


@lru_cache(maxsize=64)
def valve(metal: Metal) -> Symbol:
    """A round housing in the pipe's colour, under a handwheel."""
    radius = metal.width / 2 + VALVE_LIP
    discs = [(band / 2, colour) for colour, band in _bands(metal, 2 * radius)[:2]]
    if metal.is_shaded:
        discs += [(radius - inset, metal.shade(height)) for inset, height in ((1.3, 0.3), (1.8, 0.55), (2.6, 0.72))]
    return Symbol((*(Shape(circle(0, 0, size), colour) for size, colour in discs), *_handwheel(metal, radius * 0.54)))


def _handwheel(metal: Metal, radius: float) -> list[Item]:
    rim, hub, thickness = circle(0, 0, radius), circle(0, 0, radius * 0.29), radius * 0.24
    spokes = combine(line((0, 0), polar(radius, turn)) for turn in range(45, 360, 90))
    if not metal.is_shaded:
        paint = metal.valve if metal.is_pale else WHITE
        return [Shape(rim + spokes, stroke=paint, width=thickness), Shape(hub, paint)]
    edge = mix(metal.valve, BLACK, 0.6)
    return [
        Shape(spokes, stroke=edge, width=thickness + 0.8),
        Shape(rim, stroke=edge, width=thickness + 1.8),
        Shape(spokes, stroke=metal.valve, width=thickness - 0.2),
        Shape(rim, stroke=metal.valve, width=thickness + 0.8),
        Shape(rim, stroke=mix(metal.valve, WHITE, 0.35), width=0.6),
        Shape(hub, metal.shade(0.9), edge, 0.5),
    ]


def valve_surround(metal: Metal, x: float, y: float) -> list[Item]:
    radius = metal.width / 2 + VALVE_LIP
    return surround(circle(x, y, radius - 1), metal, 2)


@lru_cache(maxsize=64)
def bridge_shadow(over: Metal, under: Metal) -> Symbol:
    """What a pipe along the x axis casts as it arches over another."""

    def lens(spread: float) -> Path:
        half, length = under.width / 2 - 1, under.width / 2 + 13
        bulge = half + (spread + 1) * 4 / 3
        return (
            Path()
            .move((-length, -half))
            .curve((-length / 2, -bulge), (length / 2, -bulge), (length, -half))
            .line((length, half))
            .curve((length / 2, bulge), (-length / 2, bulge), (-length, half))
            .close()
        )

    if under.line_art:
        return Symbol((Shape(lens(3), WHITE),))
    spreads = (1.5, 2.5, 3.6, 4.8, 6) if under.is_shaded else (1.8, 3.2)
    shadow = tuple(Shape(lens(spread), BLACK, opacity=0.12) for spread in spreads)
    if over.is_pale or under.is_pale:
        return Symbol(shadow)
    return Symbol((*shadow, Shape(lens(1.2), mix(over.colour, WHITE, 0.85))))  # a shadow alone is lost on dark metal
