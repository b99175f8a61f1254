"""The report as a value. The terminal, JSON, CSV and the web page each show this and work nothing out themselves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardgen.reports.simulate.cards import CardTable, DealChecks, card_table, check_deals
from cardgen.reports.simulate.causes import Cause, causes_of
from cardgen.reports.simulate.claims import OF_PLAY, claims_on_suspense
from cardgen.reports.simulate.formats import Unit, unit_of
from cardgen.reports.simulate.head_starts import HeadStart, deck_line, head_starts
from cardgen.reports.simulate.summary import KeyRow, Summary, summary_of
from cardgen.reports.simulate.tables import Crosstable, TableFigures, bot_grid, table_figures
from cardgen.reports.simulate.verdict import Verdict, own_topics, verdict_of
from engine import Variant
from engine.match import built_in, effort_of
from engine.phrases import counted, listed
from engine.simulate.card_tally import CardTally, DealTally
from engine.simulate.estimates import Estimate
from engine.simulate.fairness import KeyFigure, figures_of, judged_as, pipes_against_floors
from engine.simulate.runs import MatchResult
from engine.simulate.study import Scope, Study
from engine.simulate.tally import bots_of
from engine.simulate.targets import (
    CRITERIA,
    TARGETS,
    Setting,
    Targets,
    Topic,
    topics_of,
)

NOT_PEOPLE = "Bots aren't people: these games are simulated, and people who plan, bluff or slip may get other results."


@dataclass(frozen=True)
class ExpertFindings:
    """What `expert`'s games show."""

    verdict: Verdict
    rows: tuple[KeyRow, ...]  # those of depth, and then those of fairness
    tables: tuple[TableFigures, ...]


@dataclass(frozen=True)
class Report:
    """The fields down to `deals` are of the games without `expert`, or else of the single match."""

    study: Study
    targets: Targets
    verdict: Verdict
    key_figures: tuple[KeyFigure, ...]
    tables: tuple[TableFigures, ...]
    searched: tuple[TableFigures, ...]
    skill: Crosstable | None
    cards: CardTable | None
    deals: DealChecks | None
    expert: ExpertFindings | None
    summary: Summary | None  # None for a single match
    causes: tuple[Cause, ...]
    head_starts: tuple[HeadStart, ...]
    left_out: tuple[str, ...]

    @property
    def deck_name(self) -> str:
        """Also for a deck without one."""
        return self.study.deck.name or "Unnamed deck"

    @property
    def head_start_line(self) -> str:
        """The recommended head starts, to paste into the deck."""
        return deck_line(self.head_starts, self.study.deck.rules)

    @property
    def source(self) -> str:
        """Enough to play the same games again."""
        efforts = efforts_of(self.study.runs).items()
        bots = [f"{bot.partition('@')[0]} (effort {effort:,})" if effort else bot for bot, effort in efforts]
        return f"{counted(self.study.games, 'simulated game')} between {listed(bots)} bots, seed {self.study.seed}"


def efforts_of(runs: Sequence[MatchResult]) -> dict[str, int | None]:
    """Each bot of these matches, with its effort if it takes one."""
    return {
        bot: effort_of(bot, run.tally.match.effort) if (row := built_in(bot)) and row.takes_effort else None
        for run in runs
        for bot in bots_of(run.tally.match)
    }


def report_of(study: Study, targets: Targets) -> Report:
    """Judge a study by a deck's `report_targets`."""
    # The search bot's target is off by default only because it slows the balancer.
    if targets.get(Topic.LAYERS) == TARGETS[Topic.LAYERS]:
        targets = {Topic.SEARCH_LAYERS: TARGETS[Topic.SEARCH_LAYERS], **targets}
    played = (*study.tables, *study.searched)
    judges = {judged_as(bot) for bot in bots_of(study.tables[0].tally.match)}
    figures = figures_of(_by_setting(study.tables), topics_of("expert" if judges == {"expert"} else "greedy"))
    for run in study.searched:
        if share := pipes_against_floors(run.tally):
            figures += (KeyFigure(Topic.SEARCH_LAYERS, Variant.OPEN, "Pipes against floors, search bots", share),)
    cards = [run.extra(CardTally) for run in played if run.kept(CardTally)]
    verdict = verdict_of([run.tally for run in played], figures, targets, whole=not study.unplayed)
    expert = _expert_findings(study, targets) if study.experts else None
    answers = (*(expert.verdict.answers if expert else ()), *verdict.answers)
    causes = causes_of([claim for answer in answers for claim in answer.faults], study.runs)
    seat_aims = [targets[topic] for topic in (Topic.SEATS, Topic.EXPERT_SEATS) if topic in targets]
    starts = head_starts(study) if study.scope and all(low <= 0.5 <= high for low, high in seat_aims) else ()
    rows = expert.rows if expert else ()
    return Report(
        study=study,
        targets=targets,
        verdict=verdict,
        key_figures=figures,
        tables=tuple(table_figures(run.tally) for run in study.tables),
        searched=tuple(table_figures(run.tally) for run in study.searched),
        skill=bot_grid([run.tally for run in study.duels]) if study.duels else None,
        cards=card_table(study.deck, cards, targets) if cards else None,
        deals=next((check_deals(run.extra(DealTally)) for run in played if run.kept(DealTally)), None),
        expert=expert,
        summary=summary_of(study, targets, verdict, expert.verdict if expert else None, rows, causes, starts)
        if study.scope
        else None,
        causes=causes,
        head_starts=starts,
        left_out=(*_left_out(study), *_own_targets(targets)),
    )


def _by_setting(runs: Sequence[MatchResult]) -> dict[Setting, MatchResult]:
    return {(run.tally.match.variant, run.tally.match.players): run for run in runs}


def _expert_findings(study: Study, targets: Targets) -> ExpertFindings:
    tallies, topics = [run.tally for run in study.experts], topics_of("expert")
    figures = figures_of(_by_setting(study.experts), topics)
    suspense = claims_on_suspense(tallies, [run.tally for run in study.challenges])
    verdict = verdict_of(tallies, figures, targets, more=suspense.values(), whole=not study.unplayed)
    beginners = {each.key: each.estimate for each in figures_of(_by_setting(study.tables), topics)}
    beginners |= {key: claim.estimate for key, claim in claims_on_suspense([run.tally for run in study.tables]).items()}

    def row(key: str, label: str, estimate: Estimate, topic: Topic | None = None) -> KeyRow:
        return KeyRow(
            key=key,
            label=label,
            unit=unit_of(topic) if topic else Unit.SHARE,
            target=targets.get(topic) if topic else suspense[key].target,
            expert=estimate,
            beginner=beginners.get(key),
            standing=verdict.standing_of(estimate, topic),
            is_of_fairness=topic is not None and CRITERIA[topic].measure not in OF_PLAY,
        )

    rows = [row(each.key, each.label, each.estimate, each.topic) for each in figures]
    rows += [row(key, claim.words[0].strip(": ").capitalize(), claim.estimate) for key, claim in suspense.items()]
    rows.sort(key=lambda each: each.is_of_fairness)
    return ExpertFindings(verdict, tuple(rows), tuple(map(table_figures, tallies)))


def _left_out(study: Study) -> Iterator[str]:
    deck, played = study.deck, study.tables[0].tally.match.deck
    if study.scope is None:
        yield "This is one match. `cardgen simulate --report quick` plays every variant and number of players."
        return
    if study.unplayed:
        yield f"The run was stopped with {counted(study.unplayed, 'game')} to go, so what they would show is missing."
    if study.scope is Scope.QUICK:
        yield (
            "This quick report leaves out the search bot and the bots' tournament. "
            "`--report full` adds them, and plays more games with stronger experts."
        )
    if counts := [str(players) for players in Variant.OPEN.player_counts if not deck.can_deal(players)]:
        yield (
            f"Games of {listed(counts)} players are left out: {counted(deck.cards_in_game, 'card')} "
            f"can't give each of them {deck.rules.deal}."
        )
    if len(study.experts) < len(study.tables) and not study.unplayed:
        yield "The experts left out some tables of three or four players, where so few games would show nothing."
    if played != deck:
        yield (
            f"Each game here used only the top {played.cards_in_game:,} cards of the shuffled deck, since a game of "
            f"{deck.cards_in_game:,} is slow to simulate. `cardgen simulate` plays them all."
        )


def _own_targets(targets: Targets) -> Iterator[str]:
    own = own_topics(targets)
    changed, off = [f"`{topic}`" for topic in own if topic in targets], sum(topic not in targets for topic in own)
    ways = [f"changes {listed(changed)}"] * bool(changed) + [f"turns {off} of the usual ones off"] * bool(off)
    if ways:
        yield f"The deck has its own targets under `balance:`. It {', and '.join(ways)}."
