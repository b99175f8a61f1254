"""What the booklet is made of, before any of it has a size or a place."""

from dataclasses import dataclass

from cardgen.deck.words import Block
from cardgen.drawing.picture import Picture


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
