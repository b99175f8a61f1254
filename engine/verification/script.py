"""A scripted game: a record written from the rules, with actions along the way that must be refused."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.rules.actions import Acted
from engine.rules.errors import IllegalAction
from engine.rules.game import Game
from engine.rules.record import Record, RecordError


@dataclass(frozen=True)
class Refusal:
    before: int  # the index of the record's event that follows it
    attempt: Acted
    reason: str  # that of the `IllegalAction`, or "out-of-turn"


OUT_OF_TURN = "out-of-turn"
REASONS = (
    "overlap",
    "mismatch",
    "not-in-hand",
    "wrong-discard",
    "goal-unavailable",
    "wrong-phase",
    "game-over",
    OUT_OF_TURN,
)


@dataclass(frozen=True, kw_only=True)
class Script:
    name: str
    record: Record
    refusals: tuple[Refusal, ...] = ()
    rule_ids: tuple[str, ...] = ()

    def steps(self) -> Iterator[Game]:
        """The game after the deal and after each event. Raises `RecordError` where the engine rules otherwise."""
        for index, game in enumerate(self.record.steps()):
            yield game
            for refusal in self.refusals:
                if refusal.before == index and (answer := _answer(game, refusal.attempt)) != refusal.reason:
                    ruled = f"is refused as {answer}" if answer else "is allowed"
                    kind = type(refusal.attempt.action).__name__
                    message = f"seat {refusal.attempt.seat}'s {kind} {ruled}, but must be refused as {refusal.reason}."
                    raise RecordError(message, index)
        self.record.replay()


def _answer(game: Game, attempt: Acted) -> str | None:
    """Why the attempt is refused, if it is."""
    if attempt.seat != game.to_move and not game.over:
        return OUT_OF_TURN
    try:
        game.apply(attempt.action)
    except IllegalAction as error:
        return error.reason
    return None
