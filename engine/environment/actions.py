"""A fixed number for each choice, although the grid has no edge: a place is named from a card on the table."""

from engine.rules.actions import Action, ChooseGoal, Discard, Keep, Phase, Play
from engine.rules.cards import Goal
from engine.rules.deck import Deck
from engine.rules.grid import FACINGS, Placement
from engine.rules.table import Laid, Table
from engine.rules.view import View

_GOALS = tuple(Goal)
_KEEP = len(_GOALS)
_FIRST_DISCARD = _KEEP + 1


class Numbering:
    """The goals, then keeping them, then a discard for each slot of the hand, then each slot at each place."""

    def __init__(self, deck: Deck, players: int) -> None:
        *self._round_a_card, _far = Table([Laid(deck.designs[0], Placement((0, 0)))]).places()
        self._first_play = _FIRST_DISCARD + deck.rules.deal
        self._places = 1 + deck.turns(players) * len(self._round_a_card)
        self.size = self._first_play + deck.rules.hand * self._places

    def choices(self, view: View) -> dict[int, Action]:
        """One number for each listed action. Cards are discarded one at a time, as there may be countless ways."""
        if view.phase is Phase.DISCARD and view.seat == view.to_move:
            return {_FIRST_DISCARD + view.hand.index(card): Discard((card,)) for card in view.hand}
        places = self._place_numbers(view.table)
        numbered: dict[int, Action] = {}
        for action in view.legal_actions():
            match action:
                case ChooseGoal(goal):
                    numbered[_GOALS.index(goal)] = action
                case Keep():
                    numbered[_KEEP] = action
                case Play(card, placement):
                    numbered[self._first_play + view.hand.index(card) * self._places + places[placement]] = action
        return numbered

    def _place_numbers(self, table: Table) -> dict[Placement, int]:
        """The far place is 0. One that is near several cards is named from the oldest."""
        numbers = {table.far_place(): 0}
        near = (_seen_from(laid.placement, place) for laid in table for place in self._round_a_card)
        for number, place in enumerate(near, 1):
            numbers.setdefault(place, number)
        return numbers


def _seen_from(anchor: Placement, place: Placement) -> Placement:
    """Where a place near a card that faces east at [0, 0] lies, once that card is moved and turned to `anchor`."""
    (x, y), turns = place.at, anchor.facing.quarter_turns
    for _ in range(turns):
        x, y = -y, x
    return Placement((anchor.at[0] + x, anchor.at[1] + y), FACINGS[(place.facing.quarter_turns + turns) % 4])
