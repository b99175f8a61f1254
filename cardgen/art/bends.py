"""A route's centre line, with each corner bent as widely as there is room for."""

import math
from functools import lru_cache
from itertools import pairwise

from cardgen.art.geometry import PORT_POINTS
from cardgen.art.routing import Route, Strand, heading
from cardgen.drawing.paths import Path, Point, between, combine

# Two bends about one hub stay a lane apart at this radius.
_RADIUS = 35
_STRAIGHT_AT_PORT = 11
_STRAIGHT_AT_FITTING = 13
_STRAIGHT_AT_CROSSING = 4


@lru_cache(maxsize=1024)
def centre_line(route: Route, reach: float = 0) -> Path:
    """`reach` is how far the pipe runs on past each port."""
    return combine(_bent(strand, route, reach) for strand in route.strands)


def towards(start: Point, end: Point, distance: float) -> Point:
    """The point that far from `start`, on the line to `end`."""
    return between(start, end, distance / math.dist(start, end))


def is_port(point: Point) -> bool:
    """Whether it is where a pipe meets the card's edge."""
    return point in PORT_POINTS.values()


def _bent(strand: Strand, route: Route, reach: float) -> Path:
    def run_on(end: Point, inner: Point) -> Point:
        return towards(end, inner, -reach) if is_port(end) else end

    turns = [0.0, *map(_turn, strand, strand[1:], strand[2:]), 0.0]
    path = Path().move(run_on(strand[0], strand[1]))
    for index, cut in enumerate(_cuts(strand, turns, route)[1:-1], 1):
        before, corner, after = strand[index - 1 : index + 2]
        start, end = towards(corner, before, cut), towards(corner, after, cut)
        handle = 4 / 3 * math.tan(turns[index] / 4) / math.tan(turns[index] / 2)  # makes the curve a circle's arc
        path = path.line(start).curve(between(start, corner, handle), between(end, corner, handle), end)
    return path.line(run_on(strand[-1], strand[-2]))


def _turn(before: Point, corner: Point, after: Point) -> float:
    return math.radians(abs((heading(corner, after) - heading(before, corner) + 180) % 360 - 180))


def _cuts(strand: Strand, turns: list[float], route: Route) -> list[float]:
    """For each point, how far from it its bend begins."""
    wanted = [_RADIUS * math.tan(turn / 2) for turn in turns]
    cuts = wanted.copy()
    for index, (start, end) in enumerate(pairwise(strand)):
        length = math.dist(start, end)
        kept_straight = [(point, _STRAIGHT_AT_PORT) for point in (start, end) if is_port(point)] + [
            (point, _STRAIGHT_AT_CROSSING if point in route.crossings else _STRAIGHT_AT_FITTING)
            for point in (*route.junctions, *route.crossings, *route.couplings)
            if math.isclose(math.dist(start, point) + math.dist(point, end), length)
        ]
        for own, other in ((index, index + 1), (index + 1, index)):
            if wanted[own]:
                fair_share = length * wanted[own] / (wanted[own] + wanted[other])
                room = (math.dist(strand[own], point) - straight for point, straight in kept_straight)
                cuts[own] = min(cuts[own], fair_share, *room)
    return cuts
