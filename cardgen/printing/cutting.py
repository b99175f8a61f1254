"""Outlines for a cutting machine, each the size of the page that it cuts."""

from collections.abc import Iterator, Sequence

from cardgen.deck.paper import Paper
from cardgen.deck.print_settings import Layout
from cardgen.drawing.paths import Path, combine, line, rect
from cardgen.drawing.picture import Picture, Shape
from cardgen.printing.captions import in_spot
from cardgen.printing.geometry import Rect
from cardgen.printing.grid import SheetGrid
from cardgen.printing.net import Boxes

CUT, SCORE = "#ff0000", "#0000ff"  # a machine's software makes a layer of each colour
_WIDTH = 0.1


def card_outlines(grid: SheetGrid, cards: int) -> Picture:
    """The cuts round the first `cards` of a page. A cut that two cards share is made once."""
    rects, paper = [spot.rect for spot in grid.fronts[:cards]], grid.settings.paper
    if grid.settings.layout is Layout.SHARED:
        cuts = list(_shared_cuts(rects, grid.across.count))
    else:
        cuts = [rect(card.left, card.top, card.width, card.height) for card in rects]
    shapes = tuple(Shape(cut, stroke=CUT, width=_WIDTH) for cut in cuts)
    return Picture(paper.width, paper.height, shapes, title="Cut outlines of the cards")


def box_outlines(boxes: Boxes, paper: Paper) -> Picture:
    folds = Shape(combine(line(*fold) for fold in boxes.net.folds), stroke=SCORE, width=_WIDTH)
    net = in_spot(boxes.spot, folds, Shape(boxes.net.outline, stroke=CUT, width=_WIDTH))
    return Picture(paper.width, paper.height, (net,), title="Cut and score outlines of the box")


def _shared_cuts(cards: Sequence[Rect], columns: int) -> Iterator[Path]:
    rows = [cards[first : first + columns] for first in range(0, len(cards), columns)]
    stacks = [cards[first::columns] for first in range(len(rows[0]))]
    left, top = cards[0].left, cards[0].top
    yield line((left, top), (rows[0][-1].right, top))
    yield from (line((left, row[0].bottom), (row[-1].right, row[0].bottom)) for row in rows)
    yield from (line((stack[0].right, top), (stack[0].right, stack[-1].bottom)) for stack in stacks)
    yield line((left, top), (left, stacks[0][-1].bottom))
