"""A comparison for the terminal, and as JSON."""

from cardgen.deck.diff import ChangedDesign
from cardgen.reports.simulate.comparison import HOW_NOISE_IS_JUDGED, Comparison, Shift
from cardgen.reports.simulate.data import Data
from cardgen.reports.simulate.formats import shown, to_data
from cardgen.reports.simulate.report import NOT_PEOPLE, efforts_of
from cardgen.terminal import sections, table, wrapped
from engine.phrases import counted, listed
from engine.rules.house_rules import RULE_OPTIONS

_MOST_ROWS = 10
_MOST_NAMES = 4
# Shown unless figures that really moved need the room.
_USUAL_KEYS = ("table_size.", "big_takes_", "expert_collected.", "expert_first_seat.", "expert_pipes_against_floors.")


def comparison_text(comparison: Comparison) -> str:
    """One screen: the verdict, and the key figures that moved or that matter most."""
    reports = {"Old": comparison.old, "New": comparison.new}
    verdict = wrapped(comparison.verdict)
    for name, report in reports.items():
        verdict += wrapped(f"{name}: {report.summary.headline}", 2, 2) if report.summary else []
    shifts = comparison.key_shifts
    wanted = [shift for shift in shifts if shift.is_real or shift.key.startswith(_USUAL_KEYS)]
    wanted.sort(
        key=lambda shift: (not shift.is_real, not shift.direction, shift not in comparison.expert_figures.shifts)
    )
    rows = [
        [
            f"  {shift.label}" + ", beginners" * (shift in comparison.key_figures.shifts),
            *(shown(each.value, shift.unit) for each in (shift.old, shift.new)),
            shift.judgement,
        ]
        for shift in shifts
        if shift in wanted[:_MOST_ROWS]
    ]
    figures = table([["Between expert bots, simulated", "old", "new"], *rows], 0, right=(1, 2))
    return sections([wrapped(_on_paper(comparison), hanging=2), verdict, figures, wrapped(comparison.headline)])


def comparison_data(comparison: Comparison) -> Data:
    """What --json prints."""
    diff = comparison.diff
    return {
        "added": [card.id for card in diff.added],
        "removed": [card.id for card in diff.removed],
        "changed": [change.new.id for change in diff.changed],
        "renamed": {change.old.id: change.new.id for change in diff.renamed},
        "rules": {rule: {"old": old, "new": new} for rule, (old, new) in comparison.rule_changes.items()},
        "headline": comparison.headline,
        "verdict": comparison.verdict,
        "summaries": {
            name: each.summary and each.summary.headline
            for name, each in (("old", comparison.old), ("new", comparison.new))
        },
        "verdicts": {"old": comparison.old.verdict.headline, "new": comparison.new.verdict.headline},
        "games": sum(run.tally.games for run in comparison.new.study.plain_runs),
        "seed": comparison.new.study.seed,
        "bots": list(efforts_of(comparison.new.study.plain_runs)),
        "figures": {
            section.key: {shift.key: _shift_data(shift) for shift in section.shifts} for section in comparison.sections
        },
        "notes": [HOW_NOISE_IS_JUDGED, *comparison.left_out, NOT_PEOPLE],
    }


def how_changed(change: ChangedDesign) -> str:
    """Such as "redrawn, count 1 to 2"."""
    ways = [f"was {change.old.id}"] * (change.old.id != change.new.id) + ["redrawn"] * change.redrawn
    recounted = [f"count {change.old_count:,} to {change.new_count:,}"] * (change.old_count != change.new_count)
    return ", ".join(ways + recounted)


def rule_lines(comparison: Comparison) -> list[str]:
    """Such as "hand from 5 to 4"."""

    def spelt(rule: str, value: object) -> str:
        return str(RULE_OPTIONS[rule].unset if value is None else value).lower().replace("'", "")

    changes = comparison.rule_changes.items()
    return [f"{rule} from {spelt(rule, old)} to {spelt(rule, new)}" for rule, (old, new) in changes]


def _on_paper(comparison: Comparison) -> str:
    diff = comparison.diff
    lists = {
        "added": diff.added,
        "removed": diff.removed,
        "changed": [change.new for change in diff.changed],
        "renamed": [change.new for change in diff.renamed],
    }
    few = sum(map(len, lists.values())) <= _MOST_NAMES
    changes = [
        f"{listed(card.id for card in cards) if few else counted(len(cards), 'design')} {what}"
        for what, cards in lists.items()
        if cards
    ]
    return f"On paper: {'; '.join([*changes, *rule_lines(comparison)]) or 'the cards and the rules are the same'}."


def _shift_data(shift: Shift) -> Data:
    figures = {"old": shift.old, "new": shift.new, "change": shift.change}
    return {
        "label": shift.label,
        **{name: to_data(each) for name, each in figures.items()},
        "noise": not shift.is_real,
        "direction": shift.direction or None,
    }
