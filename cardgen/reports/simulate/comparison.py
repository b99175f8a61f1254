"""Two decks' reports side by side: how each figure moved, and whether chance explains it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardgen.deck import DeckFile
from cardgen.deck.diff import DeckDiff, diff_decks
from cardgen.reports.simulate.formats import Unit
from cardgen.reports.simulate.report import Report, report_of
from cardgen.reports.simulate.tables import Measure, MeasureGroup, TableFigures
from engine.phrases import counted
from engine.simulate.estimates import Estimate
from engine.simulate.pool import Pool
from engine.simulate.study import Scope, study_deck, usual_games

HOW_NOISE_IS_JUDGED = (
    "Both decks played the same seeds. Among so many figures a few 95% intervals miss 0 by luck, so a change counts as "
    "real only if it is too large to be the luckiest of them. Any other is only noise: more games may yet show it."
)
_FAMILIES = 3  # key figures, tables and cards each get a third of the risk, so that the many don't drown the few


@dataclass(frozen=True)
class Shift:
    key: str
    label: str
    unit: Unit
    old: Estimate
    new: Estimate
    change: Estimate
    is_real: bool

    @property
    def judgement(self) -> str:
        return "real change" if self.is_real else "only noise" if self.change.value else "the same"


@dataclass(frozen=True)
class ShiftGroup:
    key: str
    title: str
    shifts: tuple[Shift, ...]

    @property
    def real(self) -> tuple[Shift, ...]:
        return tuple(shift for shift in self.shifts if shift.is_real)


@dataclass(frozen=True)
class Comparison:
    old: Report
    new: Report
    diff: DeckDiff
    key_figures: ShiftGroup
    tables: tuple[ShiftGroup, ...]
    cards: ShiftGroup

    @property
    def sections(self) -> tuple[ShiftGroup, ...]:
        return (self.key_figures, *self.tables, self.cards)

    @property
    def headline(self) -> str:
        shifts = [shift for section in self.sections for shift in section.shifts]
        real, key = sum(shift.is_real for shift in shifts), self.key_figures
        if not any(shift.change.value for shift in shifts):
            return "Every figure is the same."
        if not real:
            return f"Every difference is only noise: none of {len(shifts):,} figures moved by more than chance."
        moved = f"{real:,} of {len(shifts):,} figures really moved"
        return f"{moved}, among them {len(key.real) or 'none'} of the {counted(len(key.shifts), 'key figure')}."

    @property
    def rule_changes(self) -> dict[str, tuple[object, object]]:
        old, new = vars(self.old.study.deck.rules), vars(self.new.study.deck.rules)
        return {rule: (old[rule], new[rule]) for rule in old if old[rule] != new[rule]}

    @property
    def left_out(self) -> list[str]:
        """What either report leaves out, the comparison does too."""
        return list(dict.fromkeys((*self.old.left_out, *self.new.left_out)))


def compare_decks(
    old: DeckFile, new: DeckFile, scope: Scope, pool: Pool, *, games: int | None, seed: int, effort: int
) -> Comparison:
    games = games or min(usual_games(each.deck, scope) for each in (old, new))
    reports = [
        report_of(study_deck(each.deck, scope, pool, games=games, seed=seed, effort=effort), each.balance.targets)
        for each in (old, new)
    ]
    (key_figures,), tables, (cards,) = (_family(*map(blocks, reports)) for blocks in (_key_figures, _tables, _cards))
    return Comparison(reports[0], reports[1], diff_decks(old.deck, new.deck), key_figures, tables, cards)


def _family(old: Sequence[MeasureGroup], new: Sequence[MeasureGroup]) -> tuple[ShiftGroup, ...]:
    """The figures that both decks have."""
    before = {(block.key, measure.key): measure.estimate for block in old for measure in block.measures}

    def comparable(block: MeasureGroup, measure: Measure) -> bool:
        was = before.get((block.key, measure.key))
        return was is not None and bool(not measure.is_bar or was.value or measure.estimate.value)

    known = {block.key for block in old}
    shared = [(block, [m for m in block.measures if comparable(block, m)]) for block in new if block.key in known]
    tests = _FAMILIES * sum(len(measures) for _, measures in shared)
    return tuple(
        ShiftGroup(block.key, block.title, tuple(_shift(before[block.key, each.key], each, tests) for each in measures))
        for block, measures in shared
    )


def _shift(old: Estimate, new: Measure, tests: int) -> Shift:
    change = new.estimate - old
    return Shift(new.key, new.label, new.unit, old, new.estimate, change, change.differs_from(0, tests))


def _key_figures(report: Report) -> Sequence[MeasureGroup]:
    figures = (Measure(figure.key, figure.label, figure.estimate) for figure in report.key_figures)
    return [MeasureGroup("key_figures", "Key figures", tuple(figures))]


def _tables(report: Report) -> Sequence[MeasureGroup]:
    blocks = []
    for table in (*report.tables, *report.searched):
        match = table.tally.match
        key = f"{match.variant}_{match.players}_{table.bots}"
        blocks.append(MeasureGroup(key, f"{table.title}, {table.bots}", tuple(_table_measures(table))))
    if report.skill:
        blocks.append(MeasureGroup("skill", "Skill: each bot against each", report.skill.measures()))
    return blocks


def _table_measures(table: TableFigures) -> Iterator[Measure]:
    for block in (*table.wins, *table.play, *table.spreads):
        for each in block.measures:
            yield replace(each, key=f"{block.key}.{each.key}", label=block.in_full(each))
    yield from table.goal_grid.measures() if table.goal_grid else ()


def _cards(report: Report) -> Sequence[MeasureGroup]:
    measures = (
        Measure(
            f"{variant}_{measure}.{row.card.id}",
            f"{row.card.id}: {measure.label.lower()}, in {variant}",
            figure,
            measure.unit,
        )
        for row in (report.cards.rows if report.cards else ())
        for (variant, measure), figure in row.figures.items()
    )
    return [MeasureGroup("cards", "Cards in both decks", tuple(measures))]
