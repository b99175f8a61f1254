"""What spans the columns: the cover's title, the summary's title and each page's foot. Lengths are in mm."""

from cardgen.deck.theme import Theme
from cardgen.deck.words import Words, player_counts
from cardgen.drawing.picture import Item, Picture, Text
from cardgen.drawing.text import fit_text, shorten

_OPENING = 134.0  # what the first two chapters take of the first page
_TITLE_HEIGHT = 44.0
_LEAST_COVER, _MOST_COVER = 85.0, 160.0  # where the opening leaves less, the cover gets a page of its own


def cover(words: Words, theme: Theme, spread: Picture, width: float, page_height: float) -> Picture:
    height = min(page_height - _OPENING, _MOST_COVER) if page_height - _OPENING >= _LEAST_COVER else page_height
    unit = min(1, height / 3 / _TITLE_HEIGHT)
    ink, accent = theme.palette.ink, theme.palette.accent
    most = max(player_counts(words.deck), default=2)
    facts = words.text("facts", players=most) if most > 2 else words.text("facts, two players")
    top, bottom = 33 * unit, height - 13 * unit
    scale = min(width / spread.width, (bottom - top) / spread.height, 1.3)
    items: tuple[Item, ...] = (
        *fit_text(words.deck_name, 0, 0, width, 23 * unit, 17 * unit, theme.bold_font, accent, least_size=4 * unit),
        *fit_text(words.text("tagline"), 0, 23 * unit, width, 8 * unit, 5.2 * unit, theme.font, ink),
        spread.centred(width / 2, (top + bottom) / 2, scale=scale),
        *fit_text(facts, 0, bottom + unit, width, 6.5 * unit, 4.2 * unit, theme.bold_font, accent),
        *fit_text(words.text("byline"), 0, bottom + 7.5 * unit, width, 5 * unit, 3.1 * unit, theme.font, ink),
    )
    return Picture(width, height, items)


def summary_title(words: Words, theme: Theme, width: float, page_height: float) -> Picture:
    title = fit_text(words.text("summary"), 0, 0, width, 13, 9, theme.bold_font, theme.palette.accent, least_size=4)
    return Picture(width, 14, title)


def foot(title: str, number: int, theme: Theme, width: float) -> Picture:
    size, font = 2.7, theme.font
    name = Text(shorten(title, font, size, width - 12), 0, 3, size, font, theme.palette.ink)
    return Picture(width, 4, (name, Text(str(number), width, 3, size, theme.bold_font, theme.palette.accent, "end")))
