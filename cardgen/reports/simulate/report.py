"""The report as a value. The terminal, JSON, CSV and the web page each show this and work nothing out themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardgen.reports.simulate.cards import CardTable, DealChecks, card_table, check_deals
from cardgen.reports.simulate.tables import Crosstable, TableFigures, bot_grid, table_figures
from cardgen.reports.simulate.verdict import Verdict, own_topics, verdict_of
from engine import Variant
from engine.phrases import counted, listed
from engine.simulate.card_tally import CardTally, DealTally
from engine.simulate.fairness import Figure, figures_of, pipes_against_floors
from engine.simulate.study import Scope, Study
from engine.simulate.tally import bots_of
from engine.simulate.targets import TARGETS, Targets, Topic, topics_of

NOT_PEOPLE = "Bots aren't people: these games are simulated, and people who plan, bluff or slip may get other results."


@dataclass(frozen=True)
class Report:
    study: Study
    targets: Targets
    verdict: Verdict
    key_figures: tuple[Figure, ...]
    tables: tuple[TableFigures, ...]
    searched: tuple[TableFigures, ...]
    skill: Crosstable | None
    cards: CardTable | None
    deals: DealChecks | None
    left_out: tuple[str, ...]

    @property
    def deck_name(self) -> str:
        return self.study.deck.name or "Unnamed deck"

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(bot for run in self.study.runs for bot in bots_of(run.tally.match)))

    @property
    def effort(self) -> int | None:
        return next((run.tally.match.effort for run in self.study.runs if "search" in bots_of(run.tally.match)), None)

    @property
    def source(self) -> str:
        """Enough to play the same games again."""
        bots = [f"{bot} (effort {self.effort:,})" if bot == "search" else bot for bot in self.bots]
        games = counted(self.study.games, "simulated game")
        return f"{games} between {listed(bots)} bots, seed {self.study.seed}"


def report_of(study: Study, targets: Targets) -> Report:
    # The search bot's target is off by default only because it slows the balancer.
    if targets.get(Topic.LAYERS) == TARGETS[Topic.LAYERS]:
        targets = {Topic.SEARCH_LAYERS: TARGETS[Topic.SEARCH_LAYERS], **targets}
    played = (*study.tables, *study.searched)
    figures = figures_of({(run.tally.match.variant, run.tally.match.players): run for run in study.tables})
    for run in study.searched:
        if share := pipes_against_floors(run.tally):
            figures += (Figure(Topic.SEARCH_LAYERS, Variant.OPEN, "Pipes against floors, search bots", share),)
    cards = [run.extra(CardTally) for run in played if run.kept(CardTally)]
    return Report(
        study=study,
        targets=targets,
        verdict=verdict_of([run.tally for run in played], figures, targets, whole=not study.unplayed),
        key_figures=tuple(sorted(figures, key=lambda figure: list(Topic).index(figure.topic))),
        tables=tuple(table_figures(run.tally) for run in study.tables),
        searched=tuple(table_figures(run.tally) for run in study.searched),
        skill=bot_grid([run.tally for run in study.duels]) if study.duels else None,
        cards=card_table(study.deck, cards, targets) if cards else None,
        deals=next((check_deals(run.extra(DealTally)) for run in played if run.kept(DealTally)), None),
        left_out=(*_left_out(study), *_own_targets(targets)),
    )


def _left_out(study: Study) -> Iterator[str]:
    deck, played = study.deck, study.tables[0].tally.match.deck
    if study.scope is None:
        yield "This is one match. `cardgen simulate --report quick` plays every variant and number of players."
        return
    if study.unplayed:
        yield f"The run was stopped with {counted(study.unplayed, 'game')} to go, so what they would show is missing."
    if study.scope is Scope.QUICK:
        yield (
            "This quick report leaves out the search bot, the cards that it discards and the bots' tournament. "
            "`--report full` adds them, and plays more games."
        )
    if counts := [str(players) for players in Variant.OPEN.player_counts if not deck.can_deal(players)]:
        yield (
            f"Games of {listed(counts)} players are left out: {counted(deck.cards_in_game, 'card')} "
            f"can't give each of them {deck.rules.deal}."
        )
    if played != deck:
        yield (
            f"Each game here used only the top {played.cards_in_game:,} cards of the shuffled deck, since a game of "
            f"{deck.cards_in_game:,} is slow to simulate. `cardgen simulate` plays them all."
        )


def _own_targets(targets: Targets) -> Iterator[str]:
    if own := [
        f"`{topic}`" + ("" if topic in targets else " (off)")
        for topic in own_topics(targets, (*topics_of("greedy"), Topic.SEARCH_LAYERS))
    ]:
        yield f"The deck sets its own targets, under `balance:`, for {listed(own)}."
