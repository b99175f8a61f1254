"""The report for the terminal."""

from collections.abc import Iterable, Iterator

from cardgen.reports.simulate.cards import CardMeasure, CardTable
from cardgen.reports.simulate.claims import Question, Standing
from cardgen.reports.simulate.formats import aim, percent, shown, span, with_interval
from cardgen.reports.simulate.report import NOT_PEOPLE, Report
from cardgen.reports.simulate.summary import Point
from cardgen.reports.simulate.tables import Crosstable, Measure, MeasureGroup, TableFigures
from cardgen.terminal import sections, table, wrapped
from engine.phrases import listed

_MOST_CARDS = 200  # rows of a table
_MOST_NAMED = 40  # cards in a list
_MARKS: dict[Standing | None, str] = {Standing.BAD: " !", Standing.UNCLEAR: " ?"}
_INTERVALS = "In brackets is the 95% interval: where the figure would probably lie after endless games."
_WHO = "Experts are bots that build and block, and beginners are bots that take what they can at once."
_MARKED = "! marks a figure that misses its aim, and ? one that needs more games."


def report_text(report: Report, *, cards: bool = False) -> str:
    """A whole report leaves most figures to its page, and those of each card too unless `cards` asks for them."""
    parts: list[Iterable[str]] = [wrapped(f"{report.deck_name}: {report.source}.")]
    if report.summary:
        parts += [wrapped(report.summary.headline), *map(_point, report.summary.points)]
        parts += [wrapped(f"{cause.title}. {' '.join(cause.sentences)}", hanging=2) for cause in report.causes]
        parts += [
            *map(_point, report.summary.notes),
            wrapped(f"{_WHO} {_INTERVALS} {_MARKED}"),
            *_key_rows(report),
            _seats(report),
            _missed_by_beginners(report),
        ]
    else:
        parts += [wrapped(_INTERVALS), _table(report.tables[0])]
    if report.skill:
        parts.append(["Skill: each bot's wins against each, in pipes, with the seats swapped", *_grid(report.skill)])
    if report.cards:
        parts += [*(_cards(report.cards) if cards or not report.summary else ()), _flagged(report.cards)]
    if report.deals and (cards or not report.summary or not report.deals.are_sound):
        parts.append(["The deals", *(line for check in report.deals.lines for line in wrapped(check, 2))])
    parts.append([line for note in (*report.left_out, NOT_PEOPLE) for line in wrapped(note)])
    if report.summary:  # by now it has scrolled out of the window
        parts.append(wrapped(f"In short: {report.summary.headline}"))
    return sections(parts)


def _point(point: Point) -> list[str]:
    if point.key == "next":
        return [point.question, *(line for step in point.sentences for line in wrapped(f"- {step}", 2, 2))]
    return wrapped(f"{point.question} {point.text}", hanging=2)


def _key_rows(report: Report) -> Iterator[list[str]]:
    for title, of_fairness in (("Depth", False), ("Fairness", True)):
        rows = [
            [
                f"  {row.label}",
                aim(row.target, row.unit),
                with_interval(row.expert, row.unit) + _MARKS.get(row.standing, ""),
                shown(row.beginner.value, row.unit) if row.beginner else "",
            ]
            for row in (report.expert.rows if report.expert else ())
            if row.is_of_fairness == of_fairness
        ]
        yield table([[title, "experts' aim", "experts", "beginners"], *rows], 0) if rows else []


def _missed_by_beginners(report: Report) -> list[str]:
    marks = [(each, report.verdict.standing_of(each.estimate, each.topic)) for each in report.key_figures]
    rows = [
        [f"  {each.label}", aim(report.targets.get(each.topic)), with_interval(each.estimate) + _MARKS[standing]]
        for each, standing in marks
        if standing in _MARKS
    ]
    return table([["Beginners: off target or in doubt", "their aim", ""], *rows], 0) if rows else []


def _seats(report: Report) -> list[str]:
    played = (*(report.expert.tables if report.expert else ()), *report.tables, *report.searched)
    answers = (*(report.expert.verdict.answers if report.expert else ()), *report.verdict.answers)
    marks = {
        id(claim.tally): _MARKS[standing]
        for answer in answers
        if answer.question is Question.SEATS
        for standing, claims in ((Standing.UNCLEAR, answer.doubts), (Standing.BAD, answer.faults))
        for claim in claims
    }
    cells = {
        (each.title, each.players): " ".join(f"{percent(seat.estimate.value):>5}" for seat in each.wins[0].measures)
        + marks.get(id(each.tally), "")
        for each in played
    }
    columns = dict.fromkeys(each.players for each in played)
    rows = [[f"  {each.title}", *(cells.get((each.title, who), "") for who in columns)] for each in report.tables]
    return table([["Wins by seat, from the first", *columns], *rows], 0)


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
        for row in cards.rows[:_MOST_CARDS]:
            figures = ((row.figures.get((variant, measure)), measure.unit) for measure in measures)
            rows.append([row.card.id, *(with_interval(figure, unit) if figure else "-" for figure, unit in figures)])
        first = f", the first {_MOST_CARDS}. --json and --out have them all" * (len(cards.rows) > _MOST_CARDS)
        yield [f"The cards in {variant}{first}", *table(rows)]


def _flagged(cards: CardTable) -> list[str]:
    ids: dict[str, list[str]] = {}
    for row in cards.rows:
        for flag in row.flags:
            ids.setdefault(flag.text, []).append(row.card.id)
    lines = [line for text in ids for line in wrapped(f"{text}: {listed(ids[text], most=_MOST_NAMED)}", 2, 2)]
    return ["Cards that stand out by more than chance", *lines] if ids else ["No card stands out."]
