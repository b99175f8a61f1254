"""A card's pipes, put together from their routes and fittings."""

from collections.abc import Iterator
from functools import lru_cache

from cardgen.art.bends import centre_line, is_port, towards
from cardgen.art.geometry import to_units
from cardgen.art.metal import Metal, bridge_shadow, collar, junction, surround, tube, valve, valve_surround
from cardgen.art.routing import Route, Run, heading, route_pipes
from cardgen.deck.theme import Theme
from cardgen.drawing.paths import Point
from cardgen.drawing.picture import Item, Symbol
from engine.rules.cards import Card, Colour

_COLLAR_DEPTH = 7.5  # clear of the cut, even if that drifts by 2 mm


def runs_of(card: Card) -> tuple[Run, ...]:
    return route_pipes(tuple(pipe.ports for pipe in card.pipes))


def pipe_metal(theme: Theme, colour: Colour) -> Metal:
    return Metal.of(theme, colour, to_units(theme.pipe_width))


def card_pipes(card: Card, theme: Theme, reach: float) -> list[Item]:
    metals = {pipe.ports: pipe_metal(theme, pipe.colour) for pipe in card.pipes}
    items: list[Item] = []
    for run in runs_of(card):
        metal = metals[run.ports]
        items += [bridge_shadow(metal, metals[bridge.under]).at(*bridge.at, bridge.heading) for bridge in run.bridges]
        items.append(pipe_symbol(run.route, metal, reach).at())
    return items


@lru_cache(maxsize=2048)
def pipe_symbol(route: Route, metal: Metal, reach: float) -> Symbol:
    path = centre_line(route, reach)
    items = surround(path, metal, metal.width)
    if route.cap:
        items += valve_surround(metal, *route.cap)
    return Symbol((*items, *tube(path, metal, metal.width), *_fittings(route, metal)))


def _fittings(route: Route, metal: Metal) -> Iterator[Item]:
    ends: list[tuple[Point, Point]] = [
        end for strand in route.strands for end in ((strand[0], strand[1]), (strand[-1], strand[-2]))
    ]
    for end, inner in ends:
        if is_port(end):
            yield collar(metal).at(*towards(end, inner, _COLLAR_DEPTH), heading(end, inner))
    for point in route.couplings:
        yield from (collar(metal).at(point[0] + shift, point[1]) for shift in (-2.3, 2.3))
    for point in route.junctions:
        headings = sorted(heading(end, inner) % 360 for end, inner in ends if end == point)
        yield junction(metal, tuple(headings)).at(*point)
    if route.cap:
        yield valve(metal).at(*route.cap)
