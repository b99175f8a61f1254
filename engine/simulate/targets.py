"""What a good deck is measured by, and where each figure should lie, for the report, the balancer and the studio."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from engine.rules.house_rules import Variant

Setting = tuple[Variant, int]  # a variant and a number of players

PIPES, FLOORS, TEAMS = (Variant.PIPES, 2), (Variant.FLOORS, 2), (Variant.TEAMS, 4)
OPEN_TWO, OPEN_FOUR = (Variant.OPEN, 2), (Variant.OPEN, 4)


class Topic(StrEnum):
    """A target's name, as a deck writes it under `balance:`."""

    LAYERS = "pipes_against_floors"
    GOALS = "goal_with_four"
    SEATS = "first_seat"
    TIES = "ties"
    COLLECTED = "collected"
    LEAST_COLLECTED = "least_collected"
    SEARCH_LAYERS = "search_pipes_against_floors"
    TABLE_SIZE = "table_size"
    BIG_TAKES_PIPES = "big_takes_pipes"
    BIG_TAKES_FLOORS = "big_takes_floors"
    EXPERT_LAYERS = "expert_pipes_against_floors"
    EXPERT_COLLECTED = "expert_collected"
    EXPERT_SEATS = "expert_first_seat"
    EXPERT_TEAMS = "expert_teams"
    EXPERT_GOALS = "expert_goal_with_four"
    SWEEPS = "sweeps"
    EXPERT_LEAST_COLLECTED = "expert_least_collected"


Target = tuple[float, float]  # the least and the most
Targets = Mapping[Topic, Target]  # a topic that is absent is turned off


@dataclass(frozen=True)
class Criterion:
    """A row of `CRITERIA`."""

    bot: str  # whose games judge it
    measure: str  # one of `STATISTICS`, or of the shares in `fairness`
    settings: tuple[Setting, ...]  # each gives its own figures
    target: Target  # the usual one
    is_share: bool = True  # or else a plain number


# Those of `expert` are in order of priority.
CRITERIA = {
    Topic.LAYERS: Criterion("greedy", "layers", (OPEN_TWO,), (0.48, 0.52)),
    Topic.GOALS: Criterion("greedy", "goals", (OPEN_FOUR,), (0.23, 0.27)),
    Topic.SEATS: Criterion("greedy", "first_seat", (PIPES, FLOORS), (0.47, 0.53)),
    Topic.TIES: Criterion("greedy", "ties", (PIPES, FLOORS, OPEN_TWO), (0.0, 0.08)),
    Topic.COLLECTED: Criterion("greedy", "collected", (PIPES, FLOORS), (0.5, 1.0)),
    Topic.LEAST_COLLECTED: Criterion("greedy", "least_collected", (PIPES, FLOORS), (0.5, 1.0)),
    Topic.SEARCH_LAYERS: Criterion("search", "layers", (OPEN_TWO,), (0.45, 0.55)),
    Topic.TABLE_SIZE: Criterion("expert", "table_size", (PIPES, FLOORS), (7, math.inf), is_share=False),
    Topic.BIG_TAKES_PIPES: Criterion("expert", "big_takes", (PIPES,), (0.25, 1.0)),
    Topic.BIG_TAKES_FLOORS: Criterion("expert", "big_takes", (FLOORS,), (0.1, 1.0)),
    Topic.EXPERT_LAYERS: Criterion("expert", "layers", (OPEN_TWO,), (0.47, 0.53)),
    Topic.EXPERT_COLLECTED: Criterion("expert", "collected", (PIPES, FLOORS), (0.5, 1.0)),
    Topic.EXPERT_SEATS: Criterion("expert", "first_seat", (PIPES, FLOORS), (0.45, 0.55)),
    Topic.EXPERT_TEAMS: Criterion("expert", "splits", (TEAMS,), (0.4, 0.6)),
    Topic.EXPERT_GOALS: Criterion("expert", "goals", (OPEN_FOUR,), (0.2, 0.3)),
    Topic.SWEEPS: Criterion("expert", "sweeps", (OPEN_TWO, OPEN_FOUR, TEAMS), (0.1, 2), is_share=False),
    Topic.EXPERT_LEAST_COLLECTED: Criterion("expert", "least_collected", (OPEN_TWO,), (0.4, 1.0)),
}
TARGETS: Targets = {topic: criterion.target for topic, criterion in CRITERIA.items()}

# The report judges these too. A deck can't set them.
COMEBACKS_TARGET = (0.15, 1.0)
SKILL_TARGET = (0.65, 1.0)  # expert against greedy


def topics_of(bot: str) -> tuple[Topic, ...]:
    """The topics that this bot's games judge: "greedy", "search" or "expert"."""
    return tuple(topic for topic, criterion in CRITERIA.items() if criterion.bot == bot)
