"""Two decks' reports side by side: how each figure moved, and whether chance explains it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardgen.deck import DeckFile
from cardgen.deck.diff import DeckDiff, diff_decks
from cardgen.reports.simulate.formats import Unit
from cardgen.reports.simulate.report import Report, report_of
from cardgen.reports.simulate.tables import Measure, MeasureGroup, TableFigures
from engine.phrases import counted
from engine.rules.house_rules import RULE_OPTIONS
from engine.simulate.estimates import Estimate
from engine.simulate.pool import Pool
from engine.simulate.study import Scope, study_deck, usual_games
from engine.simulate.targets import Target

HOW_NOISE_IS_JUDGED = (
    "Both decks played the same seeds. Among so many figures a few always move by luck, so a change counts as real "
    "only if it is too large for that. Any other is only noise, though more games may yet show it."
)
_FAMILIES = 3  # key figures, tables and cards each get a third of the risk, so that the many don't drown the few


@dataclass(frozen=True)
class Shift:
    """How one figure moved."""

    key: str
    label: str
    unit: Unit
    old: Estimate
    new: Estimate
    change: Estimate
    is_real: bool
    target: Target | None = None

    @property
    def direction(self) -> str:
        """Is "better" or "worse" for a real change towards its aim or away. Overshooting the aim is no better."""
        if not (self.is_real and self.target):
            return ""
        was, now = self._misses
        return "worse" if abs(now) > abs(was) else "better" if abs(now) < abs(was) and was * now >= 0 else ""

    @property
    def _misses(self) -> list[float]:
        """How far the old figure and the new lie above the aim, or below it."""
        least, most = self.target or (-math.inf, math.inf)
        return [each.value - min(max(each.value, least), most) for each in (self.old, self.new)]

    @property
    def judgement(self) -> str:
        """In a few words."""
        if self.is_real and self.target:
            return self.direction or ("still off target" if any(self._misses) else "still on target")
        return "real change" if self.is_real else "only noise" if self.change.value else "the same"


@dataclass(frozen=True)
class ShiftGroup:
    """Shifts that are shown together."""

    key: str
    title: str
    shifts: tuple[Shift, ...]

    @property
    def real(self) -> tuple[Shift, ...]:
        """Those that chance can't explain."""
        return tuple(shift for shift in self.shifts if shift.is_real)


@dataclass(frozen=True)
class Comparison:
    """Two decks' reports, and every figure that both have."""

    old: Report
    new: Report
    diff: DeckDiff
    expert_figures: ShiftGroup
    key_figures: ShiftGroup  # greedy's
    tables: tuple[ShiftGroup, ...]
    cards: ShiftGroup

    @property
    def sections(self) -> tuple[ShiftGroup, ...]:
        """Every group of figures."""
        return (self.expert_figures, self.key_figures, *self.tables, self.cards)

    @property
    def key_shifts(self) -> tuple[Shift, ...]:
        """The experts' key figures, and then the beginners'."""
        return (*self.expert_figures.shifts, *self.key_figures.shifts)

    @property
    def verdict(self) -> str:
        """Whether the new deck is nearer to its aims."""
        sentences: list[str] = []
        for who, group in (("experts", self.expert_figures), ("beginners", self.key_figures)):
            ways = Counter(shift.direction for shift in group.shifts)
            moved = [f"{way} in {ways[way]}" for way in ("better", "worse") if ways[way]]
            deck = "it" if sentences else "the new deck"
            how = f"{' and '.join(moved)} of {counted(len(group.shifts), 'key figure')}"
            sentences.append(f"Between {who} {deck} is {how if moved else 'not clearly better or worse'}.")
        return " ".join(sentences)

    @property
    def headline(self) -> str:
        """How many figures really moved."""
        shifts = [shift for section in self.sections for shift in section.shifts]
        real, key = sum(shift.is_real for shift in shifts), self.key_shifts
        if not any(shift.change.value for shift in shifts):
            return "Every figure is the same."
        if not real:
            return f"Every difference is only noise: none of {len(shifts):,} figures moved by more than chance."
        moved = f"{real:,} of {len(shifts):,} figures really moved"
        of_key = sum(shift.is_real for shift in key) or "none"
        return f"{moved}, among them {of_key} of the {counted(len(key), 'key figure')}."

    @property
    def rule_changes(self) -> dict[str, tuple[object, object]]:
        """The old value and the new of each house rule that differs, as plain values."""
        decks = (self.old.study.deck, self.new.study.deck)
        values = {key: [getattr(deck.rules, key) for deck in decks] for key in RULE_OPTIONS}
        return {
            key: (old and RULE_OPTIONS[key].written(old), new and RULE_OPTIONS[key].written(new))
            for key, (old, new) in values.items()
            if old != new
        }

    @property
    def left_out(self) -> list[str]:
        """What either report leaves out, the comparison does too."""
        return list(dict.fromkeys((*self.old.left_out, *self.new.left_out)))


def compare_decks(
    old: DeckFile, new: DeckFile, scope: Scope, pool: Pool, *, games: int | None, seed: int, effort: int
) -> Comparison:
    """Both decks play a report's games, on the same seeds."""
    games = games or min(usual_games(each.deck, scope) for each in (old, new))
    reports = [
        report_of(
            study_deck(each.deck, scope, pool, games=games, seed=seed, effort=effort), each.balance.report_targets
        )
        for each in (old, new)
    ]
    (experts, beginners), tables, (cards,) = (
        _family(*map(blocks, reports)) for blocks in (_key_figures, _tables, _cards)
    )
    return Comparison(reports[0], reports[1], diff_decks(old.deck, new.deck), experts, beginners, tables, cards)


def _family(old: Sequence[MeasureGroup], new: Sequence[MeasureGroup]) -> tuple[ShiftGroup, ...]:
    """The figures that both decks have."""
    before = {(block.key, measure.key): measure.estimate for block in old for measure in block.measures}

    def comparable(block: MeasureGroup, measure: Measure) -> bool:
        was = before.get((block.key, measure.key))
        if was is None or ("expert" in block.key and math.isinf((measure.estimate - was).high)):  # from just one deal
            return False
        return bool(not measure.is_bar or was.value or measure.estimate.value)

    known = {block.key for block in old}
    shared = [(block, [m for m in block.measures if comparable(block, m)]) for block in new if block.key in known]
    tests = _FAMILIES * sum(len(measures) for _, measures in shared)
    return tuple(
        ShiftGroup(block.key, block.title, tuple(_shift(before[block.key, each.key], each, tests) for each in measures))
        for block, measures in shared
    )


def _shift(old: Estimate, new: Measure, tests: int) -> Shift:
    change = new.estimate - old
    return Shift(new.key, new.label, new.unit, old, new.estimate, change, change.differs_from(0, tests), new.target)


def _key_figures(report: Report) -> Sequence[MeasureGroup]:
    rows, targets = report.expert.rows if report.expert else (), report.targets
    experts = (Measure(row.key, row.label, row.expert, row.unit, target=row.target) for row in rows)
    others = (
        Measure(each.key, each.label, each.estimate, target=targets.get(each.topic)) for each in report.key_figures
    )
    return [
        MeasureGroup("expert_key_figures", "Key figures, experts", tuple(experts)),
        MeasureGroup("key_figures", "Key figures, beginners", tuple(others)),
    ]


def _tables(report: Report) -> Sequence[MeasureGroup]:
    blocks = []
    for table in (*(report.expert.tables if report.expert else ()), *report.tables, *report.searched):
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
