"""Ask the engine where a card fits and what a play would do, and put its answers into words."""

from collections.abc import Sequence

from cardgen.art.marks import Clash
from cardgen.studio.cards import Artist, goal_in_words
from cardgen.studio.play.scene import between, describe_marks, pose, takings
from cardgen.studio.web.endpoints import Json
from engine import Card, ChooseGoal, Discard, Facing, IllegalAction, Keep, Play, Turn, View
from engine.bots.greedy import gain
from engine.rules.actions import Action


def describe_fits(view: View, card: Card) -> Json:
    """The places where a card touches another or takes something, best first; or else one apart from the rest."""
    table = view.table
    turns = {place: view.preview(Play(card, place)) for place in table.places_for(card)}
    places = [place for place, turn in turns.items() if table.touches(place) or any(turn.took)]
    gains = {place: gain(view, Play(card, place)) for place in places if any(turns[place].took)}
    places.sort(key=lambda place: -gains.get(place, 0))
    return {
        "places": [
            pose(place) | {"facing": place.facing} | _badge(gains.get(place)) for place in places or [table.far_place()]
        ],
        "messages": {
            facing: _summary(
                view,
                fitting=sum(place.facing is facing for place in places),
                better_turned=any(won > 0 and place.facing is not facing for place, won in gains.items()),
            )
            for facing in Facing
        },
    }


def describe_try(view: View, play: Play, names: list[str], artist: Artist) -> Json:
    table, placement = view.table, play.placement
    answer: Json = {"where": f"At {placement}", "sets": [], "columns": [], "clashes": [], "overlaps": []}
    try:
        turn = view.preview(play)
    except IllegalAction as error:
        if error.reason == "overlap":
            covered = [square for square in placement.squares if table.covering(square)]
            return answer | {"legal": False, "overlaps": covered, "message": "Not here: it would lie on another card."}
        meetings = (between(*placement.edges[port]) for port in table.clashes(play.card, placement))
        clashes = [{"centre": centre, "picture": artist.sign(Clash)} for centre in meetings]
        return answer | {"legal": False, "clashes": clashes, "message": "Not here: a light pipe would meet a dark one."}
    return answer | describe_marks(turn, artist) | {"legal": True, "message": _outcome(turn, names)}


def describe_hint(view: View, action: Action) -> Json:
    match action:
        case ChooseGoal(goal):
            return {"message": f"Hint: take {goal_in_words(goal)}.", "goal": goal}
        case Keep():
            return {"message": "Hint: keep the goals."}
        case Discard(cards):
            return {"message": "Hint: discard these.", "slots": _slots(view.hand, cards)}
        case Play(card, placement):
            place = pose(placement) | {"facing": placement.facing, "slot": view.hand.index(card)}
            return {"message": "Hint: lay this card in the dashed place.", "play": place}


def _badge(won: int | None) -> Json:
    """`won` is what the mover's side takes less what the others do, or None where nobody takes anything."""
    if won is None:
        return {}
    return {"label": f"{won:+}".replace("-", "−") if won else "±0", "kind": "gain" if won > 0 else "loss"}


def _summary(view: View, *, fitting: int, better_turned: bool) -> str:
    if not view.table:
        return "The table is empty, so lay it anywhere."
    places = {0: "nowhere", 1: "in one marked place"}.get(fitting, f"in {fitting} marked places")
    more = "Turned another way, it can win cards." if better_turned else "It may also lie apart."
    return f"This way round it fits {places}. {more}"


def _outcome(turn: Turn, names: list[str]) -> str:
    took = takings([len(cards) for cards in turn.took], names, "would take")
    return f"It fits. {took}." if took else "It fits, and closes no set."


def _slots(hand: Sequence[Card], cards: Sequence[Card]) -> list[int]:
    left: list[Card | None] = list(hand)
    for card in cards:
        left[left.index(card)] = None
    return [slot for slot, card in enumerate(left) if card is None]
