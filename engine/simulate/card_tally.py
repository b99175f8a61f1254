"""What happened to each card over many games."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from engine.logs import NEVER, Logs
from engine.simulate.counting import WIN, Grouping, Sums, win_parts
from engine.simulate.estimates import Counts, Estimate, rate

GROUPS = 64  # fewer than for the table, since a deck may have thousands of designs


@dataclass(frozen=True, eq=False)
class CardTally(Sums):
    """Counts of copies, by design. Its figures come in the order of `Deck.designs`, with None for no evidence."""

    in_game: Counts
    dealt: Counts
    dealt_wins: Counts  # of the seats that they were dealt to, in parts of WIN
    discarded: Counts
    laid: Counts
    taken: Counts

    @classmethod
    def of(cls, logs: Logs) -> CardTally:
        count, cards, deal = Grouping(logs, GROUPS), logs.cards, logs.match.deck.rules.deal
        designs, size = cards["design"].astype(np.intp), len(logs.match.deck.designs)
        opening = deal * logs.match.players
        dealt = designs[:, :opening]
        return cls(
            logs.match,
            played=count.games(),
            in_game=count.by(designs, size),
            dealt=count.by(dealt, size),
            dealt_wins=count.by(dealt, size, np.repeat(win_parts(logs), deal, axis=1)),
            discarded=count.by(dealt, size, cards["discarded"][:, :opening]),
            laid=count.by(designs, size, cards["laid_in"] != NEVER),
            taken=count.by(designs, size, cards["taken_by"] != NEVER),
        )

    def laid_shares(self) -> list[Estimate | None]:
        """Of the copies that were in a game."""
        return self._each(self.laid, self.in_game)

    def collected_shares(self) -> list[Estimate | None]:
        """Of the copies that were laid."""
        return self._each(self.taken, self.laid)

    def discarded_shares(self) -> list[Estimate | None]:
        """Of the copies that were dealt."""
        return self._each(self.discarded, self.dealt)

    def win_shares(self) -> list[Estimate | None]:
        """Of the seats that were dealt the card. Any seat may be, so a card that does nothing gets an even share."""
        return self._each(self.dealt_wins, self.dealt, WIN)

    def collected(self) -> Estimate:
        """Of all the cards laid."""
        return rate(self.taken.sum(axis=1), self.laid.sum(axis=1), self.deals)

    def _each(self, hits: Counts, chances: Counts, parts: int = 1) -> list[Estimate | None]:
        return [
            rate(hit, chance, self.deals, parts=parts) if chance.any() else None
            for hit, chance in zip(hits.T, chances.T, strict=True)
        ]
