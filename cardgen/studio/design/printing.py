"""What the Print tab asks for: the sheets as `cardgen build` would make them, and its PDFs."""

from functools import partial

from starlette.responses import Response
from starlette.routing import Route

from cardgen.build import with_flags
from cardgen.deck import DeckFile
from cardgen.deck.paper import PAPERS
from cardgen.deck.print_settings import Layout
from cardgen.deck.theme import THEMES
from cardgen.drawing.picture import Picture
from cardgen.errors import InputError
from cardgen.printing.outputs import sheets_part
from cardgen.printing.sheets import Sheets, deck_sheets
from cardgen.studio.design.background import Worker
from cardgen.studio.design.workbench import Workbench
from cardgen.studio.web.endpoints import Json, action, download, sentence, sentences
from cardgen.studio.web.fields import Fields
from cardgen.studio.web.pictures import Pictures

PAGES_AT_ONCE = 12
_RULEBOOK = "rulebook.pdf"
_PDF_LABELS = {
    "cards.pdf": "Cards",
    "back.pdf": "Card back",
    _RULEBOOK: "Rulebook",
    "extras.pdf": "Goal markers and summaries",
    "box.pdf": "Box",
    "calibration.pdf": "Calibration page",
}
_LAYOUTS = {
    Layout.SHARED: ("Shared cuts", "Fronts only, fewest cuts"),
    Layout.BLEED: ("With bleed", "Forgives a wandering knife"),
    Layout.FOLD: ("Fold over", "Backs, printed on one side"),
    Layout.DUPLEX_LONG: ("Both sides", "Turned on the long edge"),
    Layout.DUPLEX_SHORT: ("Both sides", "Turned on the short edge"),
    Layout.SINGLE: ("One a page", "For a print shop"),
}


class PrintRoutes:
    def __init__(self, bench: Workbench, printer: Worker) -> None:
        self._bench, self._printer = bench, printer
        self._pages = Pictures("sheets", capacity=4 * PAGES_AT_ONCE)

    def routes(self) -> list[Route]:
        return [action("/api/print", self._preview), action("/api/print/pdf", self._pdf), self._pages.route]

    def _preview(self, fields: Fields) -> Json:
        """The choices come back even where no sheet can be made, so that the user can make another."""
        deck_file = self._chosen(fields)
        paper = deck_file.printing.paper
        papers = dict.fromkeys([*PAPERS.values(), paper])
        choices = {
            "chosen": {"paper": paper.name, "layout": deck_file.printing.layout, "theme": deck_file.theme.name},
            "papers": [each.name for each in papers],
            "layouts": [{"name": name, "label": label, "note": note} for name, (label, note) in _LAYOUTS.items()],
            "themes": [{"name": name, "label": sentence(name.replace("-", " "))} for name in THEMES],
        }
        try:
            return choices | self._describe(deck_file, fields.whole("first", 0, 10**6) if "first" in fields else 0)
        except InputError as error:
            return choices | {"refused": sentences(error)}

    def _describe(self, deck_file: DeckFile, first: int) -> Json:
        sheets, part = deck_sheets(deck_file), sheets_part(deck_file)
        first = first if first < sheets.page_count else 0
        made = {_RULEBOOK, *(output.path for output in part.outputs)}
        numbers = range(sheets.page_count)[first : first + PAGES_AT_ONCE]
        return {
            "summary": sheets.summary,
            "warnings": [sentence(warning) for warning in part.warnings],
            "pages": [{"number": n + 1, "picture": self._pages.address(_page, sheets, n)} for n in numbers],
            "earlier": max(first - PAGES_AT_ONCE, 0) if first else None,
            "later": numbers.stop if numbers.stop < sheets.page_count else None,
            "pdfs": [{"name": name, "label": label} for name, label in _PDF_LABELS.items() if name in made],
        }

    def _pdf(self, fields: Fields) -> Response:
        name = fields.word("name", _PDF_LABELS)
        return download(name, self._printer.run(partial(_make_pdf, self._chosen(fields), name)))

    def _chosen(self, fields: Fields) -> DeckFile:
        """The deck with its edits, and with the page's choices in place of its own."""
        choices = {key: fields.text(key) for key in ("paper", "layout", "theme") if key in fields}
        return with_flags(self._bench.fresh_draft(), **choices)


def _page(sheets: Sheets, index: int) -> Picture:
    return sheets.pages[index]


def _make_pdf(deck_file: DeckFile, name: str) -> bytes:
    from cardgen.rulebook.outputs import rulebook_part

    part = rulebook_part(deck_file) if name == _RULEBOOK else sheets_part(deck_file)
    for output in part.outputs:
        if output.path == name:
            return output.make()
    raise InputError(f"these choices make no {name}.")
