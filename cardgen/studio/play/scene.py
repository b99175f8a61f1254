"""One moment of a game as anyone at the table sees it, and as the page draws it.

Lengths are in squares, and square (x, y) reaches from there to (x + 1, y + 1).
"""

from collections import defaultdict
from dataclasses import dataclass

from cardgen.art.marks import Column
from cardgen.studio.cards import Artist, goal_in_words
from cardgen.studio.web.endpoints import Json
from engine import (
    Acted,
    ChooseGoal,
    Discard,
    Facing,
    Game,
    Keep,
    Laid,
    Phase,
    Piece,
    Placement,
    Play,
    Reshuffled,
    Table,
    Turn,
    Variant,
    View,
)
from engine.phrases import counted
from engine.rules.actions import Event
from engine.rules.case import Case
from engine.rules.grid import Square

RECENT_EVENTS = 60


@dataclass(frozen=True)
class Moment:
    view: View  # of the seat to move; whoever shows it decides whether the hand may be seen
    recent: tuple[Event, ...]
    winners: tuple[int, ...]
    turn: Turn | None  # the last one
    closing: bool  # the last turn's sets are still on the table, to be seen before they are picked up

    @classmethod
    def of(cls, game: Game, *, closing: bool = False) -> "Moment":
        return cls(game.view(), tuple(game.events[-RECENT_EVENTS:]), game.winners, game.last_turn, closing)


def closes_a_set(event: Event) -> bool:
    return isinstance(event, Acted) and any(event.took)


def is_formality(event: Event) -> bool:
    """Where the deal is no larger than the hand, each seat still discards, but nothing."""
    return isinstance(event, Acted) and event.action == Discard(())


def case_of(view: View, play: Play) -> Case:
    """A play, legal or not, as a rule case that expects what the engine rules."""
    return Case.of(view, play, f"{play.card.id} at {play.placement}").as_judged()


def takings(counts: list[int], names: list[str], verb: str) -> str:
    """As in "Ann took 3 cards and Bo took 1 card"."""
    return " and ".join(
        f"{name} {verb} {counted(count, 'card')}" for name, count in zip(names, counts, strict=True) if count
    )


def narrate(event: Event, names: list[str]) -> str:
    """What everyone saw happen, so neither the discards nor the order of the pile."""
    if isinstance(event, Reshuffled):
        return "The discards were shuffled into the pile."
    who = names[event.seat]
    match event.action:
        case ChooseGoal(goal):
            return f"{who} chose {goal_in_words(goal)}."
        case Discard(discarded):
            return f"{who} discarded {counted(len(discarded), 'card')}."
        case Keep():
            return f"{who} let everyone keep their goal."
        case Play(card, _):
            counts = [len(taken) for taken in event.took]
            own, counts[event.seat] = counts[event.seat], 0
            took = f" and took {counted(own, 'card')}" if own else ""
            others = takings(counts, names, "took")
            return f"{who} laid “{card.id}”{took}." + (f" {others}." if others else "")


def headline(moment: Moment, names: list[str]) -> str:
    """What is going on, in one line."""
    view, who = moment.view, names[moment.view.to_move]
    if moment.closing and moment.turn:
        return f"Closed! {takings([len(taken) for taken in moment.turn.took], names, 'takes')}."
    if view.phase is Phase.OVER:
        winners = [names[seat] for seat in moment.winners]
        points = sum(view.scores[seat] for seat in view.variant.side(moment.winners[0]))
        verb = "wins" if len(winners) == 1 else "win"
        tie = "A tie: " if len(winners) > len(view.variant.side(0)) else ""
        return f"Game over. {tie}{' and '.join(winners)} {verb} with {counted(points, 'card')}."
    return {
        Phase.GOAL: f"{who} to choose a goal.",
        Phase.DISCARD: f"{who} to discard {counted(view.deck.rules.discards, 'card')}.",
        Phase.PLAY: f"{who} to lay a card.",
        Phase.SWEEP: f"{who} swept the table, and may take a new goal.",
    }[view.phase]


def describe_moment(moment: Moment, names: list[str], artist: Artist) -> Json:
    """Only what lies open on the table: no hand, no discard and nothing of the pile but its size."""
    view = moment.view
    return {
        "title": f"{view.variant.capitalize()} game",
        "headline": headline(moment, names),
        "log": [narrate(event, names) for event in moment.recent if not is_formality(event)],
        "pile": view.pile_size,
        "seats": [_describe_seat(moment, seat, name, artist) for seat, name in enumerate(names)],
        "table": _describe_table(moment, artist),
    }


def describe_marks(turn: Turn, artist: Artist) -> Json:
    """The closed sets of a turn, each in the style of the seat that it belongs to, and the table's columns."""
    pieces: dict[tuple[Laid, int], list[Piece]] = defaultdict(list)
    for seat, sets in enumerate(turn.sets):
        for laid, piece in (pair for closed in sets for pair in closed.pieces):
            pieces[laid, seat].append(piece)
    marks = [
        pose(laid.placement) | {"picture": artist.set_mark(laid.card, marked, seat)}
        for (laid, seat), marked in pieces.items()
    ]
    return {"sets": marks, "columns": _columns(turn.table, artist)}


def describe_facings() -> list[Json]:
    """In the order of turning, each with the way from a placement's `at` to the middle of its card."""
    poses = {facing: pose(Placement((0, 0), facing)) for facing in Facing}
    return [{"name": facing, "degrees": at["degrees"], "to_centre": at["centre"]} for facing, at in poses.items()]


def pose(placement: Placement) -> Json:
    return {"centre": between(*placement.squares), "degrees": 90 * placement.facing.quarter_turns}


def between(one: Square, other: Square) -> tuple[float, float]:
    """The middle of the side that two squares share."""
    return (one[0] + other[0] + 1) / 2, (one[1] + other[1] + 1) / 2


def team_name(variant: Variant, seat: int) -> str | None:
    side = variant.side(seat)
    return f"team\N{NO-BREAK SPACE}{'AB'[side[0]]}" if len(side) > 1 else None


def _describe_seat(moment: Moment, seat: int, name: str, artist: Artist) -> Json:
    view, turn = moment.view, moment.turn if moment.closing else None
    goal, taking = view.goals[seat], len(turn.took[seat]) if turn else 0
    return {
        "name": name,
        "goal": goal and artist.goal(goal),
        "team": team_name(view.variant, seat),
        "score": view.scores[seat] - taking,
        "taking": taking,
        "active": seat == turn.mover if turn else seat == view.to_move and view.phase is not Phase.OVER,
        "winner": not turn and seat in moment.winners,
    }


def _describe_table(moment: Moment, artist: Artist) -> Json:
    turn = moment.turn
    table = turn.table if turn and moment.closing else moment.view.table
    marks = (
        describe_marks(turn, artist) if turn and moment.closing else {"sets": [], "columns": _columns(table, artist)}
    )
    return marks | {
        "cards": [
            _describe_laid(laid, artist) | {"stays": moment.closing and laid in moment.view.table} for laid in table
        ],
        "newest": pose(turn.laid.placement) if turn and turn.laid in table else None,
        "bounds": _bounds(table),
    }


def _columns(table: Table, artist: Artist) -> list[Json]:
    return [{"centre": (x + 0.5, y + 0.5), "picture": artist.sign(Column)} for x, y in table.columns()]


def _describe_laid(laid: Laid, artist: Artist) -> Json:
    card = artist.card(laid.card)
    return card | pose(laid.placement) | {"description": f"At {laid.placement}, {card['description']}"}


def _bounds(table: Table) -> tuple[int, int, int, int]:
    placements = [laid.placement for laid in table] or [table.far_place()]
    across, down = zip(*(square for placement in placements for square in placement.squares), strict=True)
    return min(across), min(down), max(across) + 1, max(down) + 1
