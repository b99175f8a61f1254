"""The files that `build` makes for the printer, and what it says about them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cardgen.deck import DeckFile
from cardgen.deck.paper import millimetres
from cardgen.deck.print_settings import CutMarks, Cutter, Layout, PageOrder, PrintSettings
from cardgen.drawing.pdf import to_pdf
from cardgen.drawing.svg import to_svg
from cardgen.drawing.units import INCH
from cardgen.files import Output, Part
from cardgen.files.signature import BLANK_SEAL, sealed
from cardgen.printing.box import box_page
from cardgen.printing.calibration import calibration_fits, calibration_pages
from cardgen.printing.captions import Captions
from cardgen.printing.cricut import CricutPicture, cricut_pictures
from cardgen.printing.cutting import Outlines, box_outlines, card_outlines
from cardgen.printing.fitting import grid_for, margin_that_saves_paper, paper_that_fits
from cardgen.printing.geometry import Rect
from cardgen.printing.net import fewest_boxes
from cardgen.printing.printed import look_of, text_warnings
from cardgen.printing.sheets import Sheets, deck_sheets, extra_sheets
from cardgen.printing.silhouette import ARM, LINE
from engine.phrases import counted

_NAME = "sheets"
_MOST_SLEEVE_ERROR = 0.06  # the share by which a sleeve may differ from two squares


def sheets_part(deck_file: DeckFile) -> Part:
    """The cards, the extras, the box and the calibration sheet. Raises `InputError` if the settings can't work."""
    cards, extras = deck_sheets(deck_file), extra_sheets(deck_file)
    parts = [
        _cards(cards),
        _extras(extras),
        _box(deck_file, len(cards.printed) + len(extras.printed)),
        _calibration(deck_file),
    ]
    return Part(
        _NAME,
        [output for part in parts for output in part.outputs],
        [note for part in parts for note in part.notes],
        [*text_warnings(deck_file), *_sleeve_warnings(deck_file.printing)],
    )


def sheet_outputs(sheets: Sheets) -> list[Output]:
    """The PDF of these sheets, and their files for a cutting machine."""
    key, grid = (look_of(sheets.deck_file), sheets.printed), sheets.grid
    outputs = [Output(f"{sheets.subject}.pdf", lambda: to_pdf(sheets.pages, sheets.title, sheets.trim), key)]
    if not grid:
        return outputs
    outlines = {name: card_outlines(grid, cards) for cards, name in sheets.cut_files.items()}
    outputs += [output for name, each in outlines.items() for output in _outline_outputs(name, each)]
    if grid.settings.cutter is Cutter.CRICUT:
        pictures = _for_cricut(sheets)
        outputs += [
            Output(f"cutting/{name}", partial(each.png, sheets.deck_file), key) for name, each in pictures.items()
        ]
        sizes = [f"{name}: {_cricut_size(picture)}." for name, picture in pictures.items()]
    elif grid.registration:
        sizes = [f"{name}.dxf: {_size_and_place(each.bounds)}." for name, each in outlines.items()]
    else:
        return outputs
    text = "\n".join(["What to type into the cutter's software after an import", "", *sizes, "", BLANK_SEAL, ""])
    return [*outputs, Output(f"cutting/{sheets.subject}.txt", sealed(text).encode)]


def sheet_notes(sheets: Sheets) -> list[str]:
    """What these sheets hold and how to print them, and what to type into a cutter's software."""
    if sheets.deck_file.printing.cutter is Cutter.CRICUT:
        return [_cricut_note(sheets)]
    return [f"{sheets.subject}.pdf: {sheets.summary} {_how_to_print(sheets)}", *_silhouette_note(sheets)]


def _cards(sheets: Sheets) -> Part:
    settings, key = sheets.deck_file.printing, look_of(sheets.deck_file)
    outputs, digits = sheet_outputs(sheets), max(2, len(str(sheets.page_count)))
    for index in range(sheets.page_count):
        outputs.append(Output(f"sheets/page-{index + 1:0{digits}}.svg", partial(_page_svg, sheets, index), key))
    if not sheets.grid:
        title = Captions(sheets.deck_file, "back").title
        outputs.append(Output("back.pdf", lambda: to_pdf([sheets.back], title, settings.bleed_of_backs), key))
    return Part(_NAME, outputs, [*sheet_notes(sheets), *_paper_saving(sheets)])


def _how_to_print(sheets: Sheets) -> str:
    settings, true_size, count = sheets.deck_file.printing, 'Print at 100% ("Actual size")', sheets.sheet_count
    by_hand = "cut right through at the marks" if settings.marks is CutMarks.GUILLOTINE else "cut from mark to mark"
    layout, cut = settings.layout, by_hand if settings.cutter is Cutter.NONE else "cut it in the machine"
    if layout is Layout.SINGLE:
        return "Give it to a print shop, with back.pdf."
    if layout is Layout.FOLD:
        return f"{true_size} on one side, fold on the dashed line, glue, and {cut}."
    if not layout.is_duplex:
        return f"{true_size} on one side of card stock, and {cut}."
    turned = f"turned on the {layout.removeprefix('duplex-')} edge, and cut from the front."
    if settings.backs is PageOrder.LAST:
        pages, rest = (
            ("page 1", "page 2 on its back") if count == 1 else (f"pages 1 to {count}", "the rest on their backs")
        )
        return f"{true_size}: first {pages}, then {rest}, {turned}"
    return f"{true_size} on both sides, {turned}"


def _silhouette_note(sheets: Sheets) -> Iterator[str]:
    if sheets.grid and (marks := sheets.grid.registration):
        bounds = card_outlines(sheets.grid, len(sheets.printed)).bounds
        yield (
            f"In Silhouette Studio turn on type 1 marks, {ARM:g} mm long, {LINE:g} mm thick and {marks.inset:g} mm in. "
            f"Open cutting/{sheets.subject}.dxf, and type in {_size_and_place(bounds)}. "
            "Each page names its own file and figures."
        )


def _cricut_note(sheets: Sheets) -> str:
    pictures = _for_cricut(sheets)
    first, *_ = pictures.values()
    folding = " Fold each piece in half, and glue it." if sheets.deck_file.printing.layout is Layout.FOLD else ""
    return (
        f"{_cricut_files(pictures)}: {counted(len(sheets.printed), 'card')}, "
        f"{len(first.printed)} a picture. Upload each to Design Space as a print-then-cut image, and type in "
        f"{_cricut_size(first)}. cutting/{sheets.subject}.txt has the size of each.{folding}"
    )


def _cricut_files(pictures: dict[str, CricutPicture]) -> str:
    first, *others = pictures
    return f"cutting/{first} to {others[-1]}" if others else f"cutting/{first}"


def _for_cricut(sheets: Sheets) -> dict[str, CricutPicture]:
    pictures = cricut_pictures(sheets.deck_file.printing, sheets.printed)
    digits = max(2, len(str(len(pictures))))
    return {f"{sheets.subject}-{at:0{digits}}.png": picture for at, picture in enumerate(pictures, 1)}


def _cricut_size(picture: CricutPicture) -> str:
    inches = " × ".join(f"{side / INCH:.3f}" for side in picture.size)
    return f"the size {millimetres(*picture.size)} ({inches} in) and the position X 0, Y 0"


def _size_and_place(bounds: Rect) -> str:
    place = f"X {millimetres(bounds.left)}, Y {millimetres(bounds.top)}"
    return f"the size {millimetres(bounds.width, bounds.height)} and the position of its top left corner, {place}"


def _paper_saving(sheets: Sheets) -> Iterator[str]:
    settings = sheets.deck_file.printing
    if (
        sheets.grid
        and settings.cutter is Cutter.NONE
        and (margin := margin_that_saves_paper(settings, len(sheets.printed)))
    ):
        capacity = grid_for(replace(settings, margin=margin)).capacity
        yield f"`--margin {margin:g}` fits {capacity} a page, if your printer can print that near the edge."


def _sleeve_warnings(settings: PrintSettings) -> Iterator[str]:
    if settings.sleeve and abs(settings.sleeve[1] / (2 * settings.sleeve[0]) - 1) > _MOST_SLEEVE_ERROR:
        yield (
            f"a sleeve of {millimetres(*settings.sleeve)} is not close to 2:1, so sleeved cards won't meet "
            "edge to edge, which spoils the game. Use sleeves such as 45x90mm."
        )


def _extras(sheets: Sheets) -> Part:
    if sheets.deck_file.printing.cutter is Cutter.CRICUT:
        files = _cricut_files(_for_cricut(sheets))
        note = f"{files}: goal markers and summary cards. cutting/extras.txt has the size of each."
    else:
        pages = counted(sheets.page_count, "page")
        note = f"extras.pdf: goal markers and summary cards, on {pages}. Print it the same way."
    return Part(_NAME, sheet_outputs(sheets), [note])


def _box(deck_file: DeckFile, cards: int) -> Part:
    settings = deck_file.printing
    boxes = fewest_boxes(settings, cards)
    if boxes is None:
        paper = paper_that_fits(settings, partial(fewest_boxes, cards=cards))
        cure = f"`--paper {paper}` has room for one." if paper else "Use smaller cards, or fewer."
        return Part(
            _NAME, [], [f"There is no box.pdf, since no box for these cards fits {settings.paper.name}. {cure}"]
        )
    title = Captions(deck_file, "box").title
    outputs = [
        Output("box.pdf", lambda: to_pdf([box_page(deck_file, boxes)], title), look_of(deck_file)),
        *_outline_outputs("box", box_outlines(boxes, settings.paper)),
    ]
    held = f"{boxes.cards} {'sleeved ' if settings.sleeve else ''}cards (with the extras)"
    note = f"box.pdf: a tuck box for {held} of {millimetres(settings.stock)} stock."
    if boxes.count > 1:
        times = "twice" if boxes.count == 2 else f"{boxes.count} times"
        note += f" One box for all won't fit {settings.paper.name}, so print it {times}."
    if settings.cutter is not Cutter.NONE and not boxes.registration:
        note += " Cut it by hand."
    return Part(_NAME, outputs, [note])


def _calibration(deck_file: DeckFile) -> Part:
    settings = deck_file.printing
    if not calibration_fits(settings):
        note = f"There is no calibration.pdf, which needs {paper_that_fits(settings, calibration_fits)} paper."
        return Part(_NAME, [], [note] if settings.layout.is_duplex else [])
    title = Captions(deck_file, "calibration").title
    output = Output("calibration.pdf", lambda: to_pdf(calibration_pages(deck_file), title), look_of(deck_file))
    note = "calibration.pdf: print it first, to find the offset that puts each back behind its front."
    return Part(_NAME, [output], [note] if settings.layout.is_duplex and not any(settings.offset) else [])


def _outline_outputs(name: str, outlines: Outlines) -> list[Output]:
    return [
        Output(f"cutting/{name}.svg", outlines.svg, outlines),
        Output(f"cutting/{name}.dxf", outlines.dxf, outlines),
    ]


def _page_svg(sheets: Sheets, index: int) -> bytes:
    return to_svg(sheets.pages[index]).encode()
