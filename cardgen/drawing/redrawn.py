"""Variable fonts, and fonts with PostScript outlines, redrawn as the plain TrueType that reportlab embeds.

Only the letters that a PDF uses are redrawn, so a font of 60,000 letters is as quick as any.
"""

import io
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont as FontFile
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

_TOLERANCE = 1 / 2000  # of an em: how far a quadratic curve may stray from the cubic one


class Redrawn:
    """A font file at the weight that is nearest to the one asked for, and otherwise as its maker set it."""

    def __init__(self, data: bytes, weight: int) -> None:
        self._file = FontFile(io.BytesIO(data), fontNumber=0, lazy=True)
        axes = self._file["fvar"].axes if "fvar" in self._file else []
        location = {axis.axisTag: weight for axis in axes if axis.axisTag == "wght"}  # fontTools keeps it in range
        self.glyphs = self._file.getGlyphSet(location=location)
        self.names: dict[int, str] = self._file.getBestCmap()  # of the glyphs, by code point
        self._em: int = self._file["head"].unitsPerEm

    def extents(self, character: str) -> tuple[float, float]:
        """How far a letter reaches above and below the baseline, in ems."""
        self.glyphs[self.names[ord(character)]].draw(pen := BoundsPen(self.glyphs))
        _, lowest, _, highest = pen.bounds or (0, 0, 0, 0)
        return highest / self._em, -lowest / self._em

    def for_reportlab(self, name: str) -> TTFont:
        """A font that knows every letter's width, and draws its letters when they are embedded."""
        font = TTFont(name, self._truetype(range(32, 127)))
        face: Any = font.face
        face.charToGlyph, face.charWidths = dict.fromkeys(self.names, 1), self._widths
        face.makeSubset = lambda codes: TTFontFile(self._truetype(codes)).makeSubset(codes)
        return font

    @cached_property
    def _widths(self) -> dict[int, float]:
        must_draw = "gvar" in self._file and "HVAR" not in self._file  # then a width varies with its outline
        glyphs = {code: self.glyphs[name] for code, name in self.names.items()}
        for glyph in glyphs.values() if must_draw else ():
            glyph.draw(DecomposingRecordingPen(self.glyphs))
        return {code: round(glyph.width) * 1000 / self._em for code, glyph in glyphs.items()}

    def _truetype(self, codes: Iterable[int]) -> io.BytesIO:
        known = {code: f"u{code:04X}" for code in sorted({*codes} & self.names.keys())}
        outlines = {name: self._quadratic(self.names[code]) for code, name in known.items()}
        builder = FontBuilder(self._em, isTTF=True)
        builder.updateHead(created=0, modified=0)  # the same bytes each time
        builder.setupGlyphOrder([".notdef", *outlines])
        builder.setupCharacterMap(known)
        builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), **outlines})
        widths = {name: round(self._widths[code] * self._em / 1000) for code, name in known.items()}
        builder.setupHorizontalMetrics(
            {".notdef": (0, 0)} | {name: (widths[name], getattr(outlines[name], "xMin", 0)) for name in outlines}
        )
        lines = self._file["hhea"]
        builder.setupHorizontalHeader(ascent=lines.ascent, descent=lines.descent)
        builder.setupNameTable({"familyName": "Redrawn", "styleName": "Regular", "psName": "Redrawn"})
        builder.setupOS2(sTypoAscender=lines.ascent, sTypoDescender=lines.descent, fsType=0)
        builder.setupPost(keepGlyphNames=False)
        builder.save(file := io.BytesIO())
        file.seek(0)
        return file

    def _quadratic(self, name: str) -> Any:
        self.glyphs[name].draw(recording := DecomposingRecordingPen(self.glyphs))
        pen = TTGlyphPen(None)
        recording.replay(Cu2QuPen(pen, self._em * _TOLERANCE, reverse_direction="glyf" not in self._file))
        return pen.glyph()
