"""What is fitted to a pipe: collars, junctions, valves, and the shadow under a bridge."""

import math
from functools import lru_cache

from cardgen.art.style import Metal
from cardgen.drawing.paths import Path, circle, combine, line, polar, polygon
from cardgen.drawing.picture import Item, Shape, Symbol

_COLLAR_LIP = 2.0  # how far a collar stands out on each side
VALVE_LIP = 4.6


@lru_cache(maxsize=64)
def collar(metal: Metal) -> Symbol:
    """A ring round a pipe that runs along the x axis."""
    return Symbol(tuple(metal.style.collar(metal, 4.6, metal.width + 2 * _COLLAR_LIP)))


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
    detail = metal.style.detail(metal)
    top = Shape(circle(0, 0, radius), metal.colour, detail, 0.6), Shape(nut, metal.style.highlight(metal), detail, 0.6)
    return Symbol((*metal.tube(arms, width), *collars, *top))


@lru_cache(maxsize=64)
def valve(metal: Metal) -> Symbol:
    """A round housing in the pipe's colour, under a handwheel."""
    radius = metal.width / 2 + VALVE_LIP
    wheel = radius * 0.54
    spokes = combine(line((0, 0), polar(wheel, turn)) for turn in range(45, 360, 90))
    handwheel = metal.style.handwheel(metal, circle(0, 0, wheel), spokes, circle(0, 0, wheel * 0.29), wheel * 0.24)
    return Symbol((*metal.style.housing(metal, radius), *handwheel))


def valve_surround(metal: Metal, x: float, y: float) -> list[Item]:
    """What sets a valve at (x, y) off from the floor."""
    return metal.style.surround(circle(x, y, metal.width / 2 + VALVE_LIP - 1), 2)


@lru_cache(maxsize=64)
def bridge_shadow(over: Metal, under: Metal, angle: float) -> Symbol:
    """What a pipe along the x axis casts as it arches over another, which lies at that angle to it."""

    sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    half, length = over.width / 2 - 1, under.width / 2 / abs(sine) + 13 * abs(sine)

    def lens(spread: float) -> Path:
        """A bulge on each side, where the lower pipe comes out."""
        bulge, shift = half + (spread + 1) * 4 / 3, half * cosine / sine
        return (
            Path()
            .move((-length - shift, -half))
            .curve((-length / 2 - shift, -bulge), (length / 2 - shift, -bulge), (length - shift, -half))
            .line((length + shift, half))
            .curve((length / 2 + shift, bulge), (-length / 2 + shift, bulge), (-length + shift, half))
            .close()
        )

    layers = over.style.bridge(over, under)
    return Symbol(tuple(Shape(lens(spread), colour, opacity=opacity) for spread, colour, opacity in layers))
