"""The balancer's result for the terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardgen.deck.diff import diff_decks
from cardgen.reports.balance.run import Balanced, search_games
from cardgen.reports.simulate.formats import aim, to_data, with_interval
from cardgen.reports.simulate.report import NOT_PEOPLE
from cardgen.terminal import sections, table, wrapped
from engine.balance.judging import meets
from engine.phrases import counted
from engine.simulate.fairness import Figure
from engine.simulate.targets import Topic


def balance_text(result: Balanced) -> str:
    notes = [line for note in _notes(result) for line in wrapped(note)]
    return sections([wrapped(_headline(result)), list(_on_paper(result)), _table(result), notes])


def balance_data(result: Balanced) -> dict[str, Any]:
    return {
        "ok": not result.missed and not result.stopped,
        "before": _figures_data(result.before, result),
        "after": _figures_data(result.after, result),
        "missed": [figure.key for figure in result.missed],
        "changes": result.changes,
        **_card_lists(result),
        "games": result.games,
        "seed": result.seed,
        "stopped": result.stopped,
        "written": [result.out, *([result.new.sheet.path] if result.new.sheet else [])],
        "notes": list(_notes(result)),
    }


def _headline(result: Balanced) -> str:
    changed = f"with {counted(result.changes, 'card')} changed" if result.changes else "with no card changed"
    if result.stopped:
        return f"Stopped. The best deck so far is in {result.out}, {changed}."
    if result.missed:
        return (
            f"Wrote {result.out}, {changed}. It misses {len(result.missed)} of {counted(len(result.after), 'target')}."
        )
    return f"Wrote {result.out}, {changed}. It meets every target that was measured."


def _card_lists(result: Balanced) -> dict[str, list[str]]:
    diff = diff_decks(result.old.deck, result.new.deck)
    return {
        "changed": [change.new.id for change in (*diff.changed, *diff.renamed)],
        "added": [card.id for card in diff.added],
        "removed": [card.id for card in diff.removed],
    }


def _on_paper(result: Balanced) -> Iterator[str]:
    for what, ids in _card_lists(result).items():
        yield from wrapped(f"{what.capitalize()}: {', '.join(ids)}", hanging=2) if ids else ()


def _table(result: Balanced) -> list[str]:
    before = {figure.key: with_interval(figure.estimate) for figure in result.before}
    rows = [
        [
            figure.label,
            before.get(figure.key, "-"),
            with_interval(figure.estimate),
            aim(result.targets[figure.topic]),
            "MISSED" if figure in result.missed else "met",
        ]
        for figure in result.after
    ]
    return table([["", "Before", "After", "Target", ""], *rows]) if rows else []


def _notes(result: Balanced) -> Iterator[str]:
    topics, missed = {figure.topic for figure in result.after}, {figure.topic for figure in result.missed}
    if topics:
        searched = search_games(result.games) * (Topic.SEARCH_LAYERS in topics)
        yield (
            f"Each figure is from {counted(result.games, 'game')} between greedy bots"
            + (f", or {searched:,} between search bots," if searched else "")
            + f" on seed {result.seed}, which the search never played. In brackets is its 95% interval. {NOT_PEOPLE}"
        )
    if result.unmeasured and not result.stopped:
        yield f"Not measured, as the deck is too small or nothing was collected: {', '.join(result.unmeasured)}."
    if Topic.SEATS in missed:
        yield "A seat has an edge. Play two games with the lead swapped, and add up the scores."
    if missed and not result.stopped:
        yield "To get closer, raise --budget, ease the limits under `balance:`, or turn a target off there."
    yield from result.notes
    if result.changes:
        yield f"See the new cards with `cardgen compare {result.old.path} {result.out}`."


def _figures_data(figures: Sequence[Figure], result: Balanced) -> dict[str, Any]:
    return {
        figure.key: {
            "label": figure.label,
            **to_data(figure.estimate),
            "target": result.targets[figure.topic],
            "met": meets(figure, result.targets),
        }
        for figure in figures
    }
