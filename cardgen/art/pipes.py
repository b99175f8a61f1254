"""A card's pipes, put together from their routes and fittings."""

from collections.abc import Iterator
from functools import lru_cache

from cardgen.art.bends import centre_line, is_port, towards
from cardgen.art.fittings import bridge_shadow, collar, junction, valve, valve_surround
from cardgen.art.geometry import to_units
from cardgen.art.routing import Route, RoutedPipe, heading, route_pipes
from cardgen.art.style import Metal
from cardgen.deck.theme import Theme
from cardgen.drawing.paths import Point
from cardgen.drawing.picture import Item, Symbol
from engine.rules.cards import Card, Colour

_COLLAR_DEPTH = 7.5  # clear of the cut, even if that drifts by 2 mm


def routes_of(card: Card) -> tuple[RoutedPipe, ...]:
    """The card's pipes, from the lowest to the highest."""
    return route_pipes(tuple(pipe.ports for pipe in card.pipes))


def pipe_metal(theme: Theme, colour: Colour) -> Metal:
    """What a card's light or dark pipes are made of."""
    return Metal.of(theme, colour, to_units(theme.pipe_width))


def card_pipes(card: Card, theme: Theme, reach: float) -> list[Item]:
    """All the card's pipes, run on by `reach` past its edge."""
    metals = {pipe.ports: pipe_metal(theme, pipe.colour) for pipe in card.pipes}
    items: list[Item] = []
    for routed in routes_of(card):
        metal = metals[routed.ports]
        for bridge in routed.bridges:
            shadow = bridge_shadow(metal, metals[bridge.under], bridge.under_heading - bridge.heading)
            items.append(shadow.at(*bridge.at, bridge.heading))
        items.append(_pipe_symbol(routed.route, metal, reach).at())
    return items


@lru_cache(maxsize=2048)
def _pipe_symbol(route: Route, metal: Metal, reach: float) -> Symbol:
    path = centre_line(route, reach)
    items = metal.surround(path)
    if route.cap:
        items += valve_surround(metal, *route.cap)
    return Symbol((*items, *metal.tube(path), *_fittings(route, metal)))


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
