"""The kinds of content, and how each is set for columns of one size."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Spacer

from cardgen.deck.markup import Kind
from cardgen.deck.theme import Theme
from cardgen.deck.words import Block, Span
from cardgen.drawing.colours import mix
from cardgen.drawing.fonts import Font
from cardgen.drawing.paths import line, rect
from cardgen.drawing.picture import Picture, Shape
from cardgen.rulebook.flowables import Drawn, Framed, Row, Shrunk, Stack, height_of
from cardgen.rulebook.pagination import Bond, Box


@dataclass(frozen=True)
class Prose:
    blocks: tuple[Block, ...]
    chapter: bool = False  # its headings open chapters


@dataclass(frozen=True)
class Aside:
    """Words on a panel."""

    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Illustration:
    picture: Picture
    caption: tuple[Block, ...]
    number: int | None = None


@dataclass(frozen=True)
class Gallery:
    """Small pictures in rows, each with an optional label under it."""

    pictures: tuple[tuple[Picture, str], ...]
    per_row: int


@dataclass(frozen=True)
class Legend:
    heading: tuple[Block, ...]
    entries: tuple[tuple[Picture, str], ...]


@dataclass(frozen=True)
class Numbers:
    """A table whose first row and first column name the rest."""

    rows: tuple[tuple[str, ...], ...]


Content = Prose | Aside | Illustration | Gallery | Legend | Numbers

_PADDING = 2.6 * mm
_PANEL_GAP = 3 * mm
_NARROWEST_CAPTION = 32 * mm  # beside a picture. With less room it goes under it
_LONGEST_PIECE = 0.4  # of a column. A longer paragraph may break across two
_NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Typeset:
    flowable: Flowable
    box: Box
    bookmark: str = ""

    def bonded(self, bond: Bond) -> "Typeset":
        return replace(self, box=replace(self.box, bond=bond))


@lru_cache(maxsize=4096)
def _marked_up(text: str, font: Font) -> str:
    """The one way from text to Platypus markup, so that nobody's words can be taken for a tag."""
    return _NO_BREAK.join(
        "".join(f'<font name="{part.name}">{escape(run, quote=False)}</font>' for part, run in font.runs(stretch))
        for stretch in text.split(_NO_BREAK)
    )


class Typesetter:
    def __init__(self, theme: Theme, width: float, height: float) -> None:
        self.theme, self.width, self.height = theme, width, height
        ink, accent = HexColor(theme.palette.ink), HexColor(theme.palette.accent)
        self.body = ParagraphStyle("body", fontName=theme.font.name, fontSize=9.6, leading=13.6, textColor=ink)
        self.body.allowOrphans = 1  # so that splitting a paragraph never fails
        self.body.bulletFontName, self.body.bulletColor = theme.bold_font.name, accent
        self.subheading = self.body.clone("subheading", fontSize=10.2, leading=13.6, textColor=accent)
        self.chapter = self.body.clone("chapter", fontSize=15, leading=18.5, textColor=accent)
        self.caption = self.body.clone("caption", fontSize=8.6, leading=11.4)
        self.caption_heading = self.caption.clone("caption heading", fontSize=9.4, leading=12, textColor=accent)
        self.label = self.caption.clone("label", alignment=TA_CENTER)

    def typeset(self, contents: Iterable[Content]) -> list[Typeset]:
        """No piece is taller than a column. Text after a panel keeps the panel's distance."""
        pieces: list[Typeset] = []
        after_panel = False
        for content in contents:
            made = list(self._pieces(content))
            if made and after_panel:
                made[0] = replace(made[0], box=replace(made[0].box, gap=max(made[0].box.gap, _PANEL_GAP)))
            if made and made[0].bookmark and pieces:
                pieces[-1] = pieces[-1].bonded(Bond.END_OF_CHAPTER)
            elif isinstance(content, Illustration) and pieces and not after_panel:
                pieces[-1] = pieces[-1].bonded(max(pieces[-1].box.bond, Bond.FIGURE))
            pieces += made
            after_panel = not isinstance(content, Prose)
        return pieces

    def _pieces(self, content: Content) -> Iterator[Typeset]:
        match content:
            case Prose(blocks, chapter):
                yield from self._prose(blocks, chapter)
            case Aside(blocks):
                yield from self._panel(self._caption(blocks), Prose(blocks))
            case Illustration(picture, caption):
                yield from self._panel(self._illustration(content), Gallery(((picture, ""),), 1), Prose(caption))
            case Legend():
                yield self._whole(self._framed(self._legend(content)))
            case Gallery(pictures) if pictures:
                yield self._whole(self._gallery(content))
            case Numbers():
                yield self._whole(self._numbers(content))

    def _prose(self, blocks: Sequence[Block], chapter: bool) -> Iterator[Typeset]:
        previous = None
        for block, bullet, following in zip(blocks, _bullets(blocks), [*blocks[1:], None], strict=False):
            if block.kind is Kind.HEADING:
                yield self._heading(block, chapter)
            else:
                in_list = bullet and previous not in (None, Kind.HEADING)
                gap = 0.7 if previous is Kind.HEADING and not chapter else 1.1 if in_list else 1.9
                for index, part in enumerate(self._split(self._paragraph(block.spans, self.body, bullet))):
                    yield Typeset(part, Box(height_of(part, self.width), 0 if index else gap * mm, _bond(following)))
            previous = block.kind

    def _heading(self, block: Block, chapter: bool) -> Typeset:
        words = self._paragraph([Span(block.text, bold=True)], self.chapter if chapter else self.subheading)
        heading = Stack([words, Drawn(heading_rule(self.theme, self.width / mm))], 0.8 * mm) if chapter else words
        piece = self._whole(heading)
        box = Box(piece.box.height, (6 if chapter else 3) * mm, Bond.HEADING)
        return Typeset(piece.flowable, box, block.text if chapter else "")

    def _split(self, paragraph: Paragraph) -> Iterator[Flowable]:
        rest: Flowable = paragraph
        longest = self.height * _LONGEST_PIECE
        while height_of(rest, self.width) > longest:
            first, rest = rest.split(self.width, longest)
            first.wrap(self.width, longest)  # it comes with a size, but can't be drawn until it is wrapped
            yield first
        yield rest

    def _panel(self, content: Flowable, *loose: Content) -> Iterator[Typeset]:
        """A panel, or its parts one by one if somebody's wording has made it far too tall."""
        if height_of(panel := self._framed(content), self.width) < 1.2 * self.height:
            yield self._whole(panel)
        else:
            yield from self.typeset(loose)

    def _whole(self, flowable: Flowable) -> Typeset:
        if (height := height_of(flowable, self.width)) > self.height:
            flowable = Shrunk(flowable, self.height / height)
        return Typeset(flowable, Box(height_of(flowable, self.width), _PANEL_GAP))

    def _framed(self, content: Flowable) -> Framed:
        return Framed(content, _PADDING, self.theme.palette.tint, rule_colour(self.theme))

    def _illustration(self, illustration: Illustration) -> Flowable:
        picture, caption = Drawn(illustration.picture), self._caption(illustration.caption, illustration.number)
        picture_width = illustration.picture.width * mm
        beside = self.width - 3 * _PADDING - picture_width
        if beside < _NARROWEST_CAPTION:
            return Stack([picture, caption], 1.2 * mm)
        return Row([(picture, picture_width), (caption, beside)], _PADDING)

    def _caption(self, blocks: Sequence[Block], number: int | None = None) -> Stack:
        lines = []
        for index, (block, bullet) in enumerate(zip(blocks, _bullets(blocks), strict=True)):
            if block.kind is Kind.HEADING:
                lead = [Span(f"{number}{_NO_BREAK * 2}")] if number and not index else []
                lines.append(self._paragraph([*lead, Span(block.text, bold=True)], self.caption_heading))
            else:
                lines.append(self._paragraph(block.spans, self.caption, bullet))
        return Stack(lines, 0.8 * mm)

    def _gallery(self, gallery: Gallery) -> Stack:
        rows = []
        for start in range(0, len(gallery.pictures), gallery.per_row):
            row = gallery.pictures[start : start + gallery.per_row]
            rows.append(Row([(Drawn(picture), picture.width) for picture, _ in row], 2 * mm))
            if any(label for _, label in row):
                labels = [(self._paragraph([Span(label)], self.label), picture.width) for picture, label in row]
                rows.append(Row(labels, 2 * mm, hanging=True))
        return Stack(rows, 1.5 * mm)

    def _legend(self, legend: Legend) -> Stack:
        cells: list[tuple[Flowable, float]] = []
        for picture, label in legend.entries:
            cells += [(Drawn(picture), 1), (self._paragraph([Span(label)], self.caption), 3.2)]
        cells += [(Spacer(0, 0), 1), (Spacer(0, 0), 3.2)] * (len(legend.entries) % 2)
        rows = [Row(cells[start : start + 4], 1.8 * mm) for start in range(0, len(cells), 4)]
        return Stack([self._caption(legend.heading), *rows], 1.5 * mm)

    def _numbers(self, numbers: Numbers) -> Stack:
        lines: list[Flowable] = []
        for index, (name, *values) in enumerate(numbers.rows):
            cells = [(self._paragraph([Span(value, bold=not index)], self.label), 1) for value in values]
            lines += [Row([(self._paragraph([Span(name, bold=not index)], self.caption), 2.6), *cells])]
            lines += [Drawn(hairline(self.theme, self.width / mm))]
        return Stack(lines, 0.9 * mm)

    def _paragraph(self, spans: Iterable[Span], style: ParagraphStyle, bullet: str = "") -> Paragraph:
        fonts = {False: self.theme.font, True: self.theme.bold_font}
        text = "".join(_marked_up(span.text, fonts[span.bold]) for span in spans)
        if bullet:
            style = style.clone("item", leftIndent=1.45 * style.fontSize, bulletFontSize=style.fontSize)
            style.bulletFontName = self.theme.bold_font.runs(bullet)[0][0].name
        return Paragraph(text, style, bulletText=bullet or None)


def _bond(following: Block | None) -> Bond:
    if following and following.kind is not Kind.HEADING:
        return Bond.TEXT if following.kind is Kind.PARAGRAPH else Bond.LIST
    return Bond.LOOSE


def _bullets(blocks: Sequence[Block]) -> Iterator[str]:
    """Steps are counted here, since house rules decide which of them are printed."""
    step = 0
    for block in blocks:
        step = step + 1 if block.kind is Kind.STEP else 0 if block.kind is Kind.HEADING else step
        yield {Kind.STEP: str(step), Kind.BULLET: "•"}.get(block.kind, "")


def rule_colour(theme: Theme) -> str:
    return theme.palette.ink if theme.line_art else mix(theme.palette.tint, theme.palette.ink, 0.2)


def hairline(theme: Theme, width: float) -> Picture:
    return Picture(width, 0.2, (Shape(line((0, 0.1), (width, 0.1)), stroke=rule_colour(theme), width=0.15),))


def heading_rule(theme: Theme, width: float) -> Picture:
    """A thin pipe, with a collar at each end and one on the way."""
    pipe = Shape(rect(0.2, 0.55, width - 0.4, 0.9), theme.palette.light_pipe, theme.palette.accent, 0.15)
    collars = (Shape(rect(x, 0.1, 0.9, 1.8, 0.25), theme.palette.accent) for x in (0, 14, width - 0.9))
    return Picture(width, 2, (pipe, *collars))
