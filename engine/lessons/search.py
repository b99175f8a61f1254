"""Find a figure for every lesson, and a worked example, among a deck's cards."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import TypeVar

from engine.lessons.example import example_plans, played_out
from engine.lessons.figure import Figure, Lesson
from engine.lessons.filling import Budget, Proposal, Request, fillings
from engine.lessons.layouts import Layout
from engine.lessons.lessons import RECIPES, Plan
from engine.lessons.stand_ins import stand_ins
from engine.lessons.stock import Stock, clutter
from engine.rules.cards import Colour, Goal, Layer
from engine.rules.case import Case
from engine.rules.deck import Deck
from engine.rules.house_rules import HouseRules, Variant
from engine.rules.sets import closed_sets, group_of
from engine.rules.table import Laid, Table

STEPS_FOR_ONE_PLAN = 3_000
SHORTLIST = 8  # the plainest of this many finds is the figure

Found = TypeVar("Found")


@dataclass(frozen=True)
class Figures:
    lessons: dict[Lesson, Figure]
    example: tuple[Figure, ...]  # consecutive turns of the basic game, from an empty table


def find_figures(deck: Deck) -> Figures:
    """The same deck always gives the same figures. Where its cards can't show one, stand-ins do."""
    own = Stock(deck.counts)
    spare = cache(lambda: Stock(stand_ins(deck)))

    def found(search: Callable[[Stock], tuple[Figure, ...]]) -> tuple[Figure, ...]:
        return search(own) or tuple(replace(figure, stand_in=True) for figure in search(spare()))

    lessons = {lesson: found(partial(_find_lesson, lesson, deck.rules))[0] for lesson in Lesson}
    return Figures(lessons, found(partial(_find_example, deck)))


def _find_lesson(lesson: Lesson, rules: HouseRules, stock: Stock) -> tuple[Figure, ...]:
    """One figure or none. A table with no other closed set on it comes before a better plan."""
    recipe = RECIPES[lesson]
    for tidy in (tuple(Layer), (recipe.game,), ()) if recipe.game is Layer.FLOORS else ((Layer.PIPES,), ()):
        for plan in recipe.plans:
            for colour in Colour if plan.wants else [Colour.LIGHT]:
                request = Request(plan.wants, colour, tidy, recipe.odd)
                finds = _finds(stock, plan.layouts(), request, partial(_judged, lesson, plan, colour, rules))
                if shortlist := list(islice(finds, SHORTLIST)):
                    return (min(shortlist, key=_busyness),)
    return ()


def _find_example(deck: Deck, stock: Stock) -> tuple[Figure, ...]:
    for layouts, wants in example_plans(deck):
        for colour in Colour:
            request = Request(wants, colour, (Layer.PIPES,), shared=0)
            for turns in _finds(stock, layouts, request, partial(played_out, deck.rules)):
                return turns
    return ()


def _finds(
    stock: Stock, layouts: Iterable[Layout], request: Request, judge: Callable[[Proposal], Found | None]
) -> Iterator[Found]:
    """What the judge accepts, one at most from each start."""
    budget = Budget(STEPS_FOR_ONE_PLAN)
    for layout in layouts:
        if not budget.spend():
            return
        for proposals in fillings(stock, layout, request, budget):
            yield from islice(filter(None, map(judge, proposals)), 1)


def _judged(lesson: Lesson, plan: Plan, colour: Colour, rules: HouseRules, proposal: Proposal) -> Figure | None:
    """Try each card as the new one. What lay there before it must have been nobody's to pick up."""
    recipe = RECIPES[lesson]
    goals = Variant(recipe.game).goals
    seat = goals.index(Goal.of(colour, recipe.game))
    for play in reversed(proposal.cards):
        table = Table(laid for laid in proposal.cards if laid is not play)
        if any(closed_sets(table, goal, rules) for goal in {*goals, *(piece.goal for _, piece in proposal.starts)}):
            continue
        case = Case(
            name=lesson.value, goals=goals, table=table, seat=seat, play=play, rule_ids=recipe.rule_ids, rules=rules
        )
        figure = _figure(case.as_judged(), proposal)
        if plan.shows(figure):
            return figure
    return None


def _figure(case: Case, proposal: Proposal) -> Figure:
    groups = (group_of(Table(proposal.cards), laid, piece, case.rules) for laid, piece in proposal.starts)
    return Figure(case, tuple(groups), proposal.gaps)


def _busyness(figure: Figure) -> int:
    cards: list[Laid] = [*figure.case.table, figure.case.play]
    xs, ys = zip(*(square for laid in cards for square in laid.placement.squares), strict=True)
    area: int = (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
    return area + 3 * sum(len(group.leaks) for group in figure.groups) + sum(4 + clutter(laid.card) for laid in cards)
