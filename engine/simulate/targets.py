"""What a fair deck is measured by, and where each figure should lie."""

from collections.abc import Mapping
from enum import StrEnum


class Topic(StrEnum):
    LAYERS = "pipes_against_floors"
    GOALS = "goal_with_four"
    SEATS = "first_seat"
    TIES = "ties"
    COLLECTED = "collected"
    LEAST_COLLECTED = "least_collected"
    SEARCH_LAYERS = "search_pipes_against_floors"


Target = tuple[float, float]  # the least and the most
Targets = Mapping[Topic, Target]  # a topic that is absent is turned off

# What the standard deck is held to.
TARGETS: Targets = {
    Topic.LAYERS: (0.48, 0.52),
    Topic.GOALS: (0.23, 0.27),
    Topic.SEATS: (0.47, 0.53),
    Topic.TIES: (0.0, 0.08),
    Topic.COLLECTED: (0.5, 1.0),
    Topic.LEAST_COLLECTED: (0.5, 1.0),
    Topic.SEARCH_LAYERS: (0.45, 0.55),
}
