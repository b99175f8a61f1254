"""The answer to "is it fair?": which edges the games prove, how large they are, and for whom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardgen.reports.simulate.claims import Claim, Question, Standing, is_slight
from cardgen.reports.simulate.formats import roughly
from cardgen.reports.simulate.verdict import Answer
from engine import Variant
from engine.check.colours import lacking_twins
from engine.phrases import counted, listed
from engine.simulate.fairness import goals_name, setting_name
from engine.simulate.tally import SPLITS, Tally

_VAGUE = 0.1  # the width of an interval
_MODEST = 0.1  # an edge of one game in ten


@dataclass(frozen=True)
class Edge:
    """A proven fault of fairness, as a designer would put it."""

    question: Question
    players: int
    words: str
    size: float  # how far from even

    @property
    def is_clear(self) -> bool:
        """Whether people would notice it."""
        return not is_slight(self.size)


@dataclass(frozen=True)
class FairnessAnswers:
    """One kind of bot's answers to the questions of fairness."""

    who: str  # "experts" or "beginners"
    answers: Sequence[Answer]
    by_usual_aims: Sequence[Answer] = ()  # to the questions for which the deck has changed the aim, or dropped it

    @property
    def edges(self) -> list[Edge]:
        """The basic game's first."""
        return [edge for answer in self.answers for edge in _edges(answer)]

    @property
    def allowed(self) -> list[Edge]:
        """The edges that would be faults but for the deck's own aims."""
        named = {Question.COLOURS, *(edge.question for edge in self.edges)}
        return [edge for answer in self.by_usual_aims if answer.question not in named for edge in _edges(answer)]

    @property
    def is_proved(self) -> bool:
        """Whether the games show that every figure is on target."""
        standings = {answer.question: answer.standing for answer in self.answers}
        return Question.SEATS in standings and {*standings.values()} == {Standing.GOOD}

    @property
    def doubts(self) -> list[Claim]:
        """The figures that miss their aim, but perhaps by luck."""
        return [claim for answer in self.answers for claim in answer.doubts]

    @property
    def suspects(self) -> list[Claim]:
        """Those of the doubts that would count as uneven if they were the only figure."""
        return [claim for claim in self.doubts if claim.estimate.differs_from(claim.even or 0)]

    @property
    def sentence(self) -> str:
        """Every fault, and the chief edges that the deck allows, or that there are none."""
        chief = _chief(every := self.allowed)
        faults, allowed = ("; ".join(edge.words for edge in edges) for edges in (self.edges, chief))
        rest = len(every) - len(chief)
        more = f", and {counted(rest, 'lesser edge')}" * bool(rest)
        if faults:
            return f"Between {self.who}, {faults}." + f" The deck's own aims allow that {allowed}{more}." * bool(chief)
        if allowed:
            return f"Between {self.who}, {allowed}. The deck's own aims allow this{more}."
        if self.is_proved:
            return f"Between {self.who}, the seats and the goals are on target."
        luck = "".join(f" It may be luck that {claim.plain}." for claim in self.suspects[:1])
        return f"Between {self.who}, no seat or goal has a proven edge.{luck}"


def _chief(edges: Sequence[Edge]) -> list[Edge]:
    """The first, the largest, and any that is large."""
    least = min(_MODEST, max((edge.size for edge in edges), default=0))
    return [edge for edge in edges if edge is edges[0] or edge.size >= least]


def are_too_few(basic: Tally, doubts: Sequence[Claim]) -> bool:
    """Whether even the basic game is vague, or a figure looks far off that is not yet proved to be."""
    first = basic.seat_share(0)
    far_off = any(each.estimate.high < each.target[0] or each.estimate.low > each.target[1] for each in doubts)
    return far_off or first.high - first.low > _VAGUE


def judge_fairness(
    experts: FairnessAnswers, beginners: FairnessAnswers, basic: Tally, *, whole: bool
) -> tuple[str, Standing, str]:
    """The short answer, its standing, and a sentence for the headline. Games for two count most, and experts most."""
    edges = [*experts.edges, *beginners.edges]
    clear, of_experts = [edge for edge in edges if edge.is_clear], [edge for edge in experts.edges if edge.is_clear]
    doubts = [*experts.doubts, *beginners.doubts]
    if any(edge.players == 2 for edge in (of_experts if experts.answers else clear)):
        return "No.", Standing.BAD, "This deck is unfair."
    if any(edge.players == 2 for edge in clear):
        if of_experts:
            return "No.", Standing.BAD, "This deck is unfair between beginners, and between three or four experts."
        rest = "but fair" if experts.is_proved else "and not yet proved fair or unfair"
        rest = "and slightly so" if experts.edges else rest
        return "Not between beginners.", Standing.BAD, f"This deck is unfair between beginners, {rest} between experts."
    if clear:
        what = dict.fromkeys("seat" if edge.question is Question.SEATS else "goal" for edge in of_experts or clear)
        matters = f"the {' and the '.join(what)} {'matter' if len(what) > 1 else 'matters'}"
        how = "looks nearly fair" if any(edge.players == 2 for edge in edges) else "shows no unfairness"
        two = f"With two players this deck {how}"
        if any(edge.players == 2 and edge.is_clear for edge in (*experts.allowed, *beginners.allowed)):
            two = "With two players this deck keeps near its own aims"
        if are_too_few(basic, [claim for claim in doubts if claim.is_of_two]):
            two = "These games don't settle whether this deck is fair for two"
        more = "three or four" if of_experts else "three or four beginners"
        return f"Not for {more}.", Standing.BAD, f"{two}, but with {more} {matters}."
    if (experts.allowed or beginners.allowed) and not are_too_few(basic, doubts):
        return f"{'Nearly within' if edges else 'Within'} its own aims.", Standing.UNCLEAR, _allowed(experts, beginners)
    if experts.is_proved == bool(experts.answers) and beginners.is_proved and whole:
        return "Yes.", Standing.GOOD, "This deck is fair."
    if are_too_few(basic, doubts):
        return "Not settled.", Standing.UNCLEAR, "These games are too few to tell whether this deck is fair."
    if edges:
        return "Nearly.", Standing.UNCLEAR, "This deck looks nearly fair."
    return "No fault shows.", Standing.UNCLEAR, "This deck shows no unfairness so far."


def _allowed(experts: FairnessAnswers, beginners: FairnessAnswers) -> str:
    """The headline says how much unfairness there is, whatever the deck allows."""
    theirs, others = ([*each.edges, *each.allowed] for each in (experts, beginners))
    large = {edge.players for edge in (*theirs, *others) if edge.size > _MODEST}
    if 2 in large:
        return "This deck is unfair, but its own aims allow that."
    if large:
        return "This deck shows at most a little unfairness for two players, and more for three or four."
    if theirs or experts.suspects or not experts.answers:
        return "This deck shows only a little unfairness."
    return "This deck shows a little unfairness between beginners, and none so far between experts."


def _edges(answer: Answer) -> Iterator[Edge]:
    faults = answer.faults
    if not faults:
        return
    if answer.question is Question.SEATS:
        yield from _seat_edges(faults)
    elif faults[0].rivals:
        yield from map(_edge, faults)
    else:
        yield _goal_edge(max(faults, key=lambda claim: abs(claim.edge)))


def _edge(claim: Claim, more: str = "") -> Edge:
    assert claim.tally, "a share of the wins has its games"
    return Edge(claim.question, claim.tally.match.players, claim.plain + more, abs(claim.edge))


def _seat_edges(faults: Sequence[Claim]) -> Iterator[Edge]:
    """The first, and the widest for two players and for more if those are clear. Other variants are only named."""
    named = [faults[0]]
    for of_two in (True, False):
        clear = [claim for claim in faults if claim.is_of_two == of_two and not is_slight(claim.edge)]
        if clear and faults[0] not in clear:
            named.append(max(clear, key=lambda claim: claim.edge))
    variants = [[claim.tally.match.variant for claim in each if claim.tally] for each in (faults, named)]
    others = dict.fromkeys(variant for variant in variants[0] if variant not in variants[1])
    yield _edge(named[0], f" (the seat also matters in {listed(others)})" * bool(others))
    yield from map(_edge, named[1:])


def _goal_edge(claim: Claim) -> Edge:
    """In teams it is a pair of goals that wins. And where the colours are alike, naming one would mislead."""
    tally = claim.tally
    assert tally, "a share of the wins has its games"
    if claim.question is Question.TEAMS:
        pairs = [(share.value, pair) for pair in SPLITS if (share := tally.pair_share(pair))]
        value, pair = max(pairs, key=lambda each: each[0])
        goals = f"both {pair[0].layer[:-1]} goals" if pair[0].layer is pair[1].layer else goals_name(pair)
        if value - 0.5 > abs(claim.edge):
            return Edge(claim.question, 4, f"a team with {goals} wins {roughly(value)}", value - 0.5)
    elif not (claim.is_own_aim or lacking_twins(tally.match.deck)):
        pipes, floors = (tally.goal_share(variant.goals) for variant in (Variant.PIPES, Variant.FLOORS))
        if pipes and floors:
            words = f"each pipe goal wins {roughly(pipes.value)} and each floor goal {roughly(floors.value)}"
            size = max(abs(share.value - (claim.even or 0)) for share in (pipes, floors))
            return Edge(claim.question, tally.match.players, f"{words} in {setting_name(tally.match)}", size)
    return _edge(claim)
