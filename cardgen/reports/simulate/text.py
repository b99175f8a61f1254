"""The report for the terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from cardgen.reports.simulate.cards import CardTable, Trait
from cardgen.reports.simulate.formats import aim, shown, span, with_interval
from cardgen.reports.simulate.report import NOT_PEOPLE, Report
from cardgen.reports.simulate.tables import Block, Grid, Measure, TableFigures

WIDTH = 100


def report_text(report: Report) -> str:
    parts = [[f"{report.deck_name}: {report.source}.", "Each figure has its 95% interval in brackets."]]
    if report.study.depth:
        parts += [list(_verdict(report)), list(_key_figures(report))]
    parts += [list(_table(table)) for table in (*report.tables, *report.searched)]
    if report.skill:
        parts.append(["Skill: each bot's wins against each, in pipes, with the seats swapped", *_grid(report.skill)])
    if report.cards:
        parts += [list(part) for part in _cards(report.cards)]
    if report.deals:
        parts.append(["The deals", *(line for check in report.deals.lines for line in wrapped(check, "  "))])
    parts.append([line for note in (*report.left_out, NOT_PEOPLE) for line in wrapped(note)])
    return paragraphs(parts)


def paragraphs(parts: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(part) for part in parts if part)


def wrapped(text: str, indent: str = "", hanging: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False)


def aligned(rows: Sequence[Sequence[str]], indent: str = "  ") -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return [(indent + "  ".join(row)).rstrip() for row in padded]


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _verdict(report: Report) -> Iterator[str]:
    yield from wrapped(report.verdict.headline)
    for answer in report.verdict.answers:
        yield from wrapped(f"{answer.title}. {answer.text}", "  ", "  ")
    yield from wrapped(report.verdict.advice, "  ")


def _key_figures(report: Report) -> Iterator[str]:
    yield "Key figures"
    yield from aligned(
        [
            [each.label, with_interval(each.estimate), f"aim: {aim(report.targets.get(each.topic))}"]
            for each in report.key_figures
        ]
    )


def _table(table: TableFigures) -> Iterator[str]:
    yield f"{table.title}: {table.caption}"
    blocks = (*table.wins, *table.play)
    yield from aligned([[block.in_full(each), *_cells(each)] for block in blocks for each in block.measures])
    for block in table.spreads:
        yield from _spread(block)
    if table.goal_grid:
        yield "  Each goal's wins against each:"
        yield from _grid(table.goal_grid, "    ")


def _cells(measure: Measure) -> list[str]:
    return [f"{shown(measure.estimate.value, measure.unit):>6}", f"({span(measure.estimate, measure.unit)})"]


def _spread(block: Block, across: int = 3) -> Iterator[str]:
    cells = [f"{each.label:>5}: {with_interval(each.estimate)}" for each in block.measures if each.estimate.value]
    cells += [""] * (-len(cells) % across)
    yield f"  {block.title}:"
    yield from aligned([cells[start : start + across] for start in range(0, len(cells), across)])


def _grid(grid: Grid, indent: str = "  ") -> list[str]:
    cells = {pair: with_interval(share) for pair, share in grid.cells.items()}
    rows = [[row, *(cells.get((row, column), "-") for column in grid.names)] for row in grid.names]
    return aligned([["", *grid.names], *rows], indent)


def _cards(cards: CardTable) -> Iterator[Iterable[str]]:
    for variant in cards.variants:
        traits = [trait for trait in cards.traits if (variant, trait) in cards.columns]
        rows = [["card", *(trait.label.lower() + ", points" * (trait is Trait.EFFECT) for trait in traits)]]
        for row in cards.rows:
            figures = ((row.figures.get((variant, trait)), trait.unit) for trait in traits)
            rows.append([row.card.id, *(with_interval(figure, unit) if figure else "-" for figure, unit in figures)])
        yield [f"The cards in {variant}", *aligned(rows)]
    flagged = [[row.card.id, ", ".join(flag.text for flag in row.flags)] for row in cards.rows if row.flags]
    yield ["Cards that stand out by more than chance", *aligned(flagged)] if flagged else ["No card stands out."]
