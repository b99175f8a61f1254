"""The pictures that are no rule cases: the cover's spread, the contents of the box and the key to the marks."""

import math
import random
from collections.abc import Mapping

from cardgen.art.aids import goal_marker
from cardgen.art.face import card_face
from cardgen.art.marks import Badge, Clash, Column, Hole, Leak, Mark, Match, NewCard, StandIn, Traced
from cardgen.art.table import mark_sample, table_picture
from cardgen.deck.theme import Theme
from cardgen.deck.words import Words
from cardgen.drawing.paths import line, rect
from cardgen.drawing.picture import Picture, Shape
from cardgen.rulebook.diagrams import Diagram
from cardgen.rulebook.typesetting import Gallery, Legend
from engine.lessons.figure import Lesson
from engine.lessons.layouts import drawn, placement_on
from engine.lessons.stock import clutter
from engine.rules.cards import Card, Goal
from engine.rules.deck import Deck
from engine.rules.table import Table

_SPREAD = drawn("..NNFFGGOU../SSMEEAABOUWW/.TMLDCCBHPP./.TQLDKKJHVV./..QRRIIJXX..")[0]
_MIDDLE = (5.2, 1.9)
_MOST_CARDS_TRIED = 200
_SAMPLE_WIDTH = 32.0
_MARK_SIZE = 6.5
_MARKS: dict[str, tuple[type[Mark], int]] = {  # each with its style
    "match": (Match, 0),
    "clash": (Clash, 0),
    "light set": (Traced, 0),
    "dark set": (Traced, 1),
    "new card": (NewCard, 0),
    "collected": (Badge, 0),
    "leak": (Leak, 0),
    "column": (Column, 0),
    "hole": (Hole, 0),
}
_REMINDERS = {"pipes": Lesson.CLOSED, "floors": Lesson.FLOOR_SET, "a column": Lesson.COLUMN}


def spread(deck: Deck, theme: Theme) -> Picture:
    """As many of the deck's cards as fit a pleasing shape, legally laid."""
    cards = random.Random("cover").sample(deck.cards, min(len(deck), _MOST_CARDS_TRIED))
    table = Table()
    for pair in sorted(_SPREAD.pairs, key=lambda pair: math.dist(pair[0], _MIDDLE)):  # so that none is walled in
        places = (placement_on(*pair), placement_on(*pair[::-1]))
        fitting = ((card, place) for card in cards for place in places if not table.clashes(card, place))
        if found := next(fitting, None):
            table = table.lay(*found)
            cards.remove(found[0])
    return table_picture(table, theme, square=21)


def components(words: Words, theme: Theme) -> Gallery:
    """The goal markers."""
    markers = (goal_marker(goal, words.goal_name(goal), words.goal_hint(goal), theme, 40) for goal in Goal)
    return Gallery(tuple((_outlined(marker, theme), "") for marker in markers), per_row=2)


def sample_card(deck: Deck, theme: Theme) -> Picture:
    """The card that shows the most kinds of pipe, with a line between its two squares."""
    width, height, over = _SAMPLE_WIDTH, _SAMPLE_WIDTH / 2, 2.5
    face = _outlined(card_face(max(deck.designs, key=_variety), theme, width), theme)
    ticks = (line((face.width / 2, y), (face.width / 2, y + over)) for y in (0, height + over))
    marks = (Shape(tick, stroke=theme.palette.ink, width=0.25, dash=(0.6, 0.4)) for tick in ticks)
    return Picture(face.width, face.height + 2 * over, (face.at(0, over), *marks))


def legend(words: Words, theme: Theme, *, stand_ins: bool) -> Legend:
    """The key to the marks in the figures."""
    marks = _MARKS | ({"stand-in": (StandIn, 0)} if stand_ins else {})
    entries = (
        (mark_sample(mark, theme, _MARK_SIZE, style), words.text(f"legend, {name}"))
        for name, (mark, style) in marks.items()
    )
    return Legend(words.blocks("legend"), tuple(entries))


def reminders(words: Words, lessons: Mapping[Lesson, Diagram]) -> Gallery:
    """Three of the figures again, for the summary. It has no room to explain stand-ins."""
    pictures = tuple(
        (lessons[lesson].picture, words.text(f"summary, picture of {name}"))
        for name, lesson in _REMINDERS.items()
        if not lessons[lesson].figure.stand_in
    )
    return Gallery(pictures, per_row=len(_REMINDERS))


def _variety(card: Card) -> tuple[int, int, int, int]:
    sizes, colours = {min(len(pipe.ports), 3) for pipe in card.pipes}, set(card.pipe_colours)
    return len(colours), len(sizes), len(set(card.floors)), -clutter(card)


def _outlined(card: Picture, theme: Theme) -> Picture:
    edge = Shape(rect(0.1, 0.1, card.width, card.height), stroke=theme.palette.ink, width=0.15)
    return Picture(card.width + 0.2, card.height + 0.2, (card.at(0.1, 0.1), edge))
