"""The verdict: a designer's questions, answered in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from cardgen.reports.simulate.contests import Contest, Question, contests_of
from cardgen.reports.simulate.formats import aim, with_interval
from cardgen.yamlfile.words import quoted
from engine.phrases import listed
from engine.simulate.estimates import Estimate
from engine.simulate.fairness import Figure
from engine.simulate.tally import Tally
from engine.simulate.targets import TARGETS, Targets, Topic, topics_of

_WIDEST_USEFUL_INTERVAL = 0.14


class Standing(StrEnum):
    GOOD = "good"
    UNCLEAR = "unclear"
    BAD = "bad"


@dataclass(frozen=True)
class _Wording:
    title: str
    cure: str = "`cardgen balance` searches for a deck that does better."


_WORDING = {
    Question.COLOURS: _Wording("Light against dark", "`cardgen check` lists the cards that lack a twin."),
    Question.LAYERS: _Wording("Pipes against floors"),
    Question.GOALS: _Wording("Goals, three or four players"),
    Question.TEAMS: _Wording("Goals in teams", "In teams, give each team one pipe goal and one floor goal."),
    Question.SEATS: _Wording("Seats", "To even out the seats, play a game for each player to start."),
    Question.TIES: _Wording("Ties"),
    Question.COLLECTED: _Wording("Cards collected"),
}
_LIVELINESS = {Question.TIES: {Topic.TIES}, Question.COLLECTED: {Topic.COLLECTED, Topic.LEAST_COLLECTED}}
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
    fault: str = ""  # in a few words, for the headline; none where the target is the deck's own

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


def verdict_of(tallies: Sequence[Tally], figures: Sequence[Figure], targets: Targets, *, whole: bool = True) -> Verdict:
    """A fault is named only where it misses a target and chance can't explain it, in so many figures.

    A deck is called fair only if the games are the `whole` of those that were planned.
    """
    contests = [contest for tally in tallies for contest in contests_of(tally, targets)]
    figures = [figure for figure in figures if figure.topic in targets]
    tests = len(contests) + len(figures)
    asked = {question: [contest for contest in contests if contest.question is question] for question in Question}
    answers = [_fairness(question, found, tests) for question, found in asked.items() if found]
    for question, topics in _LIVELINESS.items():
        if bearing := [figure for figure in figures if figure.topic in topics]:
            answers.append(_liveliness(question, bearing, targets, tests))
    if not any(tally.seat_scores.any() for tally in tallies):
        return Verdict(Standing.BAD, "The game doesn't work: no card was ever picked up.", tuple(answers))
    return Verdict(*_headline(answers, targets, whole), tuple(answers))


def own_topics(targets: Targets) -> list[Topic]:
    """Those whose target the deck has changed or turned off."""
    return [topic for topic in (*topics_of("greedy"), Topic.SEARCH_LAYERS) if targets.get(topic) != TARGETS[topic]]


def _fairness(question: Question, contests: Sequence[Contest], tests: int) -> Answer:
    if proved := [each for each in contests if each.is_off_target and each.share.differs_from(each.ideal, tests)]:
        worst = _widest(proved)
        if worst.is_own_aim:
            return Answer(question, Standing.BAD, f"Off target: {worst}.")
        return Answer(question, Standing.BAD, f"Unfair: {worst}.", worst.fault)
    if precise := [contest for contest in contests if _is_precise(contest.share)]:
        widest = _widest(precise)
        on_target = "On target" if widest.is_own_aim else "Even"
        opening = "No edge that luck can't explain, among so many figures" if widest.is_off_target else on_target
        return Answer(question, Standing.GOOD, f"{opening}. The widest gap: {widest}.")
    return Answer(question, Standing.UNCLEAR, f"Too few games to tell: {_widest(contests)}.")


def _widest(contests: Sequence[Contest]) -> Contest:
    """Of an edge and its mirror image, the winner's."""
    return max(contests, key=lambda contest: (round(abs(contest.edge), 9), contest.edge))


def _is_precise(share: Estimate) -> bool:
    return share.high - share.low <= _WIDEST_USEFUL_INTERVAL


def _liveliness(question: Question, figures: Sequence[Figure], targets: Targets, tests: int) -> Answer:
    def miss(figure: Figure) -> float:
        """How far it is on the wrong side of its aim. An end at 0 or 1 is no aim."""
        value, (least, most) = figure.estimate.value, targets[figure.topic]
        return max(least - value if least > 0 else -1, value - most if most < 1 else -1)

    def is_proved(figure: Figure) -> bool:
        (low, high), (least, most) = figure.estimate.interval(tests), targets[figure.topic]
        return high < least or low > most

    def against_aim(figure: Figure) -> str:
        card = f" ({quoted(figure.card.id)})" if figure.card else ""
        return f"{figure.label}{card}: {with_interval(figure.estimate)}, where the aim is {aim(targets[figure.topic])}."

    if proved := [figure for figure in figures if is_proved(figure)]:
        worst = max(proved, key=miss)
        is_own_aim = worst.topic in own_topics(targets)
        return Answer(question, Standing.BAD, against_aim(worst), "" if is_own_aim else _FAULTS[worst.topic])
    if precise := [figure for figure in figures if _is_precise(figure.estimate)]:
        worst = max(precise, key=miss)
        opening = "Within chance of the aim" if miss(worst) > 0 else "Fine"
        return Answer(question, Standing.GOOD, f"{opening}. {against_aim(worst)}")
    return Answer(question, Standing.UNCLEAR, f"Too few games to tell. {against_aim(max(figures, key=miss))}")


def _headline(answers: Sequence[Answer], targets: Targets, whole: bool) -> tuple[Standing, str]:
    faults = {answer.question: answer.fault for answer in answers if answer.fault}
    # An edge between two goals shows again at a larger table, which needs no saying.
    for questions in ((Question.COLOURS, Question.LAYERS), (Question.GOALS,)):
        if unfair := [faults[question] for question in questions if question in faults]:
            return Standing.BAD, f"This deck is unfair: {', and '.join(unfair)}."
    if own := [f"“{answer.title}”" for answer in answers if answer.standing is Standing.BAD and not answer.fault]:
        others = f" Also, {listed(faults.values())}." if faults else ""
        return Standing.BAD, f"This deck misses its own targets under {listed(own)}.{others}"
    good = {answer.question for answer in answers if answer.standing is Standing.GOOD}
    if faults:
        if good >= {Question.COLOURS, Question.LAYERS} and Topic.LAYERS not in own_topics(targets):
            return Standing.BAD, _despite_even_goals(faults)
        return Standing.BAD, f"{listed(faults.values()).capitalize()}."
    if whole and Question.COLOURS in good and len(good) == len(answers):
        praise = "meets its own targets" if own_topics(targets) else "is fair"
        return Standing.GOOD, f"This deck {praise}, as far as these games can show."
    return Standing.UNCLEAR, "These games show no fault, but they aren't enough to call the deck fair."


def _despite_even_goals(faults: dict[Question, str]) -> str:
    others = [fault for question, fault in faults.items() if question is not Question.TEAMS]
    exception = " except in teams" if Question.TEAMS in faults else ""
    return f"The goals are evenly matched{exception}" + (f", but {listed(others)}." if others else ".")
