"""The report for programs: JSON, and the cards as CSV."""

import csv
import io
from typing import Any

from cardgen.reports.simulate.cards import CardFigures, CardTable, DealChecks
from cardgen.reports.simulate.formats import rounded, to_data
from cardgen.reports.simulate.report import NOT_PEOPLE, Report
from cardgen.reports.simulate.tables import Crosstable, TableFigures
from engine.simulate.tally import Tally, bots_of

Data = dict[str, Any]

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def report_data(report: Report) -> Data:
    """A single match has the keys of its one table at the top, and no verdict."""
    study, verdict = report.study, report.verdict
    data: Data = {
        "deck": study.deck.name,
        "games": study.games,
        "moves": sum(run.tally.moves for run in study.runs),
        "seed": study.seed,
        "bots": report.bots,
        "effort": report.effort,
    }
    if study.scope:
        answers = {each.question: {"standing": each.standing, "text": each.text} for each in verdict.answers}
        data["depth"] = study.scope
        data["verdict"] = {
            "standing": verdict.standing,
            "headline": verdict.headline,
            "answers": answers,
            "advice": verdict.advice,
        }
        data["tables"] = [_table(table) for table in (*report.tables, *report.searched)]
        data["skill"] = _grid(report.skill) if report.skill else None
    else:
        data |= _table(report.tables[0])
    data["key_figures"] = {
        each.key: {**to_data(each.estimate), "aim": report.targets.get(each.topic)} for each in report.key_figures
    }
    if report.cards:
        data["cards"] = [_card(row) for row in report.cards.rows]
    if report.deals:
        data["deals"] = _deals(report.deals)
    return data | {"notes": [*report.left_out, NOT_PEOPLE]}


def cards_csv(cards: CardTable) -> bytes:
    """With a byte order mark, without which Excel garbles ids in other scripts."""
    text = io.StringIO()
    writer = csv.writer(text)
    names = [f"{variant}_{measure}{end}" for variant, measure in cards.columns for end in ("", "_low", "_high")]
    writer.writerow(["id", "copies", *names, "flags"])
    for row in cards.rows:
        cells: list[float | None] = []
        for column in cards.columns:
            figure = row.figures.get(column)
            cells += (
                [rounded(round(number, 4)) for number in (figure.value, *figure.interval())] if figure else [None] * 3
            )
        writer.writerow([_as_text(row.card.id), row.copies, *cells, "; ".join(flag.text for flag in row.flags)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.lstrip().startswith(_STARTS_A_FORMULA) else cell


def _table(table: TableFigures) -> Data:
    tally, match = table.tally, table.tally.match
    blocks = (
        block for block in (*table.wins, *table.play, *table.spreads) if block.key not in ("wins_by_seat", "scores")
    )
    data = {
        "variant": match.variant,
        "players": match.players,
        "bots": bots_of(match),
        "engine": match.engine,
        "games": tally.games,
        "games_a_deal": len(match.lineups),
        "seats": [_seat(tally, seat) for seat in range(match.players)],
        **{block.key: {each.key: to_data(each.estimate) for each in block.measures} for block in blocks},
    }
    return data | ({"goal_against_goal": _grid(table.goal_grid)} if table.goal_grid else {})


def _seat(tally: Tally, seat: int) -> Data:
    wins, score = to_data(tally.seat_share(seat)), to_data(tally.score(seat))
    return {
        "seat": seat,
        "win_share": wins["value"],
        "interval": wins["interval"],
        "mean_score": score["value"],
        "score_interval": score["interval"],
    }


def _grid(grid: Crosstable) -> Data:
    return {
        row: {column: to_data(grid.cells[row, column]) for column in grid.names if (row, column) in grid.cells}
        for row in grid.names
    }


def _card(row: CardFigures) -> Data:
    figures = {f"{variant}_{measure}": to_data(figure) for (variant, measure), figure in row.figures.items()}
    return {"id": row.card.id, "copies": row.copies, **figures, "flags": [flag.text for flag in row.flags]}


def _deals(checks: DealChecks) -> Data:
    no_cap = {
        odds.colour: {"exact": rounded(odds.exact), **to_data(odds.simulated), "agrees": odds.agrees}
        for odds in checks.odds
    }
    p_value = None if checks.p_value is None else rounded(checks.p_value)
    return {"deals": checks.deals, "uniform": checks.uniform, "p_value": p_value, "no_cap": no_cap}
