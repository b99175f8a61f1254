"""How marks look. Each has a shape of its own and a white edge, so it reads on any floor and in greyscale."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from cardgen.art.style import Style, style_of
from cardgen.deck.theme import Theme
from cardgen.drawing.colours import BLACK, WHITE, mix
from cardgen.drawing.paths import Path, circle, combine, line, polar, polygon, rect
from cardgen.drawing.picture import Item, Shape, Symbol
from cardgen.drawing.text import fit_text

SIGN_RADIUS = 17
_TRACE_COLOURS = ("#d6127e", "#0b63d6", "#6b21b8", "#0a7a3c")
_TRACE_DASHES: tuple[tuple[float, ...], ...] = ((), (6, 3.5), (2.5, 3), (13, 3, 3, 3))
_NEW, _WRONG, _RIGHT, _WATER, _PLAIN = "#f2700f", "#cf1b1b", "#15803d", "#1173d4", "#3d4452"


@dataclass(frozen=True)
class Signs:
    """The marks of one theme, in a card's units. A sign is centred on the origin."""

    theme: Theme

    def pipe_trace(self, centre_line: Path, valves: Path, width: float, style: int) -> list[Item]:
        """A band on both sides of a pipe, to lie under it."""
        colour, dash = self._trace_style(style)
        return [
            Shape(path, stroke=paint, width=core + spread, dash=dashes)
            for paint, spread, dashes in (
                (WHITE, 21, ()),
                (self._paler(colour), 16, ()),
                (colour, 16, dash),
                (WHITE, 5, ()),
            )
            for path, core in ((centre_line, width), (valves, 0))
            if path
        ]

    def floor_trace(self, outline: Path, style: int) -> list[Item]:
        """A line round a region of floor."""
        colour, dash = self._trace_style(style)
        return [
            Shape(outline, stroke=paint, width=width, dash=dashes)
            for paint, width, dashes in ((WHITE, 11, ()), (self._paler(colour), 6, ()), (colour, 6, dash))
        ]

    def new_frame(self, outline: Path) -> list[Item]:
        """Round the card that was just laid. In one ink it would pass for a trace, so there the star must do."""
        return [] if self._ink(_NEW) == self._trace_style(0)[0] else self._frame(outline, _NEW, ())

    def attempt_frame(self, outline: Path) -> list[Item]:
        """Round a card that can't lie there."""
        return self._frame(outline, _WRONG, (13, 7))

    def stand_in_frame(self, outline: Path) -> list[Item]:
        """Inside a card that isn't in the deck."""
        return [Shape(outline, stroke=WHITE, width=6), Shape(outline, stroke=self._ink(_PLAIN), width=3.5, dash=(4, 4))]

    def hole(self, outline: Path) -> list[Item]:
        """Round an empty square."""
        return [Shape(outline, stroke=self._ink(_PLAIN), width=3, round_ends=True, dash=(0.1, 8))]

    def ring(self) -> Symbol:
        """Round a point, with the floors showing through."""
        ring = circle(0, 0, 24)
        return Symbol((Shape(ring, stroke=WHITE, width=9), Shape(ring, stroke=self._ink(_PLAIN), width=4.5)))

    def star(self) -> Symbol:
        """For the card that was just laid."""
        points = (polar(5.6 if step % 2 else 13, 36 * step - 90) for step in range(10))
        return self._disc(_NEW, Shape(polygon(*points), WHITE))

    def cross(self) -> Symbol:
        """For what is wrong."""
        return self._disc(_WRONG, _chalk(line((-7, -7), (7, 7)) + line((-7, 7), (7, -7))))

    def tick(self) -> Symbol:
        """For what is right."""
        return self._disc(_RIGHT, _chalk(line((-8, 1), (-2.5, 7), (8, -6))))

    def asterisk(self) -> Symbol:
        """For a card that isn't in the deck."""
        arms = combine(line((0, 0), polar(9.5, turn + 30)) for turn in range(0, 360, 60))
        return self._disc(_PLAIN, _chalk(arms, 3.4))

    def badge(self, label: str) -> Symbol:
        """A number or a letter on a disc."""
        return self._disc(_PLAIN, *fit_text(label, -13, -15.5, 26, 30, 23, self.theme.bold_font, WHITE))

    def drop(self) -> Symbol:
        """For a leak."""
        drop = (
            Path()
            .move((0, -19))
            .curve((4, -10), (12, -3), (12, 6))
            .curve((12, 21), (-12, 21), (-12, 6))
            .curve((-12, -3), (-4, -10), (0, -19))
            .close()
        )
        glint = Path().move((-6.5, 5)).curve((-6.5, 9), (-4.5, 11.5), (-1.5, 12.3))
        return Symbol((Shape(drop, stroke=WHITE, width=5), Shape(drop, self._ink(_WATER)), _chalk(glint, 2.2)))

    def spurt(self) -> Symbol:
        """Three jets from a port at the origin, out along the x axis."""
        jets = combine(line(*(polar(far, turn) for far in (10, 19))) for turn in (-48, 0, 48))
        return Symbol((_chalk(jets, 7), Shape(jets, stroke=self._ink(_WATER), width=3.6, round_ends=True)))

    def column(self) -> Symbol:
        """A fluted pillar on its plinth, seen from above."""
        return _column(style_of(self.theme))

    def _frame(self, outline: Path, colour: str, dash: tuple[float, ...]) -> list[Item]:
        return [Shape(outline, stroke=WHITE, width=10), Shape(outline, stroke=self._ink(colour), width=6.5, dash=dash)]

    def _disc(self, colour: str, *emblem: Item) -> Symbol:
        rim, disc = circle(0, 0, SIGN_RADIUS + 2.5), circle(0, 0, SIGN_RADIUS)
        return Symbol((Shape(rim, WHITE), Shape(disc, self._ink(colour)), *emblem))

    def _trace_style(self, style: int) -> tuple[str, tuple[float, ...]]:
        return self._ink(_TRACE_COLOURS[style % 4]), _TRACE_DASHES[style % 4]

    def _paler(self, colour: str) -> str:
        return style_of(self.theme).wash(mix(colour, WHITE, 0.68))

    def _ink(self, colour: str) -> str:
        return style_of(self.theme).ink(colour)


def _chalk(path: Path, width: float = 4.6) -> Shape:
    return Shape(path, stroke=WHITE, width=width, round_ends=True)


@cache
def _column(style: Style) -> Symbol:
    stone, edge = "#d9d6cf", style.ink(mix("#d9d6cf", BLACK, 0.6))
    flutes = combine(line(*(polar(far, turn) for far in (25, 34))) for turn in range(0, 360, 18))
    return Symbol(
        (
            Shape(rect(-43, -43, 86, 86, 4), style.wash(stone), edge, 1.8),
            Shape(circle(0, 0, 34), style.wash(mix(stone, BLACK, 0.14)), edge, 2.2),
            Shape(flutes, stroke=edge, width=1.5),
            Shape(circle(0, 0, 25), style.dome((WHITE, "#f1efea", stone), 25), edge, 1.8),
        )
    )
