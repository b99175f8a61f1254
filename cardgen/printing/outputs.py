"""The files that `build` makes for the printer, and what it says about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from cardgen.deck import DeckFile
from cardgen.deck.paper import millimetres
from cardgen.deck.print_settings import Layout
from cardgen.drawing.pdf import to_pdf
from cardgen.drawing.picture import Picture
from cardgen.drawing.svg import to_svg
from cardgen.files import Output, Part
from cardgen.printing.box import box_page
from cardgen.printing.calibration import calibration_fits, calibration_pages
from cardgen.printing.cutting import box_outlines, card_outlines
from cardgen.printing.fitting import grid_for, margin_that_saves_paper, paper_that_fits
from cardgen.printing.net import fewest_boxes
from cardgen.printing.printed import deck_name, text_warnings
from cardgen.printing.reprint import plan_reprint, take_out_picture, tally
from cardgen.printing.sheets import Sheets, deck_sheets, extra_sheets, lay_out
from engine.phrases import counted

_TRUE_SIZE = 'Print at 100% ("Actual size")'
_HOW_TO_PRINT = {
    Layout.SHARED: f"{_TRUE_SIZE} on one side of card stock, and cut from mark to mark.",
    Layout.BLEED: f"{_TRUE_SIZE} on one side of card stock, and cut from mark to mark.",
    Layout.FOLD: f"{_TRUE_SIZE} on one side, fold on the dashed line, glue, and cut from mark to mark.",
    Layout.DUPLEX_LONG: f"{_TRUE_SIZE} on both sides, turned on the long edge, and cut from the front.",
    Layout.DUPLEX_SHORT: f"{_TRUE_SIZE} on both sides, turned on the short edge, and cut from the front.",
    Layout.SINGLE: "Give it to a print shop, with back.pdf.",
}
_NAME = "sheets"


def sheets_part(deck_file: DeckFile, *, since: DeckFile | None = None, card_ids: Sequence[str] = ()) -> Part:
    """With `since` or `card_ids` there is a reprint.pdf too. Raises `InputError` if no card fits the paper."""
    cards, extras = deck_sheets(deck_file), extra_sheets(deck_file)
    parts = [
        _cards(cards),
        _extras(extras),
        _box(deck_file, len(cards.printed) + len(extras.printed)),
        _calibration(deck_file),
    ]
    if since or card_ids:
        parts.append(_reprint(deck_file, since, card_ids))
    return Part(
        _NAME,
        [output for part in parts for output in part.outputs],
        [note for part in parts for note in part.notes],
        [*text_warnings(deck_file), *(warning for part in parts for warning in part.warnings)],
    )


def _look(deck_file: DeckFile) -> object:
    """All that any page depends on, as the key of an output."""
    return deck_file.deck, deck_file.theme, deck_file.printing, deck_file.rulebook


def _cards(sheets: Sheets) -> Part:
    key, digits = _look(sheets.deck_file), max(2, len(str(sheets.page_count)))
    outputs = [_pdf("cards.pdf", sheets), *_cutting(sheets, "cards")]
    for index in range(sheets.page_count):
        outputs.append(Output(f"sheets/page-{index + 1:0{digits}}.svg", partial(_page_svg, sheets, index), key))
    if not sheets.grid:
        title = f"{deck_name(sheets.deck_file)}: back"
        outputs.append(Output("back.pdf", lambda: to_pdf([sheets.back], title, sheets.trim), key))
    note = f"cards.pdf: {sheets.summary} {_HOW_TO_PRINT[sheets.deck_file.printing.layout]}"
    return Part(_NAME, outputs, [note, *_paper_saving(sheets)])


def _paper_saving(sheets: Sheets) -> Iterator[str]:
    settings = sheets.deck_file.printing
    if sheets.grid and (margin := margin_that_saves_paper(settings, len(sheets.printed))):
        capacity = grid_for(replace(settings, margin=margin)).capacity
        yield f"`--margin {margin:g}` fits {capacity} a page, if your printer can print that near the edge."


def _extras(sheets: Sheets) -> Part:
    pages = counted(sheets.page_count, "page")
    note = f"extras.pdf: goal markers and summary cards, on {pages}. Print it the same way."
    return Part(_NAME, [_pdf("extras.pdf", sheets), *_cutting(sheets, "extras")], [note])


def _box(deck_file: DeckFile, cards: int) -> Part:
    settings, key = deck_file.printing, _look(deck_file)
    boxes = fewest_boxes(settings, cards)
    if boxes is None:
        paper = paper_that_fits(settings, partial(fewest_boxes, cards=cards))
        cure = f"`--paper {paper}` has room for one." if paper else "Use smaller cards, or fewer."
        return Part(
            _NAME, [], [f"There is no box.pdf, since no box for these cards fits {settings.paper.name}. {cure}"]
        )
    outputs = [
        Output("box.pdf", lambda: to_pdf([box_page(deck_file, boxes)], f"{deck_name(deck_file)}: box"), key),
        Output("cutting/box.svg", lambda: _svg(box_outlines(boxes, settings.paper)), key),
    ]
    box = f"box.pdf: a tuck box for {boxes.cards} cards (with the extras) of {millimetres(settings.stock)} stock."
    more = f" One box for all won't fit {settings.paper.name}, so print it {boxes.count} times." * (boxes.count > 1)
    return Part(_NAME, outputs, [box + more])


def _calibration(deck_file: DeckFile) -> Part:
    settings = deck_file.printing
    if not calibration_fits(settings):
        note = f"There is no calibration.pdf, which needs {paper_that_fits(settings, calibration_fits)} paper."
        return Part(_NAME, [], [note] if settings.layout.is_duplex else [])
    title = f"{deck_name(deck_file)}: calibration"
    output = Output("calibration.pdf", lambda: to_pdf(calibration_pages(deck_file), title), _look(deck_file))
    note = "calibration.pdf: print it first, to find the offset that puts each back behind its front."
    return Part(_NAME, [output], [note] if settings.layout.is_duplex and not any(settings.offset) else [])


def _reprint(deck_file: DeckFile, since: DeckFile | None, card_ids: Sequence[str]) -> Part:
    plan = plan_reprint(deck_file, since, card_ids)
    sheets = lay_out(deck_file, "reprint", plan.to_print)
    outputs, notes = [], ["No card needs printing again, so there is no reprint.pdf."]
    if plan.to_print:
        outputs = [_pdf("reprint.pdf", sheets), *_cutting(sheets, "reprint")]
        notes = [f"reprint.pdf: {sheets.summary} It has {tally(plan.to_print)}."]
    if since and plan.to_take_out:
        outputs.append(Output("take-out.svg", lambda: _svg(take_out_picture(since, plan.to_take_out))))
        notes.append(f"Take out of the box: {tally(plan.to_take_out)}. take-out.svg shows them.")
    elif since:
        notes.append("No card needs taking out of the box.")
    return Part(_NAME, outputs, notes, plan.warnings)


def _pdf(name: str, sheets: Sheets) -> Output:
    key = _look(sheets.deck_file), sheets.printed
    return Output(name, lambda: to_pdf(sheets.pages, sheets.title, sheets.trim), key)


def _cutting(sheets: Sheets, name: str) -> Iterator[Output]:
    """One outline serves every sheet but a part-filled last one."""
    if grid := sheets.grid:
        first, last = min(len(sheets.printed), grid.capacity), len(sheets.printed) % grid.capacity
        yield Output(f"cutting/{name}.svg", lambda: _svg(card_outlines(grid, first)), (grid, first))
        if last not in (0, first):
            yield Output(f"cutting/{name}-last-page.svg", lambda: _svg(card_outlines(grid, last)), (grid, last))


def _page_svg(sheets: Sheets, index: int) -> bytes:
    return _svg(sheets.pages[index])


def _svg(picture: Picture) -> bytes:
    return to_svg(picture).encode()
