"""What happened at the table over many games, and the figures that follow from it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.logs import NEVER, Logs
from engine.match import Match
from engine.rules.cards import Goal
from engine.rules.house_rules import Seat
from engine.simulate.counting import WIN, Grouping, Sums, Whole, sides_of, win_parts
from engine.simulate.estimates import Counts, Estimate, mean, rate

GROUPS = 256
SCORE_BANDS = 13
_GOALS = tuple(Goal)


@dataclass(frozen=True, eq=False)
class Tally(Sums):
    """Wins are in parts of `WIN`. A goal is the one that a seat opened with."""

    seat_wins: Counts
    seat_scores: Counts
    score_bands: Counts  # seats, by their score
    goal_seats: Counts  # by a seat's goal and the next seat's goal
    goal_wins: Counts  # likewise
    bot_seats: Counts
    bot_wins: Counts
    tied: Counts
    sets: Counts  # by size
    columns_made: Counts
    sweeps_made: Counts
    leads_changed: Counts
    choices_listed: Counts
    choices_turns: Counts

    @classmethod
    def of(cls, logs: Logs) -> Tally:
        match, count = logs.match, Grouping(logs, GROUPS)
        wins, scores = win_parts(logs), logs.games["scores"][:, : match.players]
        goals = logs.games["opening_goals"][:, : match.players]
        pairs = goals * len(_GOALS) + np.roll(goals, -1, axis=1)
        names = bots_of(match)
        bots = np.array([[names.index(bot) for bot in lineup.bots] for lineup in match.lineups])[count.lineup]
        choices = logs.turns["choices"]
        return cls(
            match,
            played=count.games(),
            seat_wins=count.each(wins),
            seat_scores=count.each(scores),
            score_bands=count.by(np.minimum(scores // score_step(match), SCORE_BANDS - 1), SCORE_BANDS),
            goal_seats=count.by(pairs, len(_GOALS) ** 2).reshape(GROUPS, len(_GOALS), -1),
            goal_wins=count.by(pairs, len(_GOALS) ** 2, wins).reshape(GROUPS, len(_GOALS), -1),
            bot_seats=count.by(bots, len(names)),
            bot_wins=count.by(bots, len(names), wins),
            tied=count.total(wins.max(axis=1) < WIN),
            sets=count.each(logs.games["sets_of_size"]),
            columns_made=count.total(logs.turns["columns"]),
            sweeps_made=count.total(logs.turns["swept"]),
            leads_changed=count.total(_lead_changes(logs)),
            choices_listed=count.total(choices),
            choices_turns=count.total((choices[:, 0] > 0) * choices.shape[1]),
        )

    @property
    def moves(self) -> int:
        return self.games * self._turns

    def seat_share(self, seat: Seat) -> Estimate:
        return rate(self.seat_wins[:, seat], self.played, self.deals, parts=WIN)

    def goal_share(self, goals: Collection[Goal], against: Collection[Goal] = _GOALS) -> Estimate | None:
        """The wins of seats that opened with one of `goals` while the next seat had one of `against`, if any did."""
        cells = np.outer([goal in goals for goal in Goal], [goal in against for goal in Goal])
        wins, seats = self.goal_wins[:, cells].sum(axis=1), self.goal_seats[:, cells].sum(axis=1)
        return rate(wins, seats, self.deals, parts=WIN) if seats.any() else None

    def bot_share(self, name: str) -> Estimate:
        bot = bots_of(self.match).index(name)
        return rate(self.bot_wins[:, bot], self.bot_seats[:, bot], self.deals, parts=WIN)

    def score(self, seat: Seat) -> Estimate:
        return self._per_game(self.seat_scores[:, seat])

    def score_shares(self) -> list[Estimate]:
        """The share of seats that end in each band of `score_step` points. The last band has no top."""
        return [rate(band, self.played * self.match.players, self.deals) for band in self.score_bands.T]

    def ties(self) -> Estimate:
        return rate(self.tied, self.played, self.deals)

    def collected(self) -> Estimate:
        """The share of the cards laid that somebody picks up."""
        return rate(self.seat_scores.sum(axis=1), self.played * self._turns, self.deals)

    def sets_made(self) -> Estimate:
        return self._per_game(self.sets.sum(axis=1))

    def set_size(self) -> Estimate | None:
        cards = (self.sets * np.arange(self.sets.shape[1])).sum(axis=1)
        return mean(cards, self.sets.sum(axis=1), self.deals) if self.sets.any() else None

    def set_size_shares(self) -> list[Estimate]:
        """The share of the sets that have one card, two cards and so on. Empty if no set was made."""
        made = self.sets.sum(axis=1)
        return [rate(sets, made, self.deals) for sets in self.sets.T[1:]] if made.any() else []

    def columns(self) -> Estimate:
        return self._per_game(self.columns_made)

    def sweeps(self) -> Estimate:
        return self._per_game(self.sweeps_made)

    def lead_changes(self) -> Estimate:
        return self._per_game(self.leads_changed)

    def choices(self) -> Estimate | None:
        """The mean length of the list of moves, in the games that counted it."""
        return mean(self.choices_listed, self.choices_turns, self.deals) if self.choices_turns.any() else None

    @property
    def _turns(self) -> int:
        return self.match.deck.turns(self.match.players)

    def _per_game(self, totals: Counts) -> Estimate:
        return mean(totals, self.played, self.deals)


def bots_of(match: Match) -> tuple[str, ...]:
    return tuple(dict.fromkeys(bot for lineup in match.lineups for bot in lineup.bots))


def score_step(match: Match) -> int:
    """The width of a band of scores, such that the bands reach well past an even share of all the cards."""
    return max(1, round(match.deck.turns(match.players) * 1.7 / match.players / SCORE_BANDS))


def _lead_changes(logs: Logs) -> Whole:
    """[game]: how often a side goes ahead alone when another was the last to be so."""
    sides = sides_of(logs.match)
    shape = (int(sides.max()) + 1, *logs.turns.shape)
    taken_by = logs.cards["taken_by"].ravel()
    taken = np.flatnonzero(taken_by != NEVER)
    game, turn = taken // logs.cards.shape[1], logs.cards["taken_in"].ravel()[taken]
    points = np.bincount((sides[taken_by[taken]] * shape[1] + game) * shape[2] + turn, minlength=int(np.prod(shape)))
    scores = points.reshape(shape).cumsum(axis=2, dtype=np.int16)
    ahead = scores == scores.max(axis=0)
    alone = np.flatnonzero(ahead.sum(axis=0, dtype=np.int8) == 1)
    leader = (ahead * np.arange(shape[0], dtype=np.int8)[:, None, None]).max(axis=0).ravel()[alone]
    game = alone // shape[2]
    return np.bincount(game[1:][(leader[1:] != leader[:-1]) & (game[1:] == game[:-1])], minlength=shape[1])
