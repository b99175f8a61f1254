"""Puts marks in their places on a table, or on one card."""

from collections.abc import Iterable, Sequence

from cardgen.art.bends import centre_line
from cardgen.art.geometry import outline_of, wedge
from cardgen.art.marks import Attempt, Badge, Clash, Column, Hole, Leak, Lifted, Mark, Match, NewCard, StandIn, Traced
from cardgen.art.metal import VALVE_LIP
from cardgen.art.pipes import pipe_metal, runs_of
from cardgen.art.plan import Plan
from cardgen.art.routing import heading
from cardgen.art.signs import Signs
from cardgen.deck.theme import Theme
from cardgen.drawing.colours import WHITE
from cardgen.drawing.paths import Path, Transform, circle, rect
from cardgen.drawing.picture import Group, Item, Shape
from engine.rules.cards import Card, Layer, Piece
from engine.rules.grid import Square
from engine.rules.table import Laid, Table

_INSET = 19  # a corner's sign lies wholly on its own card, and clear of the pipes
_CORNER_SCALE = 0.85


class Marking:
    """The items for a table's marks, in four layers from the lowest up."""

    def __init__(self, table: Table, theme: Theme, plan: Plan, marks: Iterable[Mark]) -> None:
        self.on_table: list[Item] = []
        self.under_pipes: list[Item] = []
        self.lines: list[Item] = []
        self.signs: list[Item] = []
        self._wet: set[Square] = set()
        self._table, self._theme, self._plan, self._look = table, theme, plan, Signs(theme)
        # Where a trace meets a card's frame, the trace matters more and goes on top.
        for mark in sorted(
            dict.fromkeys(marks), key=lambda mark: (not isinstance(mark, Lifted), isinstance(mark, Traced))
        ):
            self._add(mark)

    def _add(self, mark: Mark) -> None:
        plan, look = self._plan, self._look
        match mark:
            case NewCard(laid):
                self.under_pipes += look.new_frame(plan.outline(laid))
                self.signs.append(look.star().at(*plan.card_corners(laid, _INSET)[0], scale=_CORNER_SCALE))
            case Attempt(laid):
                self.lines += look.attempt_frame(plan.outline(laid))
                covered = filter(self._table.covering, laid.placement.squares)
                self.signs += [look.cross().at(*plan.middle(square), scale=1.5) for square in covered]
            case StandIn(laid):
                self.under_pipes += look.stand_in_frame(plan.outline(laid, 7))
                self.signs.append(look.asterisk().at(*plan.card_corners(laid, _INSET)[2], scale=_CORNER_SCALE))
            case Lifted(laid):
                self.lines.append(Shape(plan.outline(laid), WHITE, opacity=0.7))
            case Badge(laid, label):
                self.signs.append(look.badge(label).at(*plan.card_corners(laid, _INSET)[1], scale=_CORNER_SCALE))
            case Traced(group, style):
                self._trace(group.pieces, group.goal.layer, style)
            case Leak(laid, port):
                at, out = plan.beyond_port(laid, port), plan.beyond_port(laid, port, 41)
                self.signs.append(look.spurt().at(*at, heading(at, out)))
                if laid.faces(port) not in self._wet:  # leaks into one square share a drop
                    self._wet.add(laid.faces(port))
                    self.signs.append(look.drop().at(*out))
            case Clash(laid, port):
                self.signs.append(look.cross().at(*plan.beyond_port(laid, port), scale=0.72))
            case Match(laid, port):
                self.signs.append(look.tick().at(*plan.beyond_port(laid, port), scale=0.72))
            case Column(square):
                self.on_table.append(look.column().at(*plan.middle(square)))
            case Hole(squares):
                for square in squares:
                    x, y = plan.middle(square)
                    self.on_table += look.hole(rect(x - 38, y - 38, 76, 76, 8))

    def _trace(self, pieces: Sequence[tuple[Laid, Piece]], layer: Layer, style: int) -> None:
        if layer is Layer.FLOORS:
            placed = [(self._plan.transform(laid), piece) for laid, piece in pieces]
            self.lines += self._look.floor_trace(floor_outline(placed), style)
            return
        for laid, piece in pieces:
            band = trace_pipe(laid.card, piece, self._theme, style)
            self.under_pipes.append(Group(tuple(band), self._plan.transform(laid)))


def trace_pipe(card: Card, pipe: Piece, theme: Theme, style: int) -> list[Item]:
    route = next(run.route for run in runs_of(card) if run.ports == pipe.ports)
    width = pipe_metal(theme, pipe.colour).width
    valves = circle(*route.cap, width / 2 + VALVE_LIP) if route.cap else Path()
    return Signs(theme).pipe_trace(centre_line(route), valves, width, style)


def floor_outline(patches: Iterable[tuple[Transform, Piece]]) -> Path:
    return outline_of([*map(transform.apply, wedge(port))] for transform, patch in patches for port in patch.ports)
