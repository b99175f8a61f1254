"""Each share of the wins that a verdict looks at, and the range in which the deck's targets want it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from cardgen.reports.simulate.formats import aim, with_interval
from cardgen.reports.simulate.tables import rotates, seat_name, spoken
from engine import Variant
from engine.match import even_share
from engine.simulate.estimates import Estimate
from engine.simulate.fairness import pipes_against_floors
from engine.simulate.tally import Tally, bots_of
from engine.simulate.targets import TARGETS, Target, Targets, Topic

_COLOURS_TARGET = TARGETS[Topic.LAYERS]  # a deck can't set this one


class Question(StrEnum):
    COLOURS = "light_against_dark"
    LAYERS = "pipes_against_floors"
    GOALS = "goals"
    TEAMS = "goals_in_teams"
    SEATS = "seats"
    TIES = "ties"
    COLLECTED = "collected"


@dataclass(frozen=True)
class Contest:
    """A share of the wins that would be `even` in a fair game."""

    question: Question
    claim: str  # with a gap for the share
    fault: str
    share: Estimate
    even: float
    target: Target
    is_own_aim: bool  # the deck has set a target of its own

    @property
    def edge(self) -> float:
        return self.share.value - self.even

    @property
    def is_off_target(self) -> bool:
        return not self.target[0] <= self.share.value <= self.target[1]

    @property
    def ideal(self) -> float:
        """As even as the target allows."""
        return min(max(self.even, self.target[0]), self.target[1])

    def __str__(self) -> str:
        claim = self.claim.replace("{}", with_interval(self.share), 1)
        if self.is_own_aim:
            return f"{claim}, where the aim is {aim(self.target)}"
        return claim if self.even == 0.5 else f"{claim}, where {self.even:.0%} is even"


def contests_of(tally: Tally, targets: Targets) -> Iterator[Contest]:
    """Only equal bots say anything about the deck, and only rotated goals tell a goal's edge from a seat's."""
    if len(bots_of(tally.match)) > 1:
        return
    yield from _seats(tally, targets)
    if rotates(tally.match, "goals") and tally.match.players > 2:
        yield from _goals(tally, targets)
    elif rotates(tally.match, "goals"):
        yield from _layers(tally, targets)
        yield from _colours(tally)


def _seats(tally: Tally, targets: Targets) -> Iterator[Contest]:
    if not (first := targets.get(Topic.SEATS)):
        return
    match, own = tally.match, first != TARGETS[Topic.SEATS]
    teams, even = match.variant is Variant.TEAMS, even_share(match.variant, match.players)
    wanted = [first, _mirrored(first)] if even == 0.5 else [_as_wide(first, 0.5, even)] * match.players
    for seat, target in enumerate(wanted):
        who = f"the team of seat {seat}" if teams else seat_name(match, seat).lower()
        claim = f"{who} wins {{}} {_where(tally)}"
        yield Contest(Question.SEATS, claim, "the seat matters", tally.seat_share(seat), even, target, own)


def _goals(tally: Tally, targets: Targets) -> Iterator[Contest]:
    if not (with_four := targets.get(Topic.GOALS)):
        return
    even, own = even_share(tally.match.variant, tally.match.players), with_four != TARGETS[Topic.GOALS]
    target = with_four if even == 0.25 else _as_wide(with_four, 0.25, even)
    question, fault = Question.GOALS, "the goal matters with three or four players"
    if tally.match.variant is Variant.TEAMS:  # goals that are even alone may still help each other in a pair
        question, fault = Question.TEAMS, "the goals matter in teams"
    for goal in tally.match.variant.goals:
        if share := tally.goal_share([goal]):
            claim = f"{spoken(goal).lower()} win {{}} {_where(tally)}"
            yield Contest(question, claim, fault, share, even, target, own)


def _layers(tally: Tally, targets: Targets) -> Iterator[Contest]:
    topic = Topic.SEARCH_LAYERS if "search" in bots_of(tally.match) else Topic.LAYERS
    if not (target := targets.get(topic)):
        return
    for one, other, share, wanted in (
        ("pipes", "floors", pipes_against_floors(tally), target),
        ("floors", "pipes", tally.goal_share(Variant.FLOORS.goals, against=Variant.PIPES.goals), _mirrored(target)),
    ):
        if share:
            claim = f"{one} win {{}} against {other} {_where(tally)}"
            yield Contest(Question.LAYERS, claim, f"{one} beat {other}", share, 0.5, wanted, target != TARGETS[topic])


def _colours(tally: Tally) -> Iterator[Contest]:
    for goal in tally.match.variant.goals:
        one, other = spoken(goal).lower(), spoken(goal.swapped).lower()
        if share := tally.goal_share([goal], against=[goal.swapped]):
            claim = f"{one} win {{}} against {other} {_where(tally)}"
            yield Contest(Question.COLOURS, claim, f"{one} beat {other}", share, 0.5, _COLOURS_TARGET, False)


def _where(tally: Tally) -> str:
    match, (bot,) = tally.match, bots_of(tally.match)
    players = f" with {match.players} players" if len(match.variant.player_counts) > 1 else ""
    return f"in {match.variant}{players}" + ("" if bot == "greedy" else f", between {bot} bots")


def _mirrored(target: Target) -> Target:
    """What is left for the other side."""
    return 1 - target[1], 1 - target[0]


def _as_wide(target: Target, its_even: float, even: float) -> Target:
    """For a table that has no target of its own: as far from even, either way, as the target goes."""
    half_width = max(abs(end - its_even) for end in target)
    return max(round(even - half_width, 3), 0), min(round(even + half_width, 3), 1)
