"""Fonts: the bundled pair, the user's own, and what each can print."""

from __future__ import annotations

import hashlib
import io
import struct
import unicodedata
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

MOST_BYTES = 50_000_000
STAND_IN = "\N{REPLACEMENT CHARACTER}"  # printed for a character that no font has
_NO_EMBEDDING = 2  # in a font's fsType
# Few fonts have these. Once lines are broken, each looks like the character that stands in for it.
_LOOKALIKES = {"\N{NARROW NO-BREAK SPACE}": "\N{THIN SPACE}", "\N{THIN SPACE}": "\N{THIN SPACE}", "\u2011": "-"}


class FontError(ValueError):
    """The message says what is wrong with the file, and what to do."""


def printable(text: str) -> str:
    """Text as it is drawn: accents joined to their letters, line breaks as spaces, and no invisible controls."""
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    spaced = (_LOOKALIKES.get(character, " " if character.isspace() else character) for character in composed)
    return "".join(character for character in spaced if not _is_invisible(character))


def _is_invisible(character: str) -> bool:
    selects_variant = "\ufe00" <= character <= "\ufe0f"
    return selects_variant or character in "\ufffe\uffff" or unicodedata.category(character) in ("Cc", "Cf", "Cs")


@dataclass(frozen=True)
class Font:
    """A TrueType font. Characters that it lacks are taken from its `fallback`."""

    key: str  # changes with the file's contents
    source: Path | bytes = field(repr=False, compare=False)
    fallback: Font | None = None

    @property
    def data(self) -> bytes:
        return self.source if isinstance(self.source, bytes) else self.source.read_bytes()

    @property
    def name(self) -> str:
        """The name under which reportlab knows this font."""
        return str(_registered(self).fontName)

    def missing(self, text: str) -> list[str]:
        """The characters that neither this font nor its fallback can print, each once."""
        return [character for character in dict.fromkeys(printable(text)) if not self._font_for(character)]

    def runs(self, text: str) -> list[tuple[Font, str]]:
        """The text as it is printed, cut wherever the font changes."""
        text = printable(text)
        if _characters(self).issuperset(text):
            return [(self, text)] if text else []
        known = (character if self._font_for(character) else STAND_IN for character in text)
        return [(font or self, "".join(run)) for font, run in groupby(known, self._font_for)]

    def width(self, text: str, size: float) -> float:
        """How far the text advances, in the unit of `size`."""
        return _em_width(self, text) * size

    def extents(self, text: str, size: float) -> tuple[float, float]:
        """How far the text's ink reaches above and below its baseline, in the unit of `size`."""
        above, below = _em_extents(self, text)
        return above * size, below * size

    def _font_for(self, character: str) -> Font | None:
        return self if character in _characters(self) else self.fallback and self.fallback._font_for(character)


_BUNDLED = Path(__file__).parent / "typeface"
REGULAR = Font("OpenSans-Regular", _BUNDLED / "OpenSans-Regular.ttf")
BOLD = Font("OpenSans-Bold", _BUNDLED / "OpenSans-Bold.ttf")


def load_font(path: Path, fallback: Font) -> Font:
    try:
        if (size := path.stat().st_size) > MOST_BYTES:
            raise FontError(
                f"it is {size / 1e6:.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB. Use a smaller font."
            )
        data = path.read_bytes()
    except OSError as error:
        raise FontError(f"it can't be read ({error.strerror}). Check the file's name.") from None
    if data.startswith(b"OTTO"):
        raise FontError("it has PostScript outlines, which can't be embedded. Use the font's TrueType (.ttf) version.")
    font = Font(f"Font-{hashlib.sha256(data).hexdigest()[:12]}", data, fallback)
    try:
        _face(font).makeSubset(list(range(32, 127)))
        glyph_outline(font, "a")
        embedding = _parsed(font)["OS/2"].fsType if "OS/2" in _parsed(font) else 0
    except Exception:  # a damaged file can trip the two parsers anywhere
        raise FontError("it is damaged, or isn't a TrueType font. Use a .ttf file.") from None
    if embedding == _NO_EMBEDDING:
        raise FontError("its maker doesn't allow it to be embedded in a PDF. Choose another font.")
    return font


@lru_cache(maxsize=4096)
def glyph_outline(font: Font, character: str) -> str:
    """An SVG path, for a size of 1000 and with y downwards."""
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    face, glyphs = _face(font), _glyphs(font)
    pen, scale = SVGPathPen(glyphs, ntos=lambda value: f"{value:z.0f}"), 1000 / face.unitsPerEm
    glyphs[str(face.charToGlyph.get(ord(character), 0))].draw(TransformPen(pen, (scale, 0, 0, -scale, 0, 0)))
    return str(pen.getCommands())


@cache
def _glyphs(font: Font) -> Any:
    return _parsed(font).getGlyphSet()


@cache
def _parsed(font: Font) -> Any:
    from fontTools.ttLib import TTFont

    parsed = TTFont(io.BytesIO(font.data), fontNumber=0, lazy=True)
    # Glyphs go by number, which spares reading their names.
    parsed.setGlyphOrder([str(number) for number in range(parsed["maxp"].numGlyphs)])
    return parsed


@lru_cache(maxsize=4096)
def _em_width(font: Font, text: str) -> float:
    return sum(_registered(part).stringWidth(run, 1) for part, run in font.runs(text))


@lru_cache(maxsize=4096)
def _em_extents(font: Font, text: str) -> tuple[float, float]:
    above = below = 0.0
    for part, run in font.runs(text):
        face = _face(part)
        table = face.get_table_pos("glyf")[0]
        for glyph in {face.charToGlyph.get(ord(character), 0) for character in run}:
            if face.glyphPos[glyph + 1] > face.glyphPos[glyph]:  # a space has no outline
                _, _, lowest, _, highest = struct.unpack(">5h", face.get_chunk(table + face.glyphPos[glyph], 10))
                above, below = max(above, highest / face.unitsPerEm), max(below, -lowest / face.unitsPerEm)
    return above, below


@cache
def _characters(font: Font) -> frozenset[str]:
    return frozenset(chr(code) for code, glyph in _face(font).charToGlyph.items() if glyph)


def _face(font: Font) -> Any:
    return _registered(font).face


@cache
def _registered(font: Font) -> TTFont:
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont

    if font.key in pdfmetrics.getRegisteredFontNames():  # the same file, with another fallback
        return cast("TTFont", pdfmetrics.getFont(font.key))
    parsed = TTFont(font.key, io.BytesIO(font.data))
    parsed.face.name = font.key.encode()  # reportlab takes two files with one inner name for the same font
    pdfmetrics.registerFont(parsed)
    return parsed
