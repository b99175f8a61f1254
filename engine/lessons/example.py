"""The worked example: the first turns of a basic game, in which each player closes a set."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.lessons.figure import Figure
from engine.lessons.filling import Proposal, Want
from engine.lessons.layouts import Layout, drawn, touching
from engine.lessons.lessons import is_run, is_unbranched
from engine.rules.case import Case
from engine.rules.deck import Deck
from engine.rules.house_rules import HouseRules, Variant
from engine.rules.sets import Group, group_of
from engine.rules.table import Laid, Table

_TURNS = 6
_LAYOUTS = drawn(
    "AABB./CDDEE/CFF..", "AABCC/DDBE./.FFE.", ".AABB/CCDEE/FFD..", "AABB/CDDE/CFFE", "ABBC/ADDC/EEFF", "AABC/DDBC/EEFF"
)
_A_SET_EACH = (
    (Want(least=3, most=3, first=is_run, every=is_unbranched), Want(own=False, most=2)),
    (Want(most=4), Want(own=False, most=3)),
)
_ONE_SET = ((Want(every=is_unbranched),), (Want(),))
_GOALS = Variant.PIPES.goals
_ORDERS_TO_TRY = 3


def example_plans(deck: Deck) -> list[tuple[Sequence[Layout], tuple[Want, ...]]]:
    """Where to look, the best first. A game too short for the usual example is shown whole, and has one set."""
    if deck.can_deal(len(_GOALS)) and (turns := deck.turns(len(_GOALS))) < _TURNS:
        return [([*touching(turns)], wants) for wants in _ONE_SET]
    return [(_LAYOUTS, wants) for wants in _A_SET_EACH]


def played_out(rules: HouseRules, proposal: Proposal) -> tuple[Figure, ...] | None:
    """The proposal's cards as turns, if they can be laid so that each set is collected on its owner's turn."""
    whole = Table(proposal.cards)
    wanted = [group_of(whole, laid, piece, rules) for laid, piece in proposal.starts]
    sets = [frozenset(laid for group in wanted if group.goal is goal for laid in group.cards) for goal in _GOALS]
    for order in islice(_orders((), Table(), proposal.cards, sets), _ORDERS_TO_TRY):
        turns = tuple(_turns(order, wanted, rules))
        if sum(bool(turn.own_take) for turn in turns) == len(wanted) and not any(turn.other_take for turn in turns):
            return turns
    return None


def _orders(
    done: tuple[Laid, ...], table: Table, cards: Sequence[Laid], sets: Sequence[frozenset[Laid]]
) -> Iterator[tuple[Laid, ...]]:
    """Orders in which each card touches the table and each seat lays the last card of its set, one at the very end."""
    if len(done) == len(cards):
        yield done
    seat = len(done) % 2
    left = [laid for laid in cards if laid not in done]
    for laid in sorted(left, key=lambda laid: (laid not in sets[seat], laid in sets[1 - seat])):
        completed = [members for members in sets if members - set(done) == {laid}]
        if (done and not table.touches(laid.placement)) or completed not in ([], [sets[seat]]):
            continue
        if completed or len(done) + 1 < len(cards):
            after = table.lay(laid.card, laid.placement).without(sets[seat] if completed else ())
            yield from _orders((*done, laid), after, cards, sets)


def _turns(order: Sequence[Laid], wanted: Sequence[Group], rules: HouseRules) -> Iterator[Figure]:
    """Each turn is about the set to come that the new card is part of, if there is one."""
    table = Table()
    for index, play in enumerate(order):
        seat = index % 2
        name = f"example-{index + 1}"
        case = Case(name=name, goals=_GOALS, table=table, seat=seat, play=play, rule_ids=("R10", "R15"), rules=rules)
        turn = case.turn()
        parts = [piece for group in wanted for laid, piece in group.pieces if laid == play]
        yield Figure(case.as_judged(), tuple(group_of(turn.table, play, piece, rules) for piece in parts[:1]))
        table = turn.after
