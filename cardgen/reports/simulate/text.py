"""The report for the terminal."""

from collections.abc import Iterable, Iterator

from cardgen.reports.simulate.cards import CardMeasure, CardTable
from cardgen.reports.simulate.formats import aim, shown, span, with_interval
from cardgen.reports.simulate.report import NOT_PEOPLE, Report
from cardgen.reports.simulate.tables import Crosstable, Measure, MeasureGroup, TableFigures
from cardgen.terminal import sections, table, wrapped


def report_text(report: Report) -> str:
    parts = [[f"{report.deck_name}: {report.source}.", "Each figure has its 95% interval in brackets."]]
    if report.study.scope:
        parts += [list(_verdict(report)), list(_key_figures(report))]
    parts += [list(_table(each)) for each in (*report.tables, *report.searched)]
    if report.skill:
        parts.append(["Skill: each bot's wins against each, in pipes, with the seats swapped", *_grid(report.skill)])
    if report.cards:
        parts += [list(part) for part in _cards(report.cards)]
    if report.deals:
        parts.append(["The deals", *(line for check in report.deals.lines for line in wrapped(check, 2))])
    parts.append([line for note in (*report.left_out, NOT_PEOPLE) for line in wrapped(note)])
    return sections(parts)


def _verdict(report: Report) -> Iterator[str]:
    yield from wrapped(report.verdict.headline)
    for answer in report.verdict.answers:
        yield from wrapped(f"{answer.title}. {answer.text}", 2, 2)
    yield from wrapped(report.verdict.advice, 2)


def _key_figures(report: Report) -> Iterator[str]:
    yield "Key figures"
    yield from table(
        [
            [each.label, with_interval(each.estimate), f"aim: {aim(report.targets.get(each.topic))}"]
            for each in report.key_figures
        ]
    )


def _table(figures: TableFigures) -> Iterator[str]:
    yield f"{figures.title}: {figures.caption}"
    blocks = (*figures.wins, *figures.play)
    yield from table([[block.in_full(each), *_cells(each)] for block in blocks for each in block.measures])
    for block in figures.spreads:
        yield from _spread(block)
    if figures.goal_grid:
        yield "  Each goal's wins against each:"
        yield from _grid(figures.goal_grid, 4)


def _cells(measure: Measure) -> list[str]:
    return [f"{shown(measure.estimate.value, measure.unit):>6}", f"({span(measure.estimate, measure.unit)})"]


def _spread(block: MeasureGroup, across: int = 3) -> Iterator[str]:
    cells = [f"{each.label:>5}: {with_interval(each.estimate)}" for each in block.measures if each.estimate.value]
    cells += [""] * (-len(cells) % across)
    yield f"  {block.title}:"
    yield from table([cells[start : start + across] for start in range(0, len(cells), across)])


def _grid(grid: Crosstable, indent: int = 2) -> list[str]:
    cells = {pair: with_interval(share) for pair, share in grid.cells.items()}
    rows = [[row, *(cells.get((row, column), "-") for column in grid.names)] for row in grid.names]
    return table([["", *grid.names], *rows], indent)


def _cards(cards: CardTable) -> Iterator[Iterable[str]]:
    for variant in cards.variants:
        measures = [measure for measure in cards.measures if (variant, measure) in cards.columns]
        rows = [
            ["card", *(measure.label.lower() + ", points" * (measure is CardMeasure.EFFECT) for measure in measures)]
        ]
        for row in cards.rows:
            figures = ((row.figures.get((variant, measure)), measure.unit) for measure in measures)
            rows.append([row.card.id, *(with_interval(figure, unit) if figure else "-" for figure, unit in figures)])
        yield [f"The cards in {variant}", *table(rows)]
    flagged = [[row.card.id, ", ".join(flag.text for flag in row.flags)] for row in cards.rows if row.flags]
    yield ["Cards that stand out by more than chance", *table(flagged)] if flagged else ["No card stands out."]
