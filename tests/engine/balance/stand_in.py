"""Made-up games that cost nothing, with figures that follow from a deck's small pipes and patches."""

import random
from dataclasses import replace

import numpy as np

from cardgen.deck import load_deck
from engine import Deck
from engine.balance.brief import Busiest
from engine.balance.redrawing import Redrawer
from engine.balance.trials import Evaluator, Reading
from engine.rules.cards import Layer
from engine.simulate.estimates import Estimate
from engine.simulate.fairness import KeyFigure
from engine.simulate.pool import Pool
from engine.simulate.targets import FLOORS, OPEN_FOUR, OPEN_TWO, PIPES, TEAMS, Topic
from tests.decks import STARTER_DECK

# The figure of the deep deck, what a cap and a patch of one wedge add to its log-odds, and the tosses in a game.
FIGURES = {
    (Topic.TABLE_SIZE, "pipes", PIPES): (9, -0.02, 0, 20),
    (Topic.TABLE_SIZE, "floors", FLOORS): (9, 0, -0.02, 20),
    (Topic.BIG_TAKES_PIPES, "pipes", PIPES): (0.3, -0.025, 0, 4),
    (Topic.BIG_TAKES_FLOORS, "floors", FLOORS): (0.14, 0, -0.03, 4),
    (Topic.EXPERT_LAYERS, "open", OPEN_TWO): (0.5, 0.08, -0.05, 1),
    (Topic.EXPERT_COLLECTED, "pipes", PIPES): (0.57, 0.025, 0, 15),
    (Topic.EXPERT_COLLECTED, "floors", FLOORS): (0.55, 0, 0.025, 15),
    (Topic.EXPERT_SEATS, "pipes", PIPES): (0.485, -0.005, 0, 1),
    (Topic.EXPERT_TEAMS, "light-pipes+dark-pipes", TEAMS): (0.49, 0.1, -0.06, 1 / 6),
    (Topic.EXPERT_TEAMS, "light-floors+dark-floors", TEAMS): (0.48, -0.1, 0.06, 1 / 6),
    (Topic.EXPERT_GOALS, "light-floors", OPEN_FOUR): (0.24, -0.04, 0.025, 1),
}
TOPICS = list(dict.fromkeys(topic for topic, _, _ in FIGURES))


def deep_deck():
    """24 designs and their twins, with few caps and broad floors."""
    redrawer, cards = Redrawer(Busiest(4, 1, 2), random.Random(0)), {}
    while len(cards) < 48:
        card = replace(redrawer.redraw(None), id=f"c{len(cards) // 2}")
        caps, wedges = _small_pieces([card])
        if caps <= (len(cards) < 24) and not wedges and not {card.face, card.twin().face} & set(cards):
            cards |= {each.face: each for each in (card, card.twin())} if card.face != card.twin().face else {}
    return Deck(cards.values())


def spoiled(deck, designs):
    """With its last designs swapped for the starter deck's that have the most caps."""
    starters = [card for card in load_deck(STARTER_DECK).deck.designs if not card.id.endswith("-twin")]
    chosen = sorted(starters, key=lambda card: -_small_pieces([card])[0])[:designs]
    return Deck([*deck.cards[: -2 * designs], *(each for card in chosen for each in (card, card.twin()))])


class StandIn(Evaluator):
    """By its figures, `ideal` meets every target with room to spare."""

    def __init__(self, ideal, topics=TOPICS, stop=None):
        super().__init__(topics, Pool(), stop)
        self._ideal, self._chosen, self.seatings_played = _small_pieces(ideal.cards), topics, set()

    def true_figures(self, deck):
        extra = _small_pieces(deck.cards) - self._ideal
        return {row: _shifted(value, extra @ [cap, wedge]) for row, (value, cap, wedge, _) in FIGURES.items()}

    def play(self, trials):
        return [self._pretended(trial, np.random.default_rng([-trial.seed, n])) for n, trial in enumerate(trials)]

    def _pretended(self, trial, rng):
        figures, seatings, games = [], {}, {}
        for row, value in self.true_figures(trial.deck).items():
            topic, of, setting = row
            if topic in self._chosen and (played := trial.games.get(("expert", setting))):
                tosses, is_median = max(round(played * FIGURES[row][-1]), 1), topic is Topic.TABLE_SIZE
                share = value / (value + 8) if is_median else value
                seen, error = rng.binomial(tosses, share) / tosses, (share * (1 - share) / tosses) ** 0.5
                if is_median:
                    seen, error = 8 * seen / max(1 - seen, 0.01), error * 8 / (1 - share) ** 2
                influence = np.array([error, -error]) / 2
                estimate = Estimate(
                    round(seen) if is_median else seen, influence, played, unrounded=seen if is_median else None
                )
                figures.append(figure := KeyFigure(topic, of, "", estimate))
                seatings[figure.key], games[figure.key] = ("expert", setting), played
        self.seatings_played |= set(trial.games)
        self._spend(sum(count * self.cost(seating) for seating, count in trial.games.items()))
        return Reading(tuple(figures), seatings, games, {})


def _small_pieces(cards):
    small = [piece.goal.layer for card in cards for piece in card.pieces if len(piece.ports) == 1]
    return np.array([small.count(Layer.PIPES), small.count(Layer.FLOORS)])


def _shifted(value, by):
    return value * np.exp(by) if value > 1 else 1 / (1 + (1 - value) / value * np.exp(-by))
