"""The deals of many games, as evidence that the simulator shuffles fairly."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from engine.check.dealing import has_cap
from engine.logs import Logs
from engine.rules.cards import Colour
from engine.rules.deck import Deck
from engine.simulate.counting import Grouping, Sums, Whole
from engine.simulate.estimates import Counts, Estimate, rate
from engine.simulate.tally import GROUPS

_MOST_BANDS = 48  # a larger deck's designs and places are counted in this many bands


@dataclass(frozen=True, eq=False)
class DealTally(Sums):
    capless: Counts  # opening hands, by the colour of cap that they lack
    places: Counts  # not by group: copies, by design and by place in the shuffled deck, each deal once

    @classmethod
    def of(cls, logs: Logs) -> DealTally:
        count, deck, players = Grouping(logs, GROUPS), logs.match.deck, logs.match.players
        designs = logs.cards["design"].astype(np.intp)
        hands = designs[:, : players * deck.rules.deal].reshape(len(logs), players, deck.rules.deal)
        capless = np.array([(~has[hands].any(axis=2)).sum(axis=1) for has in _capped(deck)])
        rows, columns = min(len(deck.designs), _MOST_BANDS), min(deck.cards_in_game, _MOST_BANDS)
        cells = designs[count.lineup == 0] % rows * columns + np.arange(designs.shape[1]) * columns // designs.shape[1]
        places = np.bincount(cells.ravel(), minlength=rows * columns).astype(np.int64).reshape(rows, columns)
        return cls(logs.match, count.games(), count.each(capless.T), places)

    def no_cap(self, colour: Colour) -> Estimate:
        """The share of opening hands with no cap of this colour."""
        return rate(self.capless[:, list(Colour).index(colour)], self.played * self.match.players, self.deals)

    def shuffle_p_value(self) -> float | None:
        """The chance that a uniform shuffle spreads the cards over the places at least this unevenly.

        None where there is nothing to test, or too little to test it on.
        """
        deck, seen = self.match.deck, self.places
        copies = np.bincount(np.arange(len(deck.designs)) % len(seen), list(deck.counts.values())) * self.deals
        if deck.cards_in_game < len(deck):  # being left out of the game is one more place
            seen = np.column_stack([seen, copies - seen.sum(axis=1)])
        expected = np.outer(copies, seen.sum(axis=0)) / copies.sum()
        freedom = (seen.shape[0] - 1) * (seen.shape[1] - 1)
        if not freedom or expected.min() < 1:
            return None
        # Pearson's statistic, scaled because each shuffle puts exactly one card in each place.
        statistic = float((np.square(seen - expected) / expected).sum()) * (len(deck) - 1) / len(deck)
        return _chi_square_tail(statistic, freedom)


@lru_cache(maxsize=2)
def _capped(deck: Deck) -> Whole:
    """[colour, design]. It is kept, since a large deck has a batch for every game."""
    return np.array([[has_cap(card, colour) for card in deck.designs] for colour in Colour])


def _chi_square_tail(statistic: float, freedom: int) -> float:
    """By Wilson and Hilferty's approximation."""
    spread = 2 / (9 * freedom)
    return NormalDist().cdf((1 - spread - math.cbrt(statistic / freedom)) / math.sqrt(spread))
