"""Play many decks side by side, and read their figures."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from threading import Event

from engine.match import QUICK_EXPERT, Match
from engine.rules.cards import Card
from engine.rules.deck import Deck
from engine.simulate.card_tally import CardTally
from engine.simulate.fairness import KeyFigure, fairness_match, figures_of, needs_cards, whole_deals
from engine.simulate.pool import Pool
from engine.simulate.runs import MatchResult, play_games, warm_up
from engine.simulate.tally import Tally
from engine.simulate.targets import CRITERIA, Setting, Topic

Seating = tuple[str, Setting]  # a bot, and what it plays

COSTS = {"greedy": 1, "expert": 20, "search": 300}  # the time of a game of two
_EXPERT_WITH_FOUR = 50
_CARDS_IN_A_BATCH = 50_000  # of greedy games


def cost_of(seating: Seating) -> int:
    """The greedy games that take as long as one of these."""
    bot, (_, players) = seating
    return _EXPERT_WITH_FOUR if bot == "expert" and players > 2 else COSTS[bot]


@dataclass(frozen=True)
class Trial:
    """Games to play with one deck."""

    deck: Deck
    seed: int
    games: Mapping[Seating, int]


@dataclass(frozen=True)
class Reading:
    """What a trial showed. The mappings are by a figure's key."""

    figures: tuple[KeyFigure, ...]
    seatings: Mapping[str, Seating]
    games: Mapping[str, int]
    cards: Mapping[str, Mapping[Card, float]]  # for a least-collected figure: each card against the mean


class Evaluator:
    """Measures decks by a set of topics, and counts the cost. Once `stop` is set, it raises `KeyboardInterrupt`."""

    def __init__(self, topics: Collection[Topic], pool: Pool, stop: Event | None = None) -> None:
        self.pool, self._stop = pool, stop
        self._topics = {bot: [topic for topic in topics if CRITERIA[topic].bot == bot] for bot in COSTS}
        self.unit = "expert" if self._topics["expert"] else "greedy"  # the bot in whose games costs are counted
        self.spent = 0.0

    def seatings(self, deck: Deck) -> list[Seating]:
        """What must be played for the topics, as far as the deck can deal it."""
        needed = ((bot, each) for bot in COSTS for topic in self._topics[bot] for each in CRITERIA[topic].settings)
        return [seating for seating in dict.fromkeys(needed) if deck.can_deal(seating[1][1])]

    def cost(self, seating: Seating) -> float:
        """Of one game, as the budget counts it."""
        return cost_of(seating) / COSTS[self.unit]

    def play(self, trials: Sequence[Trial]) -> list[Reading]:
        """A reading for each trial. Games are rounded up to whole deals."""
        batches = [(number, *batch) for number, trial in enumerate(trials) for batch in self._batches(trial)]
        runs: list[dict[Seating, MatchResult]] = [{} for _ in trials]
        if batches:
            warm_up(batches[0][2][0], self.pool)
        played = self.pool.map(_play, (batch for *_, batch in batches))
        for (number, seating, _), run in zip(batches, played, strict=True):
            runs[number][seating] = runs[number][seating] + run if seating in runs[number] else run
            self._spend(run.tally.games * self.cost(seating))
        return [self._reading(of_trial) for of_trial in runs]

    def _spend(self, games: float) -> None:
        before, self.spent = self.spent, self.spent + games
        self.pool.watcher.advance(round(self.spent) - round(before))
        if self._stop and self._stop.is_set():
            raise KeyboardInterrupt

    def _batches(self, trial: Trial) -> Iterator[tuple[Seating, tuple[Match, range, bool]]]:
        for (bot, setting), games in trial.games.items():
            match = fairness_match(trial.deck, setting, QUICK_EXPERT if bot == "expert" else bot, trial.seed)
            total = whole_deals(match, games)
            size = max(_CARDS_IN_A_BATCH // len(trial.deck) // cost_of((bot, setting)), 1)
            by_card = needs_cards(self._topics[bot], setting)
            for first in range(0, total, size):
                yield (bot, setting), (match, range(first, min(first + size, total)), by_card)

    def _reading(self, runs: Mapping[Seating, MatchResult]) -> Reading:
        figures, seatings, games, cards = [], {}, {}, {}
        for (bot, setting), run in runs.items():
            for figure in figures_of({setting: run}, self._topics[bot]):
                figures.append(figure)
                seatings[figure.key], games[figure.key] = (bot, setting), run.tally.games
                if figure.card:
                    cards[figure.key] = _against_the_mean(run.extra(CardTally))
        order = list(Topic).index
        return Reading(tuple(sorted(figures, key=lambda figure: order(figure.topic))), seatings, games, cards)


def _play(batch: tuple[Match, range, bool]) -> MatchResult:
    match, games, by_card = batch
    logs = play_games(match, games.start, len(games))
    return MatchResult(Tally.of(logs), (CardTally.of(logs),) if by_card else ())


def _against_the_mean(tally: CardTally) -> dict[Card, float]:
    mean, designs = tally.collected().value, tally.match.deck.designs
    return {card: share.value / mean for card, share in zip(designs, tally.collected_shares(), strict=True) if share}
