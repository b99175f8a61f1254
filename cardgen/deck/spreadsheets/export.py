"""`export --to csv` and `--to xlsx`."""

from dataclasses import replace

from cardgen.deck.card_list import CARD_KEYS, Entry, cards_of, entries_of
from cardgen.deck.loader import DeckFile
from cardgen.deck.spreadsheets.card_rows import cells_of
from cardgen.deck.spreadsheets.cells import Cell
from cardgen.deck.spreadsheets.csv_files import write_csv
from cardgen.deck.spreadsheets.workbooks import write_workbook
from cardgen.files import Output, Part

_WRITERS = {"csv": write_csv, "xlsx": write_workbook}


def spreadsheet_part(deck_file: DeckFile, target: str) -> Part:
    """The cards of `deck_file.deck`, one a row with their notes, as `csv/cards.csv` or `xlsx/cards.xlsx`."""
    entries = _entries(deck_file)
    headings = list(dict.fromkeys(heading for entry in entries for heading, _ in entry.notes))
    rows: list[list[Cell]] = [[*CARD_KEYS, *headings]]
    for entry in entries:
        notes = dict(entry.notes)
        rows.append([*cells_of(entry).values(), *(notes.get(heading, "") for heading in headings)])
    name = f"cards.{target}"
    advice = [f"To keep your cards there, copy {name} to the deck's folder and write `cards: {name}` in the deck."]
    if any(entry.card.id in deck_file.included_ids for entry in entries):
        advice.append("It has the included cards too. To leave them out, name their deck after --since.")
    return Part(target, [Output(f"{target}/{name}", lambda: _WRITERS[target](rows), rows)], advice)


def _entries(deck_file: DeckFile) -> list[Entry]:
    """As the files list them, unless the deck has been cut down since."""
    written = [*deck_file.included, *deck_file.entries]
    if tuple(cards_of(written)) == deck_file.deck.cards:
        return written
    notes = {entry.card.id: entry.notes for entry in written}
    return [replace(entry, notes=notes.get(entry.card.id, ())) for entry in entries_of(deck_file.deck)]
