"""Search, write the new deck, and judge it on games that the search never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cardgen.deck import DeckFile
from cardgen.deck.rewriting import with_entries
from cardgen.deck.saving import save_copy
from cardgen.errors import InputError, Problem
from cardgen.files import require_writable
from cardgen.reports.balance.entries import entries_for
from cardgen.yamlfile.words import quoted, suggestion
from engine import Deck, SetupError
from engine.balance.judging import meets
from engine.balance.search import Balancer, default_budget, scaled_to
from engine.balance.trials import Trial, cost_of, run_trials, seatings_for
from engine.simulate.fairness import Figure
from engine.simulate.pool import Pool
from engine.simulate.targets import Targets, Topic

JUDGING_GAMES = 20_000  # of each kind, for 48 cards
_HASTY_GAMES = 600  # after Ctrl-C
_GREEDY_GAMES_A_SEARCH_GAME = 10


@dataclass(frozen=True)
class Balanced:
    old: DeckFile
    new: DeckFile
    out: Path
    before: tuple[Figure, ...]
    after: tuple[Figure, ...]
    changes: int
    games: int
    seed: int
    stopped: bool
    notes: Sequence[str] = ()  # about the files that were written

    @property
    def targets(self) -> Targets:
        return self.old.balance.targets

    @property
    def missed(self) -> list[Figure]:
        return [figure for figure in self.after if not meets(figure, self.targets)]

    @property
    def unmeasured(self) -> list[Topic]:
        return [topic for topic in self.targets if all(figure.topic is not topic for figure in self.after)]


def balance(old: DeckFile, out: Path, pool: Pool, *, seed: int, budget: int | None, games: int | None) -> Balanced:
    _require_ready(old, out)
    try:
        balancer = Balancer(old.deck, old.balance.brief, seed, pool)
    except SetupError as error:
        raise InputError(Problem(str(error), old.path, old.balance.line)) from None
    stopped = False
    try:
        balancer.search(default_budget(balancer.best.deck) if budget is None else budget)
    except KeyboardInterrupt:
        stopped = True
    new, notes = save_copy(with_entries(old, entries_for(balancer.best, old.entries)), out)
    if not stopped:
        try:
            games = games or scaled_to(new.deck, JUDGING_GAMES)
            before, after = _judged(old, new.deck, games, seed, pool, with_search=True)
            return Balanced(
                old, new, out, before, after, balancer.best.changes, games, seed, stopped=False, notes=notes
            )
        except KeyboardInterrupt:
            pass
    games = scaled_to(new.deck, _HASTY_GAMES) if balancer.spent else 0  # else the kernel may still be compiling
    before, after = _judged(old, new.deck, games, seed, pool, with_search=False) if games else ((), ())
    return Balanced(old, new, out, before, after, balancer.best.changes, games, seed, stopped=True, notes=notes)


def search_games(greedy_games: int) -> int:
    return max(greedy_games // _GREEDY_GAMES_A_SEARCH_GAME, 1)


def _require_ready(old: DeckFile, out: Path) -> None:
    require_writable(out, inputs=old.sources)
    ids = [card.id for card in old.deck.designs]
    if unknown := [
        Problem(f"locked names {quoted(card_id)}, but no card has that id. {suggestion(card_id, ids)}", old.path, line)
        for card_id, line in old.balance.locked_lines
        if card_id not in old.deck
    ]:
        raise InputError(*unknown)


def _judged(
    old: DeckFile, new: Deck, games: int, seed: int, pool: Pool, *, with_search: bool
) -> tuple[tuple[Figure, ...], tuple[Figure, ...]]:
    topics = [topic for topic in old.balance.targets if with_search or topic is not Topic.SEARCH_LAYERS]
    by_bot = {"greedy": games, "search": search_games(games)}
    trials = [
        Trial(deck, seed, {seating: by_bot[seating[0]] for seating in seatings_for(topics, deck)})
        for deck in dict.fromkeys((old.deck, new))
    ]
    work = sum(count * cost_of(seating) for trial in trials for seating, count in trial.games.items())
    pool.watcher.expect(work, "Judging")
    readings = run_trials(trials, topics, pool)
    return readings[0].figures, readings[-1].figures
