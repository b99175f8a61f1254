"""The way that each pipe takes across a card.

In each square, a pipe's ports run straight to one hub. A pipe that reaches both squares has a trunk between its two
hubs, in one of three lanes. Trunks that must change places do so in the middle of the card, where one bridges another.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, permutations, product

from cardgen.art.geometry import PORT_POINTS
from cardgen.drawing.paths import Point, between
from engine.rules.cards import Port

Ports = tuple[Port, ...]
Strand = tuple[Point, ...]  # straight runs, whose corners are rounded when they are drawn

TOP, MIDDLE, BOTTOM = 24, 50, 76
CAP_DEPTH = 22
_CENTRE = 100
_SLANT = 23  # a trunk changes lane within this distance of the centre
_STAGGER = 4  # keeps two trunks that slant side by side a full lane apart


@dataclass(frozen=True)
class Route:
    strands: tuple[Strand, ...]  # each ends at a port, a junction or the cap
    junctions: tuple[Point, ...] = ()
    cap: Point | None = None
    couplings: tuple[Point, ...] = ()  # collars on a level run, for looks
    crossings: tuple[Point, ...] = ()  # where it passes over or under another


@dataclass(frozen=True)
class Bridge:
    at: Point
    heading: float  # of the upper pipe, in degrees
    under: Ports


@dataclass(frozen=True)
class RoutedPipe:
    """One pipe of a card, and the bridges by which it crosses those before it."""

    ports: Ports
    route: Route
    bridges: tuple[Bridge, ...]


@dataclass(frozen=True)
class _Half:
    """One square of a card."""

    hub_x: int
    end: Port
    top: Port
    bottom: Port

    def ports_of(self, pipe: Ports) -> Ports:
        return tuple(port for port in pipe if port in (self.end, self.top, self.bottom))

    def lane_choices(self, trunks: Sequence[Ports]) -> Iterator[tuple[int, ...]]:
        """Each way to give the trunks a lane apiece in which they can reach their ports."""
        for lanes in permutations((MIDDLE, TOP, BOTTOM), len(trunks)):
            if all(self._can_take(pipe, lane) for pipe, lane in zip(trunks, lanes, strict=True)):
                yield lanes

    def _can_take(self, pipe: Ports, lane: int) -> bool:
        return lane == MIDDLE or (self.end not in pipe and (self.top if lane == TOP else self.bottom) in pipe)


_WEST, _EAST = _Half(50, Port.W, Port.NW, Port.SW), _Half(150, Port.E, Port.NE, Port.SE)

# Three pipes between opposite ports would all cross at one point, so one of them goes round below.
_STAR: dict[Ports, Route] = {
    (Port.W, Port.E): Route((((0, 50), (24, 50), (24, 78), (176, 78), (176, 50), (200, 50)),)),
    (Port.NW, Port.SE): Route((((50, 0), (50, 24), (77, 24), (123, 50), (150, 50), (150, 100)),)),
    (Port.NE, Port.SW): Route((((150, 0), (150, 24), (123, 24), (77, 50), (50, 50), (50, 100)),)),
}


@cache
def route_pipes(pipes: tuple[Ports, ...]) -> tuple[RoutedPipe, ...]:
    """The pipes of one card, from the lowest to the highest."""
    routes = _STAR if set(pipes) == set(_STAR) else _routes(pipes)
    crossings = {pipe: _crossings(routes[pipe], [routes[other] for other in pipes if other != pipe]) for pipe in pipes}
    # A pipe would be lost under two bridges in a row, and of the rest the straightest makes the clearest bridge.
    order = sorted(pipes, key=lambda pipe: (len(crossings[pipe]), -_corner_count(routes[pipe])))
    return tuple(
        RoutedPipe(
            pipe,
            replace(routes[pipe], crossings=tuple(at for at, _ in crossings[pipe])),
            tuple(
                Bridge(at, way, under)
                for under in order[:level]
                for at, way in _crossings(routes[pipe], [routes[under]])
            ),
        )
        for level, pipe in enumerate(order)
    )


def heading(start: Point, end: Point) -> float:
    """In degrees, clockwise from east."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def _routes(pipes: Sequence[Ports]) -> dict[Ports, Route]:
    trunks = [pipe for pipe in pipes if _WEST.ports_of(pipe) and _EAST.ports_of(pipe)]
    choices = (
        list(zip(*sides, strict=True)) for sides in product(_WEST.lane_choices(trunks), _EAST.lane_choices(trunks))
    )
    lanes = min(choices, key=_untidiness)
    routes = {pipe: _local_route(pipe) for pipe in pipes if pipe not in trunks}
    for pipe, own in zip(trunks, lanes, strict=True):
        routes[pipe] = _trunk_route(pipe, own, [other for other in lanes if other != own])
    return routes


def _untidiness(lanes: Sequence[tuple[int, int]]) -> tuple[int, bool]:
    """Fewest changes of lane first; then trunks that lie evenly about the middle."""
    return sum(west != east for west, east in lanes), any(
        sum(side) != MIDDLE * len(side) for side in zip(*lanes, strict=True)
    )


def _local_route(pipe: Ports) -> Route:
    """A pipe that stays in one square."""
    hub = ((_WEST if _WEST.ports_of(pipe) else _EAST).hub_x, MIDDLE)
    ends = [PORT_POINTS[port] for port in pipe]
    if len(ends) == 1:
        cap = between(ends[0], hub, CAP_DEPTH / MIDDLE)
        return Route(((ends[0], cap),), cap=cap)
    if len(ends) == 2:
        return Route((_straightened([ends[0], hub, ends[1]]),))
    return Route(tuple((end, hub) for end in ends), junctions=(hub,))


def _trunk_route(pipe: Ports, lanes: tuple[int, int], others: Sequence[tuple[int, int]]) -> Route:
    hubs = (_WEST.hub_x, lanes[0]), (_EAST.hub_x, lanes[1])
    trunk: list[Point] = [hubs[0], *_lane_change(*lanes, others), hubs[1]]
    branches: list[Strand] = []
    junctions: list[Point] = []
    for half, hub in zip((_WEST, _EAST), hubs, strict=True):
        ends = [PORT_POINTS[port] for port in half.ports_of(pipe)]
        if len(ends) == 1:
            trunk.insert(0 if half is _WEST else len(trunk), ends[0])
        else:
            branches += [(end, hub) for end in ends]
            junctions.append(hub)
    couplings = () if others else ((_CENTRE, MIDDLE),)
    return Route((_straightened(trunk), *branches), tuple(junctions), couplings=couplings)


def _lane_change(west: int, east: int, others: Sequence[tuple[int, int]]) -> list[Point]:
    if west == east:
        return []
    if MIDDLE not in (west, east) and (MIDDLE, MIDDLE) in others:  # square across a level trunk
        return [(_CENTRE, west), (_CENTRE, east)]
    centre = _CENTRE
    if any(their_east - their_west == east - west for their_west, their_east in others):
        centre += _STAGGER if (west + east < 2 * MIDDLE) == (east > west) else -_STAGGER
    return [(centre - _SLANT, west), (centre + _SLANT, east)]


def _straightened(points: Sequence[Point]) -> Strand:
    """Without the points at which the strand doesn't turn."""
    corners = (
        at for before, at, after in zip(points, points[1:], points[2:], strict=False) if _side(before, at, after)
    )
    return (points[0], *corners, points[-1])


def _corner_count(route: Route) -> int:
    return sum(len(strand) - 2 for strand in route.strands)


def _crossings(route: Route, others: Sequence[Route]) -> list[tuple[Point, float]]:
    """Where a route crosses the others, and its heading there."""
    pairs = product(_legs(route), [leg for other in others for leg in _legs(other)])
    return [(at, heading(*own)) for own, theirs in pairs if (at := _crossing(own, theirs))]


def _legs(route: Route) -> list[tuple[Point, Point]]:
    return [leg for strand in route.strands for leg in pairwise(strand)]


def _crossing(one: tuple[Point, Point], other: tuple[Point, Point]) -> Point | None:
    before, after = _side(*other, one[0]), _side(*other, one[1])
    if before * after < 0 and _side(*one, other[0]) * _side(*one, other[1]) < 0:
        return between(*one, before / (before - after))
    return None


def _side(start: Point, end: Point, point: Point) -> float:
    """Positive on one side of the line, negative on the other."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
