"""The moments of a recorded game, as far as the referee accepts it."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardgen.studio.play.scene import Moment, case_of, closes_a_set
from engine import Acted, Play, Record, RecordError
from engine.rules.case import Case

_JUDGED_AHEAD = 200  # steps: all of an ordinary game at once, and a huge one only as far as it is looked at


@dataclass(frozen=True)
class Step:
    moment: Moment
    case: Case | None  # the last play


class Replay:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.fault: str | None = None
        self._steps: list[Step] = []
        self._coming = self._walk()
        self.last_step = len(record.events) + sum(map(closes_a_set, record.events))

    def step(self, number: int) -> Step | None:
        """That step, or the last before a fault. None if the cards can't even be dealt."""
        try:
            while len(self._steps) <= number + _JUDGED_AHEAD and (step := next(self._coming, None)):
                self._steps.append(step)
        except RecordError as error:
            self.fault = fault_in_words(error)
            self.last_step = max(len(self._steps) - 1, 0)
        return self._steps[min(number, self.last_step)] if self._steps else None

    def _walk(self) -> Iterator[Step]:
        case, before = None, None
        for event, game in zip([None, *self.record.events], self.record.steps(), strict=False):
            if before and isinstance(event, Acted) and isinstance(event.action, Play):
                case = case_of(before, event.action)
            if event and closes_a_set(event):
                yield Step(Moment.of(game, closing=True), case)
            yield Step(Moment.of(game), case)
            before = game.view()
        if self.record.winners or game.over:  # else it was saved in mid-game, and claims no result
            self.record.replay()  # for what only the whole game shows: that it ends, and with the recorded scores


def fault_in_words(error: RecordError) -> str:
    return f"This record is wrong: {error}" if error.event is None else f"Event {error.event + 1} is wrong: {error}"
