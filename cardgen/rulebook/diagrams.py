"""The figures as pictures with captions. Every mark and number in them is read from what the engine ruled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardgen.art.marks import Attempt, Badge, Clash, Column, Corner, Hole, Joint, Leak, Mark, NewCard, StandIn, Traced
from cardgen.art.table import table_picture
from cardgen.deck.markup import BlockKind
from cardgen.deck.theme import Theme
from cardgen.deck.words import Block, Filling, Span, Words
from cardgen.drawing.picture import Picture
from engine.lessons.figure import Figure, Lesson
from engine.lessons.search import Figures
from engine.rules.cards import Colour
from engine.rules.grid import Square
from engine.rules.sets import Group

SQUARE = 17.0  # mm
EXAMPLE_SQUARE = 14.5


@dataclass(frozen=True)
class Diagram:
    """A figure as it is printed."""

    figure: Figure
    picture: Picture
    caption: tuple[Block, ...]


def lesson_diagram(lesson: Lesson, figure: Figure, words: Words, theme: Theme, *, counted: bool = True) -> Diagram:
    """With just the marks that the lesson needs. `counted` puts a number on each card that is collected."""
    marks = [*_marks(figure), *_hints(lesson, figure)]
    if lesson is Lesson.FLOOR_CORNER:  # the new card's frame and star would hide the corner
        marks = [mark for mark in marks if not isinstance(mark, NewCard)]
    shown = [mark for mark in marks if counted or not isinstance(mark, Badge)]
    return _diagram(figure, _lesson_caption(words, lesson, figure), theme, SQUARE, shown)


def example_diagrams(figures: Figures, words: Words, theme: Theme) -> list[Diagram]:
    """All of one width, so that a card lies straight under itself from turn to turn."""
    turns = figures.example
    across = sorted({x for figure in turns for x, _ in figure.case.play.placement.squares})
    diagrams = []
    for count, figure in enumerate(turns, 1):
        frame = tuple((x, figure.case.play.placement.at[1]) for x in across)
        diagrams.append(
            _diagram(figure, _turn_caption(words, turns[:count]), theme, EXAMPLE_SQUARE, [*_marks(figure)], frame)
        )
    return diagrams


def _diagram(
    figure: Figure,
    caption: tuple[Block, ...],
    theme: Theme,
    square: float,
    marks: Sequence[Mark],
    frame: tuple[Square, ...] = (),
) -> Diagram:
    case = figure.case
    table = figure.turn.table if case.expect.legal else case.table
    marks = (*marks, *(StandIn(laid) for laid in (*case.table, case.play) if figure.stand_in))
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
        yield from (Joint(case.play, port) for port, _ in case.table.pipes_met(case.play.placement))
    elif lesson is Lesson.HOLE:
        yield Hole(figure.gaps)
    elif lesson is Lesson.FLOOR_CORNER:
        # A floor that leaks shows best that the two aren't joined.
        point, other = max(figure.corners.items(), key=lambda corner: bool(corner[1].leaks))
        yield Traced(other, list(Colour).index(other.goal.colour))
        yield from (Leak(laid, port) for laid, port in other.leaks)
        yield Corner(point)


def _as_sentence(block: Block) -> str:
    return block.text + "." * block.text[-1:].isalnum()


# These are about where a card may lie, and come before the reader has heard of collecting.
_ABOUT_LAYING = (Lesson.MATCH, Lesson.CLASH, Lesson.FLOORS_DIFFER, Lesson.APART)


def _lesson_caption(words: Words, lesson: Lesson, figure: Figure) -> tuple[Block, ...]:
    section = f"figure {lesson}"
    if lesson is Lesson.FLOOR_COLUMN and not figure.case.rules.columns_bound_floors:
        section += ", open floors"
    result = () if lesson in _ABOUT_LAYING else _run_together(list(_result(words, figure)))
    return (*words.blocks(section, **_facts(figure)), *result, *_stand_in_note(words, figure))


def _turn_caption(words: Words, turns: Sequence[Figure]) -> tuple[Block, ...]:
    """For the last of these turns of the worked example."""
    figure = turns[-1]
    facts = _facts(figure) | {"number": len(turns), "count": figure.own_take, "left": len(figure.turn.after)}
    scores = {colour.value: sum(len(one.turn.took[seat]) for one in turns) for seat, colour in enumerate(Colour)}
    sentences = words.blocks("example, first card") if len(turns) == 1 else ()
    return (
        *words.blocks("example, turn", **facts),
        *_run_together([*sentences, *words.blocks(f"example, {_story(figure)}", **facts)]),
        *(words.blocks("example, score", **scores) if figure.own_take else ()),
        *_stand_in_note(words, figure),
    )


def _story(figure: Figure) -> str:
    if figure.own_take:
        return "set"
    if not figure.groups:
        return "no pipe"
    if figure.groups[0].goal is not figure.case.goals[figure.case.seat]:
        return "opponent's pipe"
    return "longer pipe" if len(figure.groups[0].cards) > 1 else "new pipe"


def _facts(figure: Figure) -> dict[str, Filling]:
    case = figure.case
    facts: dict[str, Filling] = {
        "colour": case.goals[case.seat].colour,
        "joints": len(case.table.pipes_met(case.play.placement)),
        "clashes": len(case.table.clashes(case.play.card, case.play.placement)),
    }
    if figure.groups:
        group = figure.groups[0]
        facts |= {"size": len(group.cards), "leaks": len(group.leaks), "sets": len(figure.turn.sets[case.seat])}
    return facts


def _result(words: Words, figure: Figure) -> Iterator[Block]:
    if sum(map(len, figure.turn.sets)) > len(figure.groups):
        yield from words.blocks("result, more sets")
    if figure.own_take:
        yield from words.blocks("result, you", count=figure.own_take)
    if figure.other_take:
        yield from words.blocks("result, opponent", count=figure.other_take)
    if not figure.own_take and not figure.other_take:
        yield from words.blocks("result, nobody")


def _stand_in_note(words: Words, figure: Figure) -> tuple[Block, ...]:
    return words.blocks("result, stand-in") if figure.stand_in else ()


def _run_together(blocks: Sequence[Block]) -> list[Block]:
    """Neighbouring paragraphs as one."""
    joined: list[Block] = []
    for block in blocks:
        if joined and joined[-1].kind is block.kind is BlockKind.PARAGRAPH:
            joined[-1] = replace(block, spans=(*joined[-1].spans, Span(" "), *block.spans))
        else:
            joined.append(block)
    return joined
