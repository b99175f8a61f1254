"""The figures as pictures, each with just the marks that its lesson needs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardgen.art.marks import Attempt, Badge, Clash, Column, Hole, Leak, Mark, Match, NewCard, StandIn, Traced
from cardgen.art.table import table_picture
from cardgen.deck.theme import Theme
from cardgen.deck.words import Block, Words
from cardgen.drawing.picture import Picture
from cardgen.rulebook.captions import lesson_caption, turn_caption
from engine.lessons.figure import Figure, Lesson
from engine.lessons.search import Figures
from engine.rules.cards import Colour
from engine.rules.grid import Square
from engine.rules.sets import Group

SQUARE = 17.0  # mm
EXAMPLE_SQUARE = 14.5


@dataclass(frozen=True)
class Diagram:
    figure: Figure
    picture: Picture
    caption: tuple[Block, ...]


def lesson_diagrams(figures: Figures, words: Words, theme: Theme) -> dict[Lesson, Diagram]:
    return {
        lesson: _diagram(figure, lesson_caption(words, lesson, figure), theme, SQUARE, tuple(_hints(lesson, figure)))
        for lesson, figure in figures.lessons.items()
    }


def example_diagrams(figures: Figures, words: Words, theme: Theme) -> list[Diagram]:
    """All of one width, so that a card lies straight under itself from turn to turn."""
    turns = figures.example
    across = sorted({x for figure in turns for x, _ in figure.case.play.placement.squares})
    diagrams = []
    for count, figure in enumerate(turns, 1):
        frame = tuple((x, figure.case.play.placement.at[1]) for x in across)
        diagrams.append(_diagram(figure, turn_caption(words, turns[:count]), theme, EXAMPLE_SQUARE, frame=frame))
    return diagrams


def _diagram(
    figure: Figure,
    caption: tuple[Block, ...],
    theme: Theme,
    square: float,
    hints: tuple[Mark, ...] = (),
    frame: tuple[Square, ...] = (),
) -> Diagram:
    case = figure.case
    table = figure.turn.table if case.expect.legal else case.table
    marks = (*_marks(figure), *hints, *(StandIn(laid) for laid in (*case.table, case.play) if figure.stand_in))
    picture = table_picture(table, theme, marks, square, frame=frame)
    return Diagram(figure, replace(picture, title=" ".join(map(_as_sentence, caption))), caption)


def _marks(figure: Figure) -> Iterator[Mark]:
    case, play = figure.case, figure.case.play
    if not case.expect.legal:
        yield Attempt(play)
        yield from (Clash(play, port) for port in case.table.clashes(play.card, play.placement))
        return
    yield NewCard(play)
    yield from map(Column, figure.turn.table.columns())
    for taken in figure.turn.took:
        from_the_left = sorted(taken, key=lambda laid: min(laid.placement.squares))
        yield from (Badge(laid, str(number)) for number, laid in enumerate(from_the_left, 1))
    others = [group for sets in figure.turn.sets for group in sets if not _is_among(group, figure)]
    for group in (*figure.groups, *others):
        yield Traced(group, list(Colour).index(group.goal.colour))
        yield from (Leak(laid, port) for laid, port in group.leaks)


def _is_among(group: Group, figure: Figure) -> bool:
    return any(group.pieces[0] in shown.pieces for shown in figure.groups)


def _hints(lesson: Lesson, figure: Figure) -> Iterator[Mark]:
    case = figure.case
    if lesson in (Lesson.MATCH, Lesson.FLOORS_DIFFER):
        yield from (Match(case.play, port) for port, _ in case.table.pipes_met(case.play.placement))
    elif lesson is Lesson.HOLE:
        yield Hole(figure.gaps)


def _as_sentence(block: Block) -> str:
    return block.text + "." * block.text[-1:].isalnum()
