"""A comparison for the terminal, and as JSON."""

from collections.abc import Iterator, Sequence

from cardgen.deck.diff import Change
from cardgen.reports.simulate.comparison import HOW_NOISE_IS_JUDGED, Comparison, Shift, ShiftGroup
from cardgen.reports.simulate.data import Data
from cardgen.reports.simulate.formats import shown, to_data, with_interval
from cardgen.reports.simulate.report import NOT_PEOPLE
from cardgen.terminal import sections, table, wrapped


def comparison_text(comparison: Comparison) -> str:
    """Every key figure, and of the rest those that really moved."""
    old, new, key = comparison.old, comparison.new, comparison.key_figures
    summary = [
        f"In play: {comparison.headline}",
        *wrapped(f"Old: {old.verdict.headline}", 2, 2),
        *wrapped(f"New: {new.verdict.headline}", 2, 2),
    ]
    rest = (_moved(section) for section in comparison.sections if section is not key)
    notes = (f"Each deck: {new.source}.", HOW_NOISE_IS_JUDGED, *comparison.left_out, NOT_PEOPLE)
    figures = [f"{key.title}: old, new, and the change with its 95% interval", *_rows(key.shifts)]
    return sections(
        [list(_on_paper(comparison)), summary, figures, *rest, [s for note in notes for s in wrapped(note)]]
    )


def comparison_data(comparison: Comparison) -> Data:
    diff = comparison.diff
    return {
        "added": [card.id for card in diff.added],
        "removed": [card.id for card in diff.removed],
        "changed": [change.new.id for change in diff.changed],
        "renamed": {change.old.id: change.new.id for change in diff.renamed},
        "rules": {rule: {"old": old, "new": new} for rule, (old, new) in comparison.rule_changes.items()},
        "headline": comparison.headline,
        "verdicts": {"old": comparison.old.verdict.headline, "new": comparison.new.verdict.headline},
        "games": comparison.new.study.games,
        "seed": comparison.new.study.seed,
        "bots": comparison.new.bots,
        "figures": {
            section.key: {shift.key: _shift_data(shift) for shift in section.shifts} for section in comparison.sections
        },
        "notes": [HOW_NOISE_IS_JUDGED, *comparison.left_out, NOT_PEOPLE],
    }


def how_changed(change: Change) -> str:
    ways = [f"was {change.old.id}"] * (change.old.id != change.new.id) + ["redrawn"] * change.redrawn
    recounted = [f"count {change.old_count:,} to {change.new_count:,}"] * (change.old_count != change.new_count)
    return ", ".join(ways + recounted)


def rule_lines(comparison: Comparison) -> list[str]:
    def spelt(value: object) -> str:
        return "all" if value is None else str(value).lower()

    return [f"{rule} from {spelt(old)} to {spelt(new)}" for rule, (old, new) in comparison.rule_changes.items()]


def _on_paper(comparison: Comparison) -> Iterator[str]:
    diff = comparison.diff
    lists = {
        "Added": [card.id for card in diff.added],
        "Removed": [card.id for card in diff.removed],
        "Changed": [f"{change.new.id} ({how_changed(change)})" for change in diff.changed],
        "Renamed": [f"{change.new.id} ({how_changed(change)})" for change in diff.renamed],
        "House rules": rule_lines(comparison),
    }
    yield "On paper:" if any(lists.values()) else "On paper: the cards and the rules are the same."
    for what, names in lists.items():
        yield from wrapped(f"{what}: {', '.join(names)}", 2, 2) if names else ()


def _moved(section: ShiftGroup) -> list[str]:
    real, count = len(section.real), len(section.shifts)
    if not real:
        return []
    return [f"{section.title}: {real:,} of {count:,} figures really moved", *_rows(section.real)]


def _rows(shifts: Sequence[Shift]) -> list[str]:
    return table(
        [
            [
                shift.label,
                *(f"{shown(each.value, shift.unit):>6}" for each in (shift.old, shift.new)),
                with_interval(shift.change, shift.unit.of_change),
                shift.judgement,
            ]
            for shift in shifts
        ]
    )


def _shift_data(shift: Shift) -> Data:
    figures = {"old": shift.old, "new": shift.new, "change": shift.change}
    return {"label": shift.label, **{name: to_data(each) for name, each in figures.items()}, "noise": not shift.is_real}
