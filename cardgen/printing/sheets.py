"""Pages of cards: the grid, drawn."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from cardgen.deck import DeckFile
from cardgen.deck.paper import millimetres
from cardgen.deck.print_settings import Layout
from cardgen.drawing.colours import BLACK
from cardgen.drawing.paths import combine, line, rect
from cardgen.drawing.picture import Group, Item, Picture, Shape
from cardgen.printing.captions import advice, heading, version_mark
from cardgen.printing.fitting import grid_for, sheets_for
from cardgen.printing.geometry import Spot
from cardgen.printing.grid import SheetGrid
from cardgen.printing.printed import Printed, back_picture, deck_name, extras_of, front_picture
from engine import Card
from engine.phrases import counted

_MARK_WIDTH = 0.15
_KNIFE = "Cut with a knife from mark to mark, never to the paper's edge"
_ADVICE = {
    Layout.SHARED: f"{_KNIFE}, so every mark stays: first across, then down, and the outer two last.",
    Layout.BLEED: f"{_KNIFE}, so every mark stays.",
    Layout.FOLD: f"Score the dashed line, fold with the print outside, and glue. {_KNIFE}.",
    Layout.DUPLEX_LONG: f"Print on both sides, turned on the long edge. {_KNIFE}.",
    Layout.DUPLEX_SHORT: f"Print on both sides, turned on the short edge. {_KNIFE}.",
}


@dataclass(frozen=True)
class Sheets:
    """The pages of one PDF. Nothing is drawn until `pages` is asked for."""

    deck_file: DeckFile
    subject: str  # in each page's heading
    printed: tuple[Printed, ...]
    grid: SheetGrid | None  # None in the layout `single`

    @property
    def title(self) -> str:
        return f"{deck_name(self.deck_file)}: {self.subject}"

    @property
    def capacity(self) -> int:
        return self.grid.capacity if self.grid else 1

    @property
    def sheet_count(self) -> int:
        return sheets_for(len(self.printed), self.capacity)

    @property
    def page_count(self) -> int:
        return self.sheet_count * (2 if self.deck_file.printing.layout.is_duplex else 1)

    @property
    def trim(self) -> float | None:
        """How far inside the page's edge a print shop cuts."""
        return None if self.grid else self.deck_file.printing.bleed

    @property
    def summary(self) -> str:
        settings, pages = self.deck_file.printing, counted(self.page_count, "page")
        cards = f"{counted(len(self.printed), 'card')} of {millimetres(settings.card_width, settings.card_height)}"
        if not self.grid:
            return f"{cards}, one a page with {millimetres(settings.bleed)} of bleed, on {pages}."
        sheets = f" ({counted(self.sheet_count, 'sheet')}, both sides)" if settings.layout.is_duplex else ""
        return f"{cards}, {self.capacity} a page, on {pages} of {settings.paper.name}{sheets}."

    @cached_property
    def pages(self) -> tuple[Picture, ...]:
        size = self.deck_file.printing.card_width, self.deck_file.printing.printed_bleed
        front_of = {printed: front_picture(self.deck_file, printed, *size) for printed in dict.fromkeys(self.printed)}
        if not self.grid:
            return tuple(front_of[printed] for printed in self.printed)
        paper = self.deck_file.printing.paper
        return tuple(
            Picture(paper.width, paper.height, tuple(items), title=f"{self.title}, page {number}")
            for number, items in enumerate(self._sides(self.grid, front_of), 1)
        )

    @cached_property
    def back(self) -> Picture:
        return back_picture(self.deck_file, self.deck_file.printing.card_width, self.deck_file.printing.printed_bleed)

    def _sides(self, grid: SheetGrid, front_of: dict[Printed, Picture]) -> Iterator[list[Item]]:
        layout, version = grid.settings.layout, version_mark(self.deck_file)
        guides = [*_guides(grid), advice(grid.captions[1], f"Print at 100%. {_ADVICE[layout]}")]

        def page_heading(number: int) -> Item:
            facts = self.subject, f"version {version}", f"page {number} of {self.page_count}"
            return heading(grid.captions[0], self.deck_file, facts)

        def backs(placed: Iterable[tuple[Printed, Spot]]) -> Iterator[Item]:
            # Markers and summaries show their face on both sides, so that none is shuffled into the deck.
            for printed, spot in placed:
                yield _placed(self.back if isinstance(printed, Card) else front_of[printed], grid.back_of(spot))

        for sheet, first in enumerate(range(0, len(self.printed), grid.capacity), 1):
            placed = list(zip(self.printed[first : first + grid.capacity], grid.fronts, strict=False))
            items = [*(_placed(front_of[printed], spot) for printed, spot in placed), *guides]
            if layout.is_duplex:
                area = grid.printable
                within_margin = Group(tuple(backs(placed)), clip=rect(area.left, area.top, area.width, area.height))
                yield [*items, page_heading(2 * sheet - 1)]
                yield [within_margin, page_heading(2 * sheet)]
            else:
                yield [*items, *(backs(placed) if layout is Layout.FOLD else ()), page_heading(sheet)]


def lay_out(deck_file: DeckFile, subject: str, printed: Iterable[Printed]) -> Sheets:
    settings = deck_file.printing
    return Sheets(deck_file, subject, tuple(printed), None if settings.layout is Layout.SINGLE else grid_for(settings))


def deck_sheets(deck_file: DeckFile) -> Sheets:
    return lay_out(deck_file, "cards", deck_file.deck.cards)


def extra_sheets(deck_file: DeckFile) -> Sheets:
    return lay_out(deck_file, "extras", extras_of(deck_file))


def _placed(picture: Picture, spot: Spot) -> Item:
    return picture.centred(*spot.rect.centre, spot.turn)


def _guides(grid: SheetGrid) -> Iterator[Item]:
    yield Shape(combine(line(*mark) for mark in grid.marks), stroke=BLACK, width=_MARK_WIDTH)
    if grid.fold:
        yield Shape(line(*grid.fold), stroke=BLACK, width=_MARK_WIDTH, dash=(2, 1.5))
