"""The balancer's result for the terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardgen.deck.diff import diff_decks
from cardgen.reports.balance.proposal import Proposal, games_before
from cardgen.reports.simulate.formats import aim, aim_data, shown, to_data, unit_of, with_interval
from cardgen.reports.simulate.report import NOT_PEOPLE
from cardgen.terminal import sections, table, wrapped
from engine.balance.judging import meets
from engine.match import QUICK_EXPERT
from engine.phrases import counted
from engine.rules.cards import Layer
from engine.rules.house_rules import Variant
from engine.simulate.fairness import KeyFigure
from engine.simulate.targets import CRITERIA, Topic, topics_of


def balance_text(result: Proposal) -> str:
    """What `cardgen balance` prints."""
    notes = [line for note in _notes(result) for line in wrapped(note)]
    tables = [_table(result, bot) for bot in result.games]
    return sections([wrapped(_headline(result)), list(_on_paper(result)), *tables, notes])


def balance_data(result: Proposal) -> dict[str, Any]:
    """What `cardgen balance --json` prints."""
    return {
        "ok": not result.missed and not result.stopped,
        "before": _figures_data(result.before, result),
        "after": _figures_data(result.after, result),
        "missed": [figure.key for figure in result.missed],
        "changes": result.cards_changed,
        **_card_lists(result),
        "games": result.games.get("greedy", max(result.games.values(), default=0)),
        "games_by_bot": dict(result.games),
        "searched": result.searched,
        "seed": result.seed,
        "stopped": result.stopped,
        "written": [result.new.path, *([result.new.sheet.path] if result.new.sheet else [])],
        "notes": list(_notes(result)),
    }


def verdict(result: Proposal) -> str:
    """A sentence on the targets, such as "It misses 2 of 14 targets."."""
    if result.missed:
        return f"It misses {len(result.missed)} of {counted(len(result.after), 'target')}."
    return "It meets every target that was measured." if result.after else "No target was measured."


def method(result: Proposal) -> str:
    """The games that the figures come from. Empty if none was played."""
    if not result.games:
        return ""
    before = games_before(result.games) if result.cards_changed else result.games
    games = [
        f"{counted(count, 'game')} between {QUICK_EXPERT if bot == 'expert' else bot} bots"
        + (f" ({before[bot]:,} for the old deck)" if before[bot] != count else "")
        for bot, count in result.games.items()
    ]
    return (
        f"Each figure is from {', or '.join(games)}, on seed {result.seed}, which the search never played. "
        f"In brackets is its 95% interval. {NOT_PEOPLE}"
    )


def _headline(result: Proposal) -> str:
    changed = f"with {counted(result.cards_changed, 'card') if result.cards_changed else 'no card'} changed"
    if result.stopped:
        return f"Stopped. The best deck so far is in {result.new.path}, {changed}."
    return f"Wrote {result.new.path}, {changed}. {verdict(result)}"


def _card_lists(result: Proposal) -> dict[str, list[str]]:
    diff = diff_decks(result.old.deck, result.new.deck)
    return {
        "changed": [change.new.id for change in (*diff.changed, *diff.renamed)],
        "added": [card.id for card in diff.added],
        "removed": [card.id for card in diff.removed],
    }


def _on_paper(result: Proposal) -> Iterator[str]:
    for what, ids in _card_lists(result).items():
        yield from wrapped(f"{what.capitalize()}: {', '.join(ids)}", hanging=2) if ids else ()


def _table(result: Proposal, bot: str) -> list[str]:
    before = {figure.key: shown(figure.estimate.value, unit_of(figure.topic)) for figure in result.before}
    rows = [
        [
            figure.label.removesuffix(", against the mean"),
            before.get(figure.key, "-"),
            with_interval(figure.estimate, unit_of(figure.topic)),
            aim(result.targets[figure.topic], unit_of(figure.topic)),
            "met" if meets(figure, result.targets) else "MISSED",
        ]
        for figure in result.after
        if CRITERIA[figure.topic].bot == bot
    ]
    return table([[f"Between {bot} bots", "Before", "After", "Target", ""], *rows])


def _notes(result: Proposal) -> Iterator[str]:
    missed = {figure.topic for figure in result.missed}
    yield from filter(None, [method(result)])
    if result.unmeasured and not result.stopped:
        yield f"Not measured, as the deck is too small or nothing was collected: {', '.join(result.unmeasured)}."
    if close := sum(_may_be_chance(figure, result) for figure in result.missed):
        yield (
            f"For {counted(close, 'missed figure')} the interval reaches into the target, so the miss may be chance. "
            "More --games would tell."
        )
    if missed & {Topic.SEATS, Topic.EXPERT_SEATS}:
        yield "A seat has an edge. `cardgen simulate` recommends a head start that evens it."
    if Layer.PIPES not in result.old.balance.brief.layers and any(each.of == Variant.PIPES for each in result.missed):
        yield "Only floors may change, and no floor bears on the game of `pipes`."
    if "expert" in result.games and len(missed.intersection(topics_of("greedy"))) > 1:
        yield "A deep deck seldom meets greedy's targets too. `greedy: off` under `targets:` turns them all off."
    if missed and {card.id for card in result.new.deck.designs} <= result.old.balance.brief.locked:
        yield "Every card is locked or included from another deck, so none could change."
    elif missed and not result.stopped:
        yield "To get closer, raise --budget, ease the limits under `balance:`, or turn a target off there."
    yield from result.notes
    if result.cards_changed:
        yield f"See the new cards with `cardgen compare {result.old.path} {result.new.path}`."


def _may_be_chance(figure: KeyFigure, result: Proposal) -> bool:
    least, most = result.targets[figure.topic]
    return not result.stopped and figure.estimate.low <= most and figure.estimate.high >= least


def _figures_data(figures: Sequence[KeyFigure], result: Proposal) -> dict[str, Any]:
    return {
        figure.key: {
            "label": figure.label + (", search bots" if figure.topic is Topic.SEARCH_LAYERS else ""),
            **to_data(figure.estimate),
            "target": aim_data(result.targets[figure.topic]),
            "met": meets(figure, result.targets),
        }
        for figure in figures
    }
