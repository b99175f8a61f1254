"""Every file that the page hands out. Each is made by the code that `build` or `export` uses."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cardgen.deck import DeckFile
from cardgen.deck.on_paper import Edition, last_printed
from cardgen.errors import InputError
from cardgen.files import Output, Part, write_parts
from cardgen.files.signature import with_seal
from cardgen.printing.exports import Export, png_part
from cardgen.printing.outputs import sheets_part
from cardgen.printing.reprint import Reprint, plan_matching_reprint, reprint_part
from cardgen.studio.web.words import sentence

HOME, RULES, SHOPS, DATA = "Cards and box", "Rules and game night", "For a print shop", "Other programs"


@dataclass(frozen=True)
class Order:
    """What a file is made from."""

    deck_file: DeckFile
    out: Path
    with_extras: bool = True  # in an export
    picked: tuple[str, ...] = ()  # for a reprint: an id for each copy, in place of what has changed
    scope: str = "quick"  # of the report


@dataclass(frozen=True)
class Download:
    """One row of the table."""

    group: str | None  # None for a file that has its own place on the page
    label: str
    about: str
    part: Callable[[Order], Part]
    folder: str | None = None  # a zip file holds the part's files in this folder


def make(name: str, order: Order) -> tuple[bytes, list[str]]:
    """The file, and what its maker says about it."""
    row = DOWNLOADS[name]
    part = row.part(order)
    said = [sentence(getattr(warning, "message", warning)) for warning in part.warnings]
    notes = [note for note in part.notes if name in note or part.name not in ("sheets", "rulebook")]
    notes = [sentence(note.removeprefix(f"{part.name}: ")) for note in notes]
    if not (outputs := outputs_of(name, part)):
        raise InputError(" ".join(notes or said) or f"these choices make no {name}.")
    content = with_seal(outputs[0].make()) if row.folder is None else _zipped(outputs)
    return content, [*said, *filter(None, map(_without_commands, notes))]


def _without_commands(note: str) -> str:
    """Without the sentences that are of use only in a terminal or an editor."""
    return " ".join(each for each in re.split(r"(?<=\.) ", note) if not re.search(r"`|(?<!\S)--[a-z]", each))


def outputs_of(name: str, part: Part) -> list[Output]:
    """Those of a part's outputs that go into this download."""
    if (folder := DOWNLOADS[name].folder) is None:
        return [output for output in part.outputs if output.path.rpartition("/")[2] == name]
    return [output for output in part.outputs if output.path.startswith(folder)]


def is_of_the_sheets(name: str) -> bool:
    """Whether it depends on the print options that there is such a file."""
    return DOWNLOADS[name].part is _sheets


def plan_of(deck_file: DeckFile) -> Reprint:
    """What has changed since the deck was printed, in the look of the printed cards."""
    return plan_matching_reprint(Edition.of(deck_file), last_printed(deck_file))


def _zipped(outputs: Iterable[Output]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for output in outputs:
            archive.writestr(output.path, with_seal(output.make()))
    return content.getvalue()


def _sheets(order: Order) -> Part:
    return sheets_part(order.deck_file)


def _reprint(order: Order) -> Part:
    plan, deck = plan_of(order.deck_file), order.deck_file.deck
    if gone := [card_id for card_id in order.picked if card_id not in deck]:
        raise InputError(f"The deck no longer has a card called “{gone[0]}”.")
    if order.picked:
        plan = replace(plan, to_print=tuple(deck[card_id] for card_id in order.picked), to_take_out=(), notes=())
    return replace(reprint_part(replace(plan, since=plan.since if plan.to_take_out else None)), warnings=())


def _rulebook(order: Order) -> Part:
    from cardgen.rulebook.outputs import rulebook_part

    return rulebook_part(order.deck_file)


def _puzzles(order: Order) -> Part:
    from cardgen.rulebook.puzzles import puzzles_part

    return puzzles_part(order.deck_file)


def _report(order: Order) -> Part:
    from cardgen.reports.simulate.outputs import report_part
    from engine.simulate.pool import Pool

    with Pool() as pool:
        part = report_part(order.deck_file, order.scope, pool)
        (page,) = outputs_of("report.html", part)
        return replace(part, outputs=[replace(page, make=partial(bytes, page.make()))])  # while the pool is open


def _export(order: Order) -> Export:
    return Export(order.deck_file, with_extras=order.with_extras)


def _shop(target: str, order: Order) -> Part:
    from cardgen.printing.shops import shop_part

    return shop_part(_export(order), target)


def _tabletop(order: Order) -> Part:
    """The saved object names its pictures by their paths, so those go to the output folder."""
    from cardgen.printing.tabletop import tabletop_part

    part = tabletop_part(_export(order), order.out, None)
    written = write_parts(order.out, [part], inputs=order.deck_file.sources)
    where = f"Its pictures are in {(order.out / 'tts').resolve()}, and must stay there."
    return replace(part, notes=[*part.notes, where], warnings=[*part.warnings, *written.warnings])


def _spreadsheet(target: str, order: Order) -> Part:
    from cardgen.deck.spreadsheets.export import spreadsheet_part

    return spreadsheet_part(order.deck_file, target)


_FOR_A_SHOP = "Cards, box and rules at the shop’s sizes, and a list of what to order."
DOWNLOADS = {
    "cards.pdf": Download(HOME, "Cards", "The sheets shown above, for card stock.", _sheets),
    "back.pdf": Download(HOME, "Card back", "The back of every card.", _sheets),
    "extras.pdf": Download(HOME, "Goal markers and summaries", "Print them as you did the cards.", _sheets),
    "box.pdf": Download(HOME, "Box", "A tuck box to cut, fold and glue.", _sheets),
    "calibration.pdf": Download(HOME, "Calibration page", "Gives the Offset for printing on both sides.", _sheets),
    "cutting.zip": Download(HOME, "Files for a cutter", "For a Silhouette, a Cricut or a laser.", _sheets, "cutting/"),
    "leaflet.pdf": Download(RULES, "Leaflet", "Rules that fold into the box.", _rulebook),
    "rulebook.pdf": Download(RULES, "Rulebook", "The full rules, with figures.", _rulebook),
    "scorepad.pdf": Download(RULES, "Score pad", "For a match in which each player starts once.", _rulebook),
    "puzzles.pdf": Download(RULES, "Puzzles", "Positions from your deck, with the answers overleaf.", _puzzles),
    "tgc.zip": Download(SHOPS, "The Game Crafter", _FOR_A_SHOP, partial(_shop, "tgc"), "tgc/"),
    "mpc.zip": Download(SHOPS, "MakePlayingCards", _FOR_A_SHOP, partial(_shop, "mpc"), "mpc/"),
    "png.zip": Download(DATA, "Pictures", "A PNG file for each design.", lambda of: png_part(_export(of)), "png/"),
    "deck.json": Download(DATA, "Tabletop Simulator", "A saved object with the cards and the rules.", _tabletop),
    "cards.xlsx": Download(DATA, "Spreadsheet", "A row for each card.", partial(_spreadsheet, "xlsx")),
    "cards.csv": Download(DATA, "CSV file", "The same rows, as plain text.", partial(_spreadsheet, "csv")),
    "reprint.pdf": Download(None, "Reprint", "", _reprint),
    "reprint.zip": Download(None, "Reprint, with files for a cutter", "", _reprint, ""),
    "report.html": Download(None, "The whole report", "", _report),
}
