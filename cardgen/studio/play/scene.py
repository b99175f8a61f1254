"""A moment as the page draws it. Lengths are in squares, and square (x, y) reaches from there to (x + 1, y + 1)."""

from collections import defaultdict

from cardgen.art.marks import Column
from cardgen.studio.cards import Artist
from cardgen.studio.play.moment import Moment, headline, is_formality, narrate
from cardgen.studio.web.endpoints import Json
from engine import Facing, Laid, Phase, Piece, Placement, Table, Turn, Variant
from engine.rules.grid import Square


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
