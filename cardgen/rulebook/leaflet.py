"""The rules at the size of a card: the folded leaflet, and the pages of a shop's booklet. Lengths are in mm.

The words are the rulebook's. Each topic starts a panel, and as many figures are added as fill the panels exactly.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardgen.deck import DeckFile
from cardgen.deck.print_settings import PrintSettings
from cardgen.deck.theme import Theme
from cardgen.deck.words import Block
from cardgen.drawing.colours import BLACK, WHITE, clearest_on, mix
from cardgen.drawing.paths import circle, combine, line, place, rect
from cardgen.drawing.pdf import to_pdf
from cardgen.drawing.picture import Group, Item, Picture, Shape, Text
from cardgen.drawing.text import fit_text
from cardgen.rulebook.chapters import USEFUL_RANK, Chapters, Topic, chapters_of
from cardgen.rulebook.folding import LEAST_TYPE, NOTE_STRIP, PANEL_MARGIN, Folding, folding_for, turns_on_short_edge
from cardgen.rulebook.pagination import paginate
from cardgen.rulebook.plates import small_cover
from cardgen.rulebook.typesetting import (
    POINT,
    Gallery,
    Illustration,
    Typesetter,
    TypeSize,
    Typography,
    centred,
    column_items,
    placed,
    row,
    scaled,
    stack,
)

_LARGER_TYPE = (7.3, 7.6, 8, 8.5, 9)  # in points
_GUTTER = 5.8  # at the left of a panel, for its number
_DISC = 2.2  # the radius of the number's disc
_BLEED = 1.5  # of the cover, on a sheet that is trimmed at home
_PICTURE_SCALES = (1, 0.9, 0.8, 0.72, 0.65, 0.58, 0.52, 0.46, 0.4, 0.35)  # of a figure's size in the rulebook
_NARROWEST_CAPTION = 30.0
_FOLD_DASH = (1.2, 1.2)


@dataclass(frozen=True)
class Leaflet:
    """One sheet of rules, printed on both sides."""

    chapters: Chapters
    folding: Folding
    panels: Sequence[Picture | None]  # what follows the cover, without margins. None has no words

    def sides(self, bleed: float) -> tuple[Picture, Picture]:
        """The front and the back, each as it is read, with bleed and no guides."""
        return self._side(0, bleed), self._side(self.folding.panels, bleed)

    def pages(self, settings: PrintSettings) -> tuple[Picture, Picture]:
        """Both sides on the paper, with the folds marked, and on the front where to cut and how to print."""
        paper, (width, height), (right, down) = settings.paper, self.folding.size, settings.offset
        outline = Shape(rect(0, 0, width, height), stroke=mix(BLACK, WHITE, 0.3), width=0.12)
        front, back = (placed(side, -_BLEED, -_BLEED) for side in self.sides(_BLEED))

        def on_paper(items: tuple[Item, ...], turn: int, x: float, y: float) -> Item:
            return Group((Group(items, place(-width / 2, -height / 2)),), place(x, y, turn))

        x, y = paper.width / 2, paper.height / 2
        first = on_paper((front, self._folds(), outline), self.folding.turn, x, y), *self._notes(settings)
        second = (on_paper((back, self._folds()), self.folding.back_turn(settings), x + right, y + down),)
        return Picture(paper.width, paper.height, first), Picture(paper.width, paper.height, second)

    def pdf(self, settings: PrintSettings) -> bytes:
        """leaflet.pdf."""
        words = self.chapters.words
        return to_pdf(self.pages(settings), words.text("title"), language=words.wording.spoken)

    def _side(self, first: int, bleed: float) -> Picture:
        folding, (width, height) = self.folding, self.folding.size
        size = folding.panel_width, folding.panel_height
        items = []
        for index in range(folding.panels):
            x, y = folding.corner(index)
            # Only at the sheet's edge does a panel bleed.
            left, top = (-bleed if start == 0 else 0 for start in (x, y))
            right, bottom = (
                side + bleed * (at + side > end - 1) for at, side, end in ((x, size[0], width), (y, size[1], height))
            )
            page = _page(self.chapters, self.panels, first + index, *size, PANEL_MARGIN, bleed)
            items.append(Group(page, place(bleed + x, bleed + y), rect(left, top, right - left, bottom - top)))
        return Picture(width + 2 * bleed, height + 2 * bleed, tuple(items))

    def _folds(self) -> Shape:
        folding, (width, height) = self.folding, self.folding.size
        across = (column * folding.panel_width for column in range(1, folding.columns))
        down = (number * folding.panel_height for number in range(1, folding.rows))
        lines = [*(line((x, 0), (x, height)) for x in across), *(line((0, y), (width, y)) for y in down)]
        return Shape(combine(lines), stroke=mix(BLACK, WHITE, 0.55), width=0.12, dash=_FOLD_DASH)

    def _notes(self, settings: PrintSettings) -> Iterator[Item]:
        """In the two strips that are trimmed away."""
        words, theme, paper = self.chapters.words, self.chapters.theme, settings.paper
        width, height = self.folding.size_on_paper
        at_the_sides = paper.width - width >= paper.height - height
        length, sheet = (paper.height, width) if at_the_sides else (paper.width, height)
        length, depth = length - 2 * settings.margin, NOTE_STRIP - _BLEED - 0.5
        printing = f"leaflet, print on the {'short' if turns_on_short_edge(settings) else 'long'} edge"
        size = LEAST_TYPE * POINT
        for section, top in ((printing, -sheet / 2 - NOTE_STRIP), ("leaflet, fold", sheet / 2 + NOTE_STRIP - depth)):
            box = -length / 2, top, length, depth
            note = fit_text(words.text(section), *box, 1.15 * size, theme.font, least_size=size)
            yield Group(note, place(paper.width / 2, paper.height / 2, 270 if at_the_sides else 0))


def leaflet_for(chapters: Chapters, settings: PrintSettings) -> Leaflet | None:
    """The full rules, or else their summary. None where neither fits in type of 7 points."""
    if folding := folding_for(settings):
        for topics in (chapters.topics(), chapters.brief_topics()):
            setter = _setter_for(chapters, topics, folding.panel_width, folding.panel_height, PANEL_MARGIN)
            if setter.is_readable and setter.fewest_panels < 2 * folding.panels:
                return Leaflet(chapters, folding, setter.panels(2 * folding.panels - 1))
    return None


def leaflet_sides(deck_file: DeckFile, bleed: float) -> tuple[Picture, Picture] | None:
    """The leaflet's front and back for a print shop, or None where the cards are too small for one."""
    leaflet = leaflet_for(chapters_of(deck_file), deck_file.printing)
    return leaflet.sides(bleed) if leaflet else None


def small_pages(
    deck_file: DeckFile, width: float, height: float, *, bleed: float, safe: float, multiple: int = 1
) -> list[Picture]:
    """The rules as a booklet of that trimmed size, cover first. Words stay `safe` inside the trim."""
    chapters, margin = chapters_of(deck_file), max(safe, PANEL_MARGIN)
    setter = _setter_for(chapters, chapters.topics(), width, height, margin)
    useful = sum(0 < topic.rank < USEFUL_RANK for topic in setter.topics)
    count = math.ceil((1 + setter.fewest_panels + useful) / multiple) * multiple
    panels = setter.panels(count - 1)
    pages = (_page(chapters, panels, index, width, height, margin, bleed) for index in range(count))
    return [Picture(width + 2 * bleed, height + 2 * bleed, (Group(page, place(bleed, bleed)),)) for page in pages]


def _page(
    chapters: Chapters,
    panels: Sequence[Picture | None],
    index: int,
    width: float,
    height: float,
    margin: float,
    bleed: float,
) -> tuple[Item, ...]:
    """A panel or page, counted from 0 at the cover, with its trimmed corner at the origin."""
    theme, panel = chapters.theme, panels[index - 1] if index else None
    if panel is None:
        return small_cover(None if index else chapters.words, chapters.spread, theme, width, height, margin, bleed)
    return (*_numbered_pipe(index + 1, theme, margin, height, bleed), placed(panel, margin + _GUTTER, margin))


def _numbered_pipe(number: int, theme: Theme, margin: float, height: float, bleed: float) -> tuple[Item, ...]:
    """A pipe runs down each column, and leads the eye from one number to the next."""
    palette, x, y, size = theme.palette, margin + _DISC, margin + _DISC, LEAST_TYPE * POINT
    return (
        Shape(rect(x - 0.6, -bleed - 1, 1.2, height + 2 * bleed + 2), palette.light_pipe, palette.accent, 0.15),
        Shape(rect(x - 1.1, height - margin - 2, 2.2, 0.9, 0.25), palette.accent),
        Shape(circle(x, y, _DISC), palette.accent),
        Text(str(number), x, y + 0.36 * size, size, theme.bold_font, clearest_on(palette.accent), "middle"),
    )


def _setter_for(
    chapters: Chapters, topics: Sequence[Topic], width: float, height: float, margin: float
) -> "_PanelSetter":
    """With the largest type that takes no more panels than the smallest."""
    room = width - 2 * margin - _GUTTER, height - 2 * margin
    best = _PanelSetter(chapters, topics, LEAST_TYPE, *room)
    for size in _LARGER_TYPE:
        larger = _PanelSetter(chapters, topics, size, *room)
        if not larger.is_readable or larger.fewest_panels > best.fewest_panels:
            break
        best = larger
    return best


class _PanelSetter(Typesetter):
    """Sets topics in one size of type. There are no frames, and pictures shrink to make room for their captions."""

    def __init__(self, chapters: Chapters, topics: Sequence[Topic], size: float, width: float, height: float) -> None:
        body, heading = TypeSize(size, 1.23 * size), TypeSize(1.2 * size, 1.5 * size)
        sizes = Typography(body, heading, heading, body, heading, spacing=0.38)
        super().__init__(chapters.theme, chapters.words.wording.hyphenation, sizes, width, height)
        self.topics = topics
        self._room = height  # for the illustration of the topic that is being set

    @property
    def fewest_panels(self) -> int:
        return sum(len(panels) for panels, _ in self._essentials.values())

    @property
    def is_readable(self) -> bool:
        return not any(shrunk for _, shrunk in self._essentials.values())

    def panels(self, count: int) -> list[Picture | None]:
        """The essential topics, and the best of the others that there is room for."""
        chosen = {index: panels for index, (panels, _) in self._essentials.items()}
        spare = count - self.fewest_panels
        for _, index in sorted((topic.rank, index) for index, topic in enumerate(self.topics) if topic.rank):
            if spare:
                panels, shrunk = self._set(self.topics[index])
                if len(panels) <= spare and not shrunk:
                    chosen[index], spare = panels, spare - len(panels)
        return [*(panel for index in sorted(chosen) for panel in chosen[index]), *[None] * spare]

    @cached_property
    def _essentials(self) -> dict[int, tuple[list[Picture], bool]]:
        return {index: self._set(topic) for index, topic in enumerate(self.topics) if not topic.rank}

    def _set(self, topic: Topic) -> tuple[list[Picture], bool]:
        """Its panels, and whether any type had to be shrunk."""
        contents = topic.contents()
        self._room = self.height
        if len(contents) > 1 and isinstance(contents[1], Illustration):  # it goes under the opening words, if it can
            self._room -= sum(piece.picture.height + 1 for piece in self.typeset(contents[:1]))
        pieces = self.typeset(contents)
        columns = [column for [column] in paginate([piece.box for piece in pieces], 1, self.height, self.height)]
        filled = (tuple(column_items(pieces, column, 0, 0)) for column in columns if column.tops)
        return [Picture(self.width, self.height, items) for items in filled], any(one.shrunk for one in pieces)

    @property
    def _padding(self) -> float:
        return 0

    @property
    def _tallest_frame(self) -> float:
        return self.height

    def _framed(self, content: Picture) -> Picture:
        return content

    def _heading(self, block: Block, chapter: bool) -> Picture:
        return self._title(block.text, self.sizes.chapter, self.width)

    def _illustration(self, illustration: Illustration, width: float) -> Picture:
        """The largest picture that leaves room for its caption, beside it or above it."""
        whole = self._caption(illustration.caption, width)
        for height in (self._room, self.height):
            tallest = min(height / illustration.picture.height, _PICTURE_SCALES[0])
            for scale in (scale for scale in (tallest, *_PICTURE_SCALES) if _PICTURE_SCALES[-1] <= scale <= tallest):
                picture = scaled(illustration.picture, scale)
                if picture.width <= width and (spare := height - whole.height - picture.height) >= 2:
                    return stack([whole, centred(picture, width)], max(2, min(spare / 2, 8)))
                if (beside := width - picture.width - 2) >= _NARROWEST_CAPTION:
                    caption = self._caption(illustration.caption, beside)
                    if caption.height <= height:
                        return row([replace(caption, width=beside), picture], 2, hanging=True)
        return stack([whole, illustration.picture], self.height)  # too tall, so that the two are set apart

    def _gallery(self, gallery: Gallery) -> Picture:
        pictures = super()._gallery(gallery)
        return centred(scaled(pictures, min(1, self.height / pictures.height)), self.width)
