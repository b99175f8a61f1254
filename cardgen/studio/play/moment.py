"""One moment of a game as anyone at the table sees it. A game in progress and a record are both shown from these."""

from dataclasses import dataclass

from cardgen.studio.cards import goal_in_words
from engine import Acted, ChooseGoal, Discard, Game, Keep, Phase, Play, Reshuffled, Turn, View
from engine.phrases import counted
from engine.rules.actions import Event
from engine.rules.case import Case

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
