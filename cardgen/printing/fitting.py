"""When something doesn't fit the paper: the changes that would each make it fit."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from cardgen.deck.paper import LEAST_CARD, MOST_PAPER, PAPERS, Paper, millimetres
from cardgen.deck.print_settings import Layout, PrintSettings
from cardgen.errors import InputError
from cardgen.printing.grid import SheetGrid, best_grid

Fits = Callable[[PrintSettings], object]
_STEP = 0.5  # advice comes in half millimetres
_LEAST_USUAL_MARGIN = 4.0  # few printers reach closer to the edge


def grid_for(settings: PrintSettings) -> SheetGrid:
    if grid := best_grid(settings):
        return grid
    card = f"a card of {millimetres(settings.card_width, settings.card_height)}"
    bleed = f" with {millimetres(settings.printed_bleed)} of bleed" if settings.printed_bleed else ""
    back = ", its back" if settings.layout is Layout.FOLD else ""
    raise InputError(
        f"{card}{bleed}{back} and its cut marks don't fit on {settings.paper.name} paper with a margin of "
        f"{millimetres(settings.margin)}. What would fit: {'; or '.join(_cures(settings))}."
    )


def paper_that_fits(settings: PrintSettings, fits: Fits) -> str | None:
    """The smallest named paper, or else the size of a sheet that is large enough."""
    for paper in PAPERS.values():
        if fits(replace(settings, paper=paper)):
            return paper.name

    def sheet(length: int) -> Paper:
        return Paper(f"{length * 3 // 4}x{length}mm", length * 3 // 4, length)

    lengths = range(100, int(MOST_PAPER) + 1, 20)
    index = bisect_left(lengths, True, key=lambda length: bool(fits(replace(settings, paper=sheet(length)))))
    return sheet(lengths[index]).name if index < len(lengths) else None


def margin_that_saves_paper(settings: PrintSettings, cards: int) -> float | None:
    """The widest margin that needs fewer sheets, of those that many printers can keep."""
    now = sheets_for(cards, grid_for(settings).capacity)

    def saves(margin: float) -> bool:
        grid = best_grid(replace(settings, margin=margin))
        return grid is not None and sheets_for(cards, grid.capacity) < now

    margin = _largest(settings.margin, saves)
    return margin if margin is not None and margin >= _LEAST_USUAL_MARGIN else None


def sheets_for(cards: int, capacity: int) -> int:
    return -(-cards // capacity)


def _cures(settings: PrintSettings) -> list[str]:
    cures = []
    if paper := paper_that_fits(settings, best_grid):
        cures.append(f"{paper} paper")
    card = _largest(settings.card_width, lambda size: best_grid(replace(settings, card_width=size)))
    if card is not None and card >= LEAST_CARD:
        cures.append(f"a card of up to {millimetres(card, card / 2)}")
    if (bleed := _largest(settings.bleed, lambda size: best_grid(replace(settings, bleed=size)))) is not None:
        cures.append(f"a bleed of up to {millimetres(bleed)}")
    if (margin := _largest(settings.margin, lambda size: best_grid(replace(settings, margin=size)))) is not None:
        cures.append(f"a margin of up to {millimetres(margin)}")
    if settings.layout is not Layout.SHARED and best_grid(replace(settings, layout=Layout.SHARED)):
        cures.append("the layout `shared`")
    return [*cures, "the layout `single`, which makes each page the size of a card"]


def _largest(too_large: float, fits: Callable[[float], object]) -> float | None:
    steps = bisect_left(range(int(too_large / _STEP) + 1), True, key=lambda step: not fits(step * _STEP))
    return (steps - 1) * _STEP if steps else None
