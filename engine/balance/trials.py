"""Play many decks side by side, and read their figures."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.match import Match
from engine.rules.cards import Card
from engine.rules.deck import Deck
from engine.simulate.card_tally import CardTally
from engine.simulate.fairness import Figure, fairness_match, figures_of, whole_deals
from engine.simulate.pool import Pool
from engine.simulate.runs import MatchResult, play_games, warm_up
from engine.simulate.tally import Tally
from engine.simulate.targets import FLOORS, OPEN_FOUR, OPEN_TWO, PIPES, Setting, Topic

Seating = tuple[str, Setting]  # a bot, and what it plays

SEARCH_COST = 300  # greedy games that take as long as one between search bots
_CARDS_IN_A_BATCH = 50_000
_GREEDY_SETTINGS = {
    Topic.LAYERS: (OPEN_TWO,),
    Topic.GOALS: (OPEN_FOUR,),
    Topic.SEATS: (PIPES, FLOORS),
    Topic.TIES: (PIPES, FLOORS, OPEN_TWO),
    Topic.COLLECTED: (PIPES, FLOORS),
    Topic.LEAST_COLLECTED: (PIPES, FLOORS),
}


@dataclass(frozen=True)
class Trial:
    deck: Deck
    seed: int
    games: Mapping[Seating, int]


@dataclass(frozen=True)
class Reading:
    figures: tuple[Figure, ...]
    games: Mapping[str, int]  # behind each figure, by its key
    cards: Mapping[str, Mapping[Card, float]]  # by a least-collected figure's key: each card against the mean
    work: int  # in greedy games


def seatings_for(topics: Collection[Topic], deck: Deck) -> list[Seating]:
    """What must be played for these figures, as far as the deck can deal it."""
    seatings = [("greedy", setting) for topic in topics for setting in _GREEDY_SETTINGS.get(topic, ())]
    seatings += [("search", OPEN_TWO)] * (Topic.SEARCH_LAYERS in topics)
    return [seating for seating in dict.fromkeys(seatings) if deck.can_deal(seating[1][1])]


def cost_of(seating: Seating) -> int:
    return SEARCH_COST if seating[0] == "search" else 1


def run_trials(trials: Sequence[Trial], topics: Collection[Topic], pool: Pool) -> list[Reading]:
    batches = [(number, *batch) for number, trial in enumerate(trials) for batch in _batches(trial)]
    runs: list[dict[Seating, MatchResult]] = [{} for _ in trials]
    if batches:
        warm_up(batches[0][2][0], pool)
    for (number, seating, _), run in zip(batches, pool.map(_play, (batch for *_, batch in batches)), strict=True):
        runs[number][seating] = runs[number][seating] + run if seating in runs[number] else run
        pool.watcher.advance(run.tally.games * cost_of(seating))
    return [_reading(of_trial, topics) for of_trial in runs]


def _batches(trial: Trial) -> Iterator[tuple[Seating, tuple[Match, range]]]:
    for seating, games in trial.games.items():
        match = fairness_match(trial.deck, seating[1], seating[0], trial.seed)
        total, size = whole_deals(match, games), max(_CARDS_IN_A_BATCH // len(trial.deck) // cost_of(seating), 1)
        for first in range(0, total, size):
            yield seating, (match, range(first, min(first + size, total)))


def _play(batch: tuple[Match, range]) -> MatchResult:
    match, games = batch
    logs = play_games(match, games.start, len(games))
    return MatchResult(Tally.of(logs), () if match.variant.chooses_goals else (CardTally.of(logs),))


def _reading(runs: Mapping[Seating, MatchResult], topics: Collection[Topic]) -> Reading:
    figures, games, cards = [], {}, {}
    for (bot, setting), run in runs.items():
        for figure in figures_of({setting: run}):
            if bot == "search":
                if figure.topic is not Topic.LAYERS:
                    continue
                figure = replace(figure, topic=Topic.SEARCH_LAYERS, label=f"{figure.label}, search bots")
            if figure.topic in topics:
                figures.append(figure)
                games[figure.key] = run.tally.games
                if figure.topic is Topic.LEAST_COLLECTED:
                    cards[figure.key] = _against_the_mean(run.extra(CardTally))
    work = sum(run.tally.games * cost_of(seating) for seating, run in runs.items())
    return Reading(tuple(sorted(figures, key=lambda figure: list(Topic).index(figure.topic))), games, cards, work)


def _against_the_mean(tally: CardTally) -> dict[Card, float]:
    mean, designs = tally.collected().value, tally.match.deck.designs
    return {card: share.value / mean for card, share in zip(designs, tally.collected_shares(), strict=True) if share}
