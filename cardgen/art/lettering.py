"""Warnings about text that won't print as it was typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from cardgen.deck.theme import Theme
from cardgen.drawing.fonts import STAND_IN, printable
from engine.phrases import listed

_MOST_CHARACTERS_NAMED = 8
_RIGHT_TO_LEFT = ("R", "AL")  # Unicode's bidirectional classes
# Devanagari to Sinhala, Tibetan and Myanmar, Khmer and Mongolian: their letters fuse or change places.
_SHAPED = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u18af]")


def lettering_warnings(theme: Theme, texts: Iterable[str]) -> list[str]:
    """A sentence for scripts that can't be set, and one for characters that the theme's fonts lack."""
    characters = dict.fromkeys(printable(" ".join(texts)))
    # No font would mend a script that we can't set, so its letters don't count as missing.
    plain = "".join(character for character in characters if not _needs_shaping(character))
    return [*_unset_scripts(filter(_needs_shaping, characters)), *_missing_characters(theme, plain)]


def _needs_shaping(character: str) -> bool:
    return unicodedata.bidirectional(character) in _RIGHT_TO_LEFT or bool(_SHAPED.match(character))


def _unset_scripts(characters: Iterable[str]) -> Iterator[str]:
    if scripts := sorted({unicodedata.name(character, "Such").split()[0].title() for character in characters}):
        yield (
            f"{listed(scripts)} text won't print correctly in any `font`, since cardgen sets letters one by one, from "
            "left to right. Use another script, or show the name in a picture, as `back_image` under `theme`."
        )


def _missing_characters(theme: Theme, text: str) -> Iterator[str]:
    lacking = {"font": theme.font.missing(text), "bold_font": theme.bold_font.missing(text)}
    key = "font" if lacking["font"] else "bold_font"
    if missing := lacking[key]:
        yield (
            f"the font lacks {listed(map(_describe, missing), most=_MOST_CHARACTERS_NAMED)}, "
            f'so "{STAND_IN}" is printed instead. '
            f"Set `{key}` under `theme` to a font file that has {'it' if len(missing) == 1 else 'them'}."
        )


def _describe(character: str) -> str:
    code = f"U+{ord(character):04X} " + unicodedata.name(character, "")
    return f'"{character}" ({code.strip()})'
