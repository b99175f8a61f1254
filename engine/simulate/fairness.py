"""The few figures by which a deck is called fair. The report, `compare`, the studio and the balancer all use them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.match import DEFAULT_EFFORT, Match, goals_rotated
from engine.rules.cards import Card, Goal
from engine.rules.deck import Deck
from engine.rules.house_rules import Variant
from engine.simulate.card_tally import CardTally
from engine.simulate.estimates import Estimate
from engine.simulate.pool import Pool
from engine.simulate.runs import MatchResult, run_match
from engine.simulate.tally import Tally
from engine.simulate.targets import Topic

Setting = tuple[Variant, int]  # a variant and a number of players

PIPES, FLOORS, OPEN_TWO, OPEN_FOUR = (Variant.PIPES, 2), (Variant.FLOORS, 2), (Variant.OPEN, 2), (Variant.OPEN, 4)
FAIRNESS_SETTINGS = (PIPES, FLOORS, OPEN_TWO, OPEN_FOUR)


@dataclass(frozen=True)
class Figure:
    topic: Topic
    of: str  # a variant or a goal
    label: str
    estimate: Estimate
    card: Card | None = None  # the least collected

    @property
    def key(self) -> str:
        return f"{self.topic}.{self.of}"


def fairness(
    deck: Deck,
    bot: str,
    games: int,
    seed: int,
    pool: Pool,
    *,
    settings: tuple[Setting, ...] = FAIRNESS_SETTINGS,
    effort: int = DEFAULT_EFFORT,
) -> tuple[Figure, ...]:
    """Play `games` games in each of the `settings` that the deck can deal, rounded up to whole deals."""
    runs = {}
    for setting in settings:
        if deck.can_deal(setting[1]):
            match = fairness_match(deck, setting, bot, seed, effort)
            extras = [CardTally.of] if setting in (PIPES, FLOORS) else []
            runs[setting] = run_match(match, whole_deals(match, games), pool, extras=extras)
    return figures_of(runs)


def fairness_match(deck: Deck, setting: Setting, bot: str, seed: int, effort: int = DEFAULT_EFFORT) -> Match:
    match = Match(deck, setting[0], goals_rotated(bot, *setting), seed, effort)
    if setting != OPEN_TWO:
        return match
    across = (lineup for lineup in match.lineups if len({goal.layer for goal in lineup.goals or ()}) == 2)
    return replace(match, lineups=tuple(across))


def whole_deals(match: Match, games: int) -> int:
    return games + -games % len(match.lineups)


def figures_of(runs: Mapping[Setting, MatchResult]) -> tuple[Figure, ...]:
    """The figures that these runs bear on. The least collected card needs a `CardTally`."""
    figures = []
    if OPEN_TWO in runs and (share := pipes_against_floors(runs[OPEN_TWO].tally)):
        figures.append(Figure(Topic.LAYERS, Variant.OPEN, "Pipes against floors, two players", share))
    for goal in Goal:
        if OPEN_FOUR in runs and (share := runs[OPEN_FOUR].tally.goal_share([goal])):
            figures.append(Figure(Topic.GOALS, goal, f"{goal.replace('-', ' ').capitalize()}, four players", share))
    for (variant, players), run in runs.items():
        if players == 2 and (ties := run.tally.statistic("ties")):
            figures.append(Figure(Topic.TIES, variant, f"Ties in {variant}, two players", ties))
        if not variant.chooses_goals and (collected := run.tally.statistic("collected")):
            figures.append(Figure(Topic.SEATS, variant, f"First seat in {variant}", run.tally.seat_share(0)))
            figures.append(Figure(Topic.COLLECTED, variant, f"Cards collected in {variant}", collected))
        if not variant.chooses_goals and run.kept(CardTally):
            figures += _least_collected(run.extra(CardTally))
    return tuple(sorted(figures, key=lambda figure: list(Topic).index(figure.topic)))


def pipes_against_floors(tally: Tally) -> Estimate | None:
    """By opening goal, in two-player games with one of each, both seat orders pooled."""
    return tally.goal_share(Variant.PIPES.goals, against=Variant.FLOORS.goals)


def _least_collected(cards: CardTally) -> list[Figure]:
    variant, overall = cards.match.variant, cards.collected()
    if not overall.value:
        return []
    shares = zip(cards.collected_shares(), cards.match.deck.designs, strict=True)
    measured = [(share, card) for share, card in shares if share]
    share, card = min(measured, key=lambda pair: pair[0].value)
    least = replace(share / overall, picked_from=len(measured))
    return [Figure(Topic.LEAST_COLLECTED, variant, f"Least collected card in {variant}, against the mean", least, card)]
