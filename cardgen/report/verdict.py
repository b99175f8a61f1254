"""The verdict: a designer's questions, answered in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from cardgen.deckfile.words import quoted
from cardgen.report.formats import with_interval
from cardgen.report.tables import rotates, seat_name, spoken
from engine import Variant
from engine.phrases import listed
from engine.simulation.estimates import Estimate
from engine.simulation.fairness import Figure, pipes_against_floors
from engine.simulation.lineups import even_share
from engine.simulation.tally import Tally, bots_of
from engine.simulation.targets import TARGETS, Topic

_WIDEST_USEFUL_INTERVAL = 0.14


class Standing(StrEnum):
    GOOD = "good"
    UNCLEAR = "unclear"
    BAD = "bad"


class Question(StrEnum):
    COLOURS = "light_against_dark"
    LAYERS = "pipes_against_floors"
    GOALS = "goals"
    SEATS = "seats"
    TIES = "ties"
    COLLECTED = "collected"


@dataclass(frozen=True)
class _Wording:
    title: str
    topic: Topic  # whose target says how large an edge matters
    cure: str = "`cardgen balance` searches for a deck that does better."


_WORDING = {
    Question.COLOURS: _Wording("Light against dark", Topic.LAYERS, "`cardgen check` lists the cards that lack a twin."),
    Question.LAYERS: _Wording("Pipes against floors", Topic.LAYERS),
    Question.GOALS: _Wording("Goals, three or four players", Topic.GOALS),
    Question.SEATS: _Wording("Seats", Topic.SEATS, "To even out the seats, play a game for each player to start."),
    Question.TIES: _Wording("Ties", Topic.TIES),
    Question.COLLECTED: _Wording("Cards collected", Topic.COLLECTED),
}
_FAULTS = {
    Topic.TIES: "too many games are tied",
    Topic.COLLECTED: "too many cards stay on the table",
    Topic.LEAST_COLLECTED: "some cards are rarely collected",
}


@dataclass(frozen=True)
class Answer:
    question: Question
    standing: Standing
    text: str
    fault: str = ""  # in a few words, for the headline

    @property
    def title(self) -> str:
        return _WORDING[self.question].title


@dataclass(frozen=True)
class Verdict:
    standing: Standing
    headline: str
    answers: tuple[Answer, ...]

    @property
    def advice(self) -> str:
        cures = (_WORDING[answer.question].cure for answer in self.answers if answer.standing is Standing.BAD)
        return " ".join(dict.fromkeys(cures))


@dataclass(frozen=True)
class _Contest:
    """A share of the wins that would be `even` in a fair game."""

    question: Question
    claim: str  # with a gap for the share
    fault: str
    share: Estimate
    even: float

    @property
    def edge(self) -> float:
        return self.share.value - self.even

    def __str__(self) -> str:
        even = "" if self.even == 0.5 else f", where {self.even:.0%} is even"
        return self.claim.replace("{}", with_interval(self.share), 1) + even


def verdict_of(tallies: Sequence[Tally], figures: Sequence[Figure]) -> Verdict:
    """A fault is named only where it is large enough to matter and chance can't explain it, in so many figures."""
    contests = [contest for tally in tallies for contest in _contests(tally)]
    tests = len(contests) + len(figures)
    asked = {question: [contest for contest in contests if contest.question is question] for question in Question}
    answers = [_fairness(question, found, tests) for question, found in asked.items() if found]
    for question, topics in (
        (Question.TIES, [Topic.TIES]),
        (Question.COLLECTED, [Topic.COLLECTED, Topic.LEAST_COLLECTED]),
    ):
        if bearing := [figure for figure in figures if figure.topic in topics]:
            answers.append(_liveliness(question, bearing, tests))
    if not any(tally.seat_scores.any() for tally in tallies):
        return Verdict(Standing.BAD, "The game doesn't work: no card was ever picked up.", tuple(answers))
    return Verdict(*_headline(answers), tuple(answers))


def _contests(tally: Tally) -> Iterator[_Contest]:
    """Only equal bots say anything about the deck, and only rotated goals tell a goal's edge from a seat's."""
    match, (bot, *other_bots) = tally.match, bots_of(tally.match)
    if other_bots:
        return
    even = even_share(match.variant, match.players)
    players = f" with {match.players} players" if len(match.variant.player_counts) > 1 else ""
    where = f"in {match.variant}{players}" + ("" if bot == "greedy" else f", between {bot} bots")
    for seat in range(2 if match.variant is Variant.TEAMS else match.players):
        who = f"the team of seat {seat}" if match.variant is Variant.TEAMS else seat_name(match, seat).lower()
        yield _Contest(Question.SEATS, f"{who} wins {{}} {where}", "the seat matters", tally.seat_share(seat), even)
    if rotates(match, "goals"):
        for question, claim, fault, share in _goal_shares(tally):
            if share:
                yield _Contest(question, f"{claim} {where}", fault, share, even)


def _goal_shares(tally: Tally) -> Iterator[tuple[Question, str, str, Estimate | None]]:
    pipes, floors = Variant.PIPES.goals, Variant.FLOORS.goals
    if tally.match.players > 2:
        for goal in (*pipes, *floors):
            fault = "the goal matters with three or four players"
            yield Question.GOALS, f"{spoken(goal).lower()} win {{}}", fault, tally.goal_share([goal])
        return
    yield Question.LAYERS, "pipes win {} against floors", "pipes beat floors", pipes_against_floors(tally)
    yield Question.LAYERS, "floors win {} against pipes", "floors beat pipes", tally.goal_share(floors, against=pipes)
    for goal in (*pipes, *floors):
        one, other = spoken(goal).lower(), spoken(goal.swapped).lower()
        share = tally.goal_share([goal], against=[goal.swapped])
        yield Question.COLOURS, f"{one} win {{}} against {other}", f"{one} beat {other}", share


def _fairness(question: Question, contests: Sequence[_Contest], tests: int) -> Answer:
    least, most = TARGETS[_WORDING[question].topic]
    large = [contest for contest in contests if abs(contest.edge) > (most - least) / 2]
    if proved := [contest for contest in large if contest.share.differs_from(contest.even, tests)]:
        worst = _widest(proved)
        return Answer(question, Standing.BAD, f"Unfair: {worst}.", worst.fault)
    if precise := [contest for contest in contests if _is_precise(contest.share)]:
        opening = "No edge that chance can't explain" if _widest(precise) in large else "Even"
        return Answer(question, Standing.GOOD, f"{opening}. The widest gap: {_widest(precise)}.")
    return Answer(question, Standing.UNCLEAR, f"Too few games to tell: {_widest(contests)}.")


def _widest(contests: Sequence[_Contest]) -> _Contest:
    """Of an edge and its mirror image, the winner's."""
    return max(contests, key=lambda contest: (round(abs(contest.edge), 9), contest.edge))


def _is_precise(share: Estimate) -> bool:
    return share.high - share.low <= _WIDEST_USEFUL_INTERVAL


def _liveliness(question: Question, figures: Sequence[Figure], tests: int) -> Answer:
    def worst(figures: Sequence[Figure]) -> Figure:
        return max(figures, key=lambda figure: _miss(figure, figure.estimate.value))

    if proved := [each for each in figures if min(_miss(each, end) for end in each.estimate.interval(tests)) > 0]:
        return Answer(question, Standing.BAD, _against_aim(worst(proved)), _FAULTS[worst(proved).topic])
    if precise := [figure for figure in figures if _is_precise(figure.estimate)]:
        figure = worst(precise)
        opening = "Within chance of the aim" if _miss(figure, figure.estimate.value) > 0 else "Fine"
        return Answer(question, Standing.GOOD, f"{opening}. {_against_aim(figure)}")
    return Answer(question, Standing.UNCLEAR, f"Too few games to tell. {_against_aim(worst(figures))}")


def _miss(figure: Figure, value: float) -> float:
    """How far a value is on the wrong side of the aim."""
    least, most = figure.target
    return value - most if figure.topic is Topic.TIES else least - value


def _against_aim(figure: Figure) -> str:
    card = f" ({quoted(figure.card.id)})" if figure.card else ""
    return f"{figure.label}{card}: {with_interval(figure.estimate)}, where the aim is {aim_of(figure)}."


def aim_of(figure: Figure) -> str:
    least, most = figure.target
    if least == 0 or most == 1:
        return f"at least {least:.0%}" if least else f"at most {most:.0%}"
    return f"{least:.0%} to {most:.0%}"


def _headline(answers: Sequence[Answer]) -> tuple[Standing, str]:
    faults = {answer.question: answer.fault for answer in answers if answer.standing is Standing.BAD}
    # An edge between two goals shows again at a larger table, which needs no saying.
    for questions in ((Question.COLOURS, Question.LAYERS), (Question.GOALS,)):
        if unfair := [faults[question] for question in questions if question in faults]:
            return Standing.BAD, f"This deck is unfair: {', and '.join(unfair)}."
    good = {answer.question for answer in answers if answer.standing is Standing.GOOD}
    even_goals = good >= {Question.COLOURS, Question.LAYERS}
    if faults:
        found = listed(faults.values())
        return Standing.BAD, f"The goals are evenly matched, but {found}." if even_goals else f"{found.capitalize()}."
    if even_goals and len(good) == len(answers):
        return Standing.GOOD, "This deck is fair, as far as these games can show."
    return Standing.UNCLEAR, "These games show no fault, but they aren't enough to call the deck fair."
