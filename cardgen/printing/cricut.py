"""Pictures for a Cricut's print-then-cut. Its software prints its own marks, and cuts where a picture turns clear."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from cardgen.deck import DeckFile
from cardgen.deck.paper import PAPERS, millimetres
from cardgen.deck.print_settings import Layout, PrintSettings
from cardgen.drawing.colours import BLACK
from cardgen.drawing.paths import Path, rect
from cardgen.drawing.picture import Item, Picture, Shape
from cardgen.drawing.units import INCH
from cardgen.errors import InputError
from cardgen.printing.geometry import Rect, Spot, bounds_of
from cardgen.printing.grid import SLACK
from cardgen.printing.printed import Printed, front_picture, reverse_picture

DPI = 300
_AREAS = {PAPERS["a4"]: (7.2 * INCH, 10.62 * INCH), PAPERS["letter"]: (7.44 * INCH, 9.94 * INCH)}
_SPACINGS = 3.0, 2.0  # room for the bleed that the software adds. The wider is taken unless it costs paper


@dataclass(frozen=True)
class CricutPicture:
    """The cards of one sheet. The picture ends at their edges, as the software would crop it."""

    printed: tuple[Printed, ...]
    spots: tuple[Spot, ...]  # of the pieces that are cut. In the layout `fold` each is a front above its back

    @property
    def size(self) -> tuple[float, float]:
        """The width and height to type in."""
        bounds = bounds_of(spot.rect for spot in self.spots)
        return bounds.width, bounds.height

    def png(self, deck_file: DeckFile) -> bytes:
        """Each pixel is opaque or clear, since a soft edge would be traced as a ragged cut."""
        from cardgen.drawing.png import marked_png, to_image

        settings, bleed = deck_file.printing, 0.4  # under the edge, so that no pixel there is mixed with white
        art: list[Item] = []
        cuts: list[Path] = []
        for printed, spot in zip(self.printed, self.spots, strict=True):
            front, radius = spot.rect, settings.corners
            if settings.layout is Layout.FOLD:
                front = replace(front, height=settings.card_height)
                back = front.moved(0, front.height)
                art.append(reverse_picture(deck_file, printed, settings.card_width, bleed).centred(*back.centre, 180))
                hinge = rect(front.left + radius, front.bottom - 1, front.width - 2 * radius, 2)
                cuts += [back.outline(radius), hinge]
            art.append(front_picture(deck_file, printed, settings.card_width, bleed).centred(*front.centre, spot.turn))
            cuts.append(front.outline(radius))
        shapes = [Shape(cut, fill=BLACK) for cut in cuts]
        image, mask = (to_image(Picture(*self.size, tuple(items)), DPI) for items in (art, shapes))
        image.putalpha(mask.convert("L").point(lambda grey: 255 * (grey < 128)))
        return marked_png(image, dpi=(DPI, DPI))


def cricut_pictures(settings: PrintSettings, printed: Sequence[Printed]) -> list[CricutPicture]:
    """As few as hold these cards. Raises an `InputError` with a way out if none fits."""
    spots = max(_arrangements(settings), key=len)
    if not spots:
        longest = max(wide if settings.layout is Layout.FOLD else high for wide, high in _areas(settings))
        raise InputError(
            f"a card of {millimetres(settings.card_width, settings.card_height)} is too large for a Cricut's "
            f"print-then-cut. Use `--card {int(longest)}` or less, or `--cutter none`."
        )
    sheets = (tuple(printed[first : first + len(spots)]) for first in range(0, len(printed), len(spots)))
    return [CricutPicture(cards, spots[: len(cards)]) for cards in sheets]


def _areas(settings: PrintSettings) -> list[tuple[float, float]]:
    """Those of the papers that are no larger than the user's."""
    short, long = sorted((settings.paper.width, settings.paper.height))
    areas = [area for paper, area in _AREAS.items() if paper.width <= short + 0.5 and paper.height <= long + 0.5]
    if not areas:
        raise InputError(
            f"a Cricut's print-then-cut needs paper of at least A4 or Letter, and this is {settings.paper.name}. "
            "Use `--paper a4` or `--paper letter`, or `--cutter none`."
        )
    return areas


def _arrangements(settings: PrintSettings) -> Iterator[tuple[Spot, ...]]:
    gaps = _SPACINGS if settings.spacing is None else (settings.spacing,)
    folds = settings.layout is Layout.FOLD
    for gap, area, turn in product(gaps, _areas(settings), (0,) if folds else (0, 90)):
        wide, high = piece = (settings.card_width, settings.card_height * (1 + folds))[:: -1 if turn else 1]
        fitting = [int((room + gap + SLACK) / (side + gap)) for room, side in zip(area, piece, strict=True)]
        columns, rows = map(min, fitting, settings.grid or fitting)
        cells = product(range(rows), range(columns))
        yield tuple(Spot(Rect(column * (wide + gap), row * (high + gap), wide, high), turn) for row, column in cells)
