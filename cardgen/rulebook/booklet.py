"""Set the rulebook on paper of any size. The type grows a little, so that the pages come out full."""

import io
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from reportlab.lib.units import mm

from cardgen.deck.paper import PAPERS
from cardgen.deck.print_settings import PrintSettings
from cardgen.deck.theme import Theme
from cardgen.drawing.pdf import PictureCanvas
from cardgen.drawing.picture import Picture
from cardgen.rulebook.banners import cover, foot, summary_title
from cardgen.rulebook.chapters import Chapters
from cardgen.rulebook.content import Content
from cardgen.rulebook.pagination import Column, paginate
from cardgen.rulebook.plates import spread
from cardgen.rulebook.typesetting import Typeset, Typesetter

# In mm at scale 1, which is A4's.
_MARGIN, _FOOT, _GUTTER, _UNDER_BANNER = 14.0, 8.0, 8.0, 7.0
_NARROWEST_COLUMN, _WIDEST_COLUMN, _MOST_COLUMNS = 70.0, 125.0, 3
_LEAST_TEXT = 60.0  # on tiny paper the margin gives way to this
_LEAST_SCALE = 0.8  # keeps the smallest type near 7 points

_RULES_ZOOMS = (1, 1.025, 1.05, 1.075, 1.1)
_SUMMARY_ZOOMS = (1.3, 1.22, 1.14, 1.06, 1, 0.92, 0.85)

Banner = Callable[[float, float], Picture]  # from the width and height of the text on a page


@dataclass(frozen=True)
class Area:
    """Where text may go on the paper, in mm, and how much larger than on A4 it is set."""

    left: float
    top: float
    width: float
    height: float
    scale: float
    columns: int

    @staticmethod
    def on(settings: PrintSettings) -> "Area":
        paper, a4 = settings.paper, PAPERS["a4"]
        short = min(paper.width, paper.height)
        natural = min(math.sqrt(paper.width * paper.height / (a4.width * a4.height)), short / a4.width)
        scale = max(natural, _LEAST_SCALE)
        margin = min(max(_MARGIN * natural, settings.margin), (short - _LEAST_TEXT) / 2)
        room = (paper.width - 2 * margin) / scale
        columns = min(max(int((room + _GUTTER) / (_NARROWEST_COLUMN + _GUTTER)), 1), _MOST_COLUMNS)
        width = min(room, columns * (_WIDEST_COLUMN + _GUTTER) - _GUTTER) * scale
        return Area((paper.width - width) / 2, margin, width, paper.height - 2 * margin - _FOOT * scale, scale, columns)


@dataclass(frozen=True)
class Setting:
    """A banner and what follows it, shared out among pages. Lengths are in mm before scaling."""

    scale: float
    banner: Picture
    column_width: float
    pieces: list[Typeset]
    pages: list[list[Column]]

    @property
    def cost(self) -> float:
        return sum(column.cost for page in self.pages for column in page)


def booklet_pdf(chapters: Chapters, settings: PrintSettings) -> bytes:
    words, theme, area = chapters.words, chapters.theme, Area.on(settings)
    rules_at = partial(_set, partial(cover, words, theme, spread(words.deck, theme)), [*chapters.rules()], theme, area)
    summary_at = partial(_set, partial(summary_title, words, theme), [*chapters.summary()], theme, area)
    rules, summary = min(map(rules_at, _RULES_ZOOMS), key=lambda setting: setting.cost), _on_one_page(summary_at)
    paper, title = settings.paper, words.text("title")
    canvas = PictureCanvas(file := io.BytesIO(), pagesize=(paper.width * mm, paper.height * mm))
    canvas.setTitle(title)
    for setting, name in ((rules, words.deck_name), (summary, words.text("summary"))):
        _bookmark(canvas, name, 0)
        for index in range(len(setting.pages)):
            if (number := canvas.getPageNumber()) > 1:
                line = foot(title, number, theme, area.width / area.scale)
                canvas.draw_picture(line, area.left * mm, area.top * mm, area.scale)
            canvas.translate(area.left * mm, (paper.height - area.top) * mm)
            canvas.scale(setting.scale, setting.scale)
            _draw_page(canvas, setting, index)
            canvas.showPage()
    canvas.save()
    return file.getvalue()


def _on_one_page(set_at: Callable[[float], Setting]) -> Setting:
    """As large as fits one page. Where nothing does, at the usual size on several."""
    return next((setting for setting in map(set_at, _SUMMARY_ZOOMS) if len(setting.pages) == 1), None) or set_at(1)


def _set(make_banner: Banner, contents: Sequence[Content], theme: Theme, area: Area, zoom: float) -> Setting:
    scale = area.scale * zoom
    width, height = area.width / scale, area.height / scale
    column_width = (width + _GUTTER) / area.columns - _GUTTER
    banner = make_banner(width, height)
    pieces = Typesetter(theme, column_width * mm, height * mm).typeset(contents)
    under_banner = max(height - banner.height - _UNDER_BANNER, 0)
    pages = paginate([piece.box for piece in pieces], area.columns, under_banner * mm, height * mm)
    return Setting(scale, banner, column_width, pieces, pages)


def _draw_page(canvas: PictureCanvas, setting: Setting, index: int) -> None:
    """The origin is at the top left corner of the text."""
    top = 0.0
    if index == 0:
        canvas.draw_picture(setting.banner, 0, -setting.banner.height * mm)
        top = (setting.banner.height + _UNDER_BANNER) * mm
    for across, column in enumerate(setting.pages[index]):
        for number, depth in column.tops:
            piece = setting.pieces[number]
            piece.flowable.drawOn(
                canvas, across * (setting.column_width + _GUTTER) * mm, -top - depth - piece.box.height
            )
            if piece.bookmark:
                _bookmark(canvas, piece.bookmark, 1, number)


def _bookmark(canvas: PictureCanvas, title: str, level: int, number: int = -1) -> None:
    key = f"{canvas.getPageNumber()} {number}"
    canvas.bookmarkPage(key)
    canvas.addOutlineEntry(title, key, level)
