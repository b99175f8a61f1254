"""The plain sentences that open a report: is it fair, is it deep, and what to do next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardgen.reports.simulate.causes import Cause
from cardgen.reports.simulate.claims import Question, Standing
from cardgen.reports.simulate.formats import Unit, roughly, sentence
from cardgen.reports.simulate.head_starts import HeadStart, deck_line
from cardgen.reports.simulate.verdict import NOTHING_TAKEN, Answer, Verdict, listed_faults
from cardgen.yamlfile.words import quoted
from engine.phrases import counted, listed
from engine.simulate.estimates import Estimate
from engine.simulate.study import Scope, Study
from engine.simulate.targets import Target

_MOST_DISAGREEMENTS = 4
_VAGUE_WINS, _VAGUE_SHARE = 0.1, 0.3  # widths of an interval
_HEART_OF_DEPTH = (Question.TABLE_SIZE, Question.BIG_TAKES)
_BALANCE = "Run `cardgen balance --out better.yaml`, with `targets: {expert: on}` under `balance:` in the deck."


@dataclass(frozen=True)
class KeyRow:
    """One figure of the experts' games, with the same figure of the beginners' beside it."""

    key: str
    label: str
    unit: Unit
    target: Target | None
    expert: Estimate
    beginner: Estimate | None
    standing: Standing | None  # the experts', if it has a target
    is_of_fairness: bool


@dataclass(frozen=True)
class Point:
    """A question, its short answer, and a few sentences."""

    key: str
    question: str
    answer: str
    standing: Standing | None
    sentences: tuple[str, ...]

    @property
    def text(self) -> str:
        """The answer and the sentences."""
        return " ".join((self.answer, *self.sentences)).strip()


@dataclass(frozen=True)
class Step:
    """Something to do next."""

    key: str  # "twins", "balance", "head_start", "print" or "full" where cardgen can help, or else ""
    text: str
    how: str = ""  # with a terminal and a text editor


@dataclass(frozen=True)
class Summary:
    """All that most designers need to read."""

    standing: Standing
    headline: str
    points: tuple[Point, ...]  # "fair", "deep" and "next"
    notes: tuple[Point, ...]  # "disagreement" and "precision"
    steps: tuple[Step, ...]  # of "next"


def summary_of(
    study: Study,
    beginners: Verdict,
    experts: Verdict | None,
    rows: Sequence[KeyRow],
    causes: Sequence[Cause],
    starts: Sequence[HeadStart],
) -> Summary:
    """`experts` is None where the study was stopped before they played."""
    (fair, is_fair), (deep, is_deep) = _fair(study, beginners, experts), _deep(study, beginners, experts, rows)
    standing = max((fair.standing, deep.standing), key=[None, *Standing].index) or Standing.UNCLEAR
    headline = f"{is_fair} {is_deep}"
    if beginners.headline == NOTHING_TAKEN and (not experts or experts.headline == NOTHING_TAKEN):
        standing, headline = Standing.BAD, NOTHING_TAKEN
    steps = tuple(_steps(study, beginners, experts, causes, starts))
    points = (fair, deep, Point("next", "What next?", "", None, tuple(f"{s.text} {s.how}".strip() for s in steps)))
    return Summary(standing, headline, points, (*_disagreement(rows), *_precision(study, beginners, experts)), steps)


def _answers(verdict: Verdict | None, *, of_fairness: bool) -> list[Answer]:
    return [each for each in (verdict.answers if verdict else ()) if each.question.is_of_fairness == of_fairness]


def _fair(study: Study, beginners: Verdict, experts: Verdict | None) -> tuple[Point, str]:
    """The point, and its sentence of the headline."""
    answers = {"experts": _answers(experts, of_fairness=True), "beginners": _answers(beginners, of_fairness=True)}
    sentences = tuple(f"Between {who}, {_edges(found)}." for who, found in answers.items() if found)
    standings = {who: {answer.standing for answer in found} for who, found in answers.items()}
    if Standing.BAD in standings["experts" if experts else "beginners"]:
        words = "No.", Standing.BAD, "This deck is unfair."
    elif Standing.BAD in standings["beginners"]:
        rest = "but fair" if standings["experts"] == {Standing.GOOD} else "and not yet proved fair or unfair"
        words = (
            "Not between beginners.",
            Standing.BAD,
            f"This deck is unfair between beginners, {rest} between experts.",
        )
    elif standings["experts"] | standings["beginners"] == {Standing.GOOD} and not study.unplayed:
        words = "Yes.", Standing.GOOD, "This deck is fair."
    elif _are_too_few(study, [*answers["experts"], *answers["beginners"]]):
        words = "Not settled.", Standing.UNCLEAR, "These games are too few to tell whether this deck is fair."
    else:
        words = "No fault shows.", Standing.UNCLEAR, "This deck shows no unfairness so far."
    return Point("fair", "Is it fair?", words[0], words[1], sentences), words[2]


def _are_too_few(study: Study, answers: Sequence[Answer]) -> bool:
    """Whether even the basic game is vague, or a figure looks far off that is not yet proved to be."""
    basic = study.tables[0].tally.seat_share(0)
    doubts = (claim for answer in answers for claim in answer.doubts)
    far_off = any(each.estimate.high < each.target[0] or each.estimate.low > each.target[1] for each in doubts)
    return far_off or basic.high - basic.low > _VAGUE_WINS


def _edges(answers: Sequence[Answer]) -> str:
    """One figure for each question that has a fault: for the seats the basic game's, and for goals the widest."""
    edges = []
    for answer in (answer for answer in answers if answer.faults):
        if answer.question is Question.SEATS:
            _, *others = dict.fromkeys(claim.tally.match.variant for claim in answer.faults if claim.tally)
            edges.append(answer.faults[0].plain + f" (the seat also matters in {listed(others)})" * bool(others))
        elif answer.faults[0].rivals:
            edges += [claim.plain for claim in answer.faults]
        else:
            edges.append(max(answer.faults, key=lambda claim: abs(claim.edge)).plain)
    if edges:
        return "; ".join(edges)
    if all(answer.standing is Standing.GOOD for answer in answers):
        return "the seats and the goals are on target"
    doubts = [claim for answer in answers for claim in answer.doubts if claim.estimate.differs_from(claim.even or 0)]
    return "no seat or goal has a proven edge" + "".join(f". It may be luck that {each.plain}" for each in doubts[:1])


def _deep(study: Study, beginners: Verdict, experts: Verdict | None, rows: Sequence[KeyRow]) -> tuple[Point, str]:
    """Only the experts decide it, since beginners never build."""
    answers = _answers(experts, of_fairness=False)
    heart = {answer.standing for answer in answers if answer.question in _HEART_OF_DEPTH}
    faults, theirs = listed_faults(answers), listed_faults(_answers(beginners, of_fairness=False))
    sentences = [
        *_how_it_plays(rows),
        *[sentence(faults)] * bool(faults),
        *[f"Between beginners, {theirs}."] * bool(theirs),
    ]
    sizes = (claim for answer in answers if answer.question is Question.TABLE_SIZE for claim in answer.faults)
    if any(claim.estimate.value < claim.target[0] for claim in sizes):
        words = "No.", Standing.BAD, "Its play is shallow."
    elif faults:
        is_deep = heart == {Standing.GOOD}
        words = "Partly.", Standing.BAD, f"Its play is deep, but {faults}." if is_deep else sentence(faults)
    elif heart == {Standing.GOOD} and not study.unplayed:
        words = "Yes.", Standing.GOOD, "Its play is deep."
    else:
        words = "Not settled.", Standing.UNCLEAR, "These games don't settle whether it is deep."
    return Point("deep", "Is it deep?", words[0], words[1], tuple(sentences)), words[2]


def _how_it_plays(rows: Sequence[KeyRow]) -> Iterator[str]:
    """The figures of pipes and of floors, but none that is too vague to quote without its interval."""

    def both(*keys: str) -> list[str]:
        found = [row for row in rows if row.key.startswith(keys) and row.expert.deals > 1]
        found = [row for row in found if row.unit is Unit.COUNT or row.expert.high - row.expert.low < _VAGUE_SHARE]
        return [roughly(row.expert.value, row.unit, row.target) for row in found] if len(found) == 2 else []

    if size := both("table_size."):
        cards = f"{size[0]} {'card' if size[0] == '1' else 'cards'}"
        yield f"Between experts the table usually holds {cards} in pipes and {size[1]} in floors."
    if takes := both("big_takes_"):
        yield f"Pick-ups of four cards or more bring {takes[0]} of the points in pipes and {takes[1]} in floors."
    comebacks, skill = both("comebacks."), both("skill.")
    if comebacks and skill:
        yield (
            f"In pipes, whoever is behind at half time wins {comebacks[0]} of the games, and an expert beats a "
            f"beginner in {skill[0]}."
        )


def _steps(
    study: Study, beginners: Verdict, experts: Verdict | None, causes: Sequence[Cause], starts: Sequence[HeadStart]
) -> Iterator[Step]:
    answers = (*_answers(beginners, of_fairness=True), *(experts.answers if experts else ()))
    faults = {answer.question for answer in answers if answer.faults}
    for_the_balancer = faults - {Question.COLOURS, Question.SEATS, Question.COMEBACKS, Question.SKILL}
    if Question.COLOURS in faults:
        how = "`cardgen check` lists those that lack one."
        yield Step("twins", "Give each card a twin with the colours swapped.", how)
    if faults & set(_HEART_OF_DEPTH):
        yield Step("", "For larger sets, use fewer caps and broader patches of floor.")
    for cause in [cause for cause in causes if cause.culprits][:1]:
        names = listed(quoted(each.card.id) for each in cause.culprits)
        yield Step("", f"Look at {names}: no other card does more for {cause.winners} against {cause.losers}.")
    if for_the_balancer:
        yield Step("balance", "Let the balancer search for better cards.", _BALANCE)
    if Question.TEAMS in faults and Question.COLOURS not in faults:
        yield Step("", "In teams, give each team one pipe goal and one floor goal.")
    if starts:
        how = f"Put `{deck_line(starts, study.deck.rules)}` under `rules:` in the deck."
        yield Step("head_start", "Even the seats with a head start.", how)
    elif Question.SEATS in faults:
        yield Step("", "To even the seats, play a game for each player to start.")
    if not faults and not _are_too_few(study, answers):
        yield Step("print", "Print it, and play it with people.")
    if study.scope is Scope.QUICK and not for_the_balancer:
        yield Step("full", "A full report can see smaller edges.", "Run `cardgen build --report full`.")
    elif not faults and _are_too_few(study, answers):
        yield Step("", "Play more games.", "`cardgen simulate --report full` takes `--games`.")


def _disagreement(rows: Sequence[KeyRow]) -> Iterator[Point]:
    """Where chance can't explain the gap, and the two aren't on the same side of the aim."""

    def side(value: float, target: Target) -> int:
        return (value > target[1]) - (value < target[0])

    both = [(row, row.beginner, row.target) for row in rows if row.beginner and row.target]
    apart = []
    for row, beginner, target in sorted(both, key=lambda each: not each[0].is_of_fairness):
        is_real = (row.expert - beginner).differs_from(0, len(both))
        if is_real and side(row.expert.value, target) != side(beginner.value, target):
            figures = " against ".join(roughly(each.value, row.unit, target) for each in (row.expert, beginner))
            apart.append(f"{row.label[0].lower()}{row.label[1:]} ({figures})")
    more = [f"and {len(apart) - _MOST_DISAGREEMENTS} more"] * (len(apart) > _MOST_DISAGREEMENTS)
    text = f"They disagree on these, the experts' figure first: {'; '.join([*apart[:_MOST_DISAGREEMENTS], *more])}."
    if both:
        said = text if apart else "They don't clearly disagree on any key figure."
        yield Point("disagreement", "Experts and beginners", "", None, (said,))


def _precision(study: Study, beginners: Verdict, experts: Verdict | None) -> Iterator[Point]:
    def points(share: Estimate) -> str:
        return f"{(share.high - share.low) * 50:.2g}"

    sentences = []
    for who, verdict, runs in (("experts", experts, study.experts), ("beginners", beginners, study.tables)):
        if verdict and (shares := [claim.estimate for claim in verdict.claims if claim.even]):
            basic, vaguest = runs[0].tally, max(shares, key=lambda share: share.high - share.low)
            sentences.append(
                f"The {who} played {counted(basic.games, 'game')} of pipes, enough to know a seat's wins to within "
                f"{points(basic.seat_share(0))} percentage points (and other shares to {points(vaguest)} at worst)."
            )
    if sentences:
        yield Point("precision", "How fine this report can see", "", None, (*sentences, "Smaller edges can hide."))
