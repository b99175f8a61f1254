"""The words under a figure. Every number in them is read from what the engine ruled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.deck.markup import Kind
from cardgen.deck.words import Block, Filling, Span, Words
from engine.lessons.figure import Figure, Lesson
from engine.rules.cards import Colour

# These are about where a card may lie, and come before the reader has heard of collecting.
_ABOUT_LAYING = (Lesson.MATCH, Lesson.CLASH, Lesson.FLOORS_DIFFER, Lesson.APART)


def lesson_caption(words: Words, lesson: Lesson, figure: Figure) -> tuple[Block, ...]:
    section = f"figure {lesson}"
    if lesson is Lesson.FLOOR_COLUMN and not figure.case.rules.columns_bound_floors:
        section += ", open floors"
    result = () if lesson in _ABOUT_LAYING else _run_together(list(_result(words, figure)))
    return (*words.blocks(section, **_facts(figure)), *result, *_stand_in_note(words, figure))


def turn_caption(words: Words, turns: Sequence[Figure]) -> tuple[Block, ...]:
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
        if joined and joined[-1].kind is block.kind is Kind.PARAGRAPH:
            joined[-1] = replace(block, spans=(*joined[-1].spans, Span(" "), *block.spans))
        else:
            joined.append(block)
    return joined
