"""Which code page a CSV file is in. Excel's plain "CSV" is in that of the computer, and doesn't say which."""

import codecs
import re

_WESTERN = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman", "cp850": "MS-DOS 850"}
_LATIN = _WESTERN | {"cp1250": "Windows-1250", "cp1254": "Windows-1254", "cp1257": "Windows-1257"}
CODE_PAGES = _LATIN | {
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp866": "MS-DOS 866 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift-JIS (Japanese)",
    "gb18030": "GBK (Chinese)",
    "big5hkscs": "Big5 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
_COMMON_SIGNS = frozenset("àáâãäåæçèéêëìíîïñòóôõöøœùúüßÅÆÉÑÓØ–—‘’“”…•€£°ºª×½«»¿¡\u00a0")
_CAPITALS = {"cp1252": "ÀÁÂÃÄÇÈÊÍÔÖÚÜ"}  # in the others, these would be small letters misread
_WORD = re.compile(rb"[\x40-\xff]+")  # the second byte of a Japanese or Chinese letter is among these too
_MOST_WORDS = 2000


def code_page(data: bytes) -> str | None:
    """The likeliest of `CODE_PAGES`. None if these bytes are more likely no text, or UTF-8 with a damaged line."""
    # The ports and colours would pass for English, and outweigh the few words that tell.
    words = b" ".join([word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()][:_MOST_WORDS])
    is_latin = _bytes_in(rb"[A-Za-z]", words) >= _bytes_in(rb"[\x80-\xff]{2,}", words)  # accents seldom come in a row
    if not words or b"\0" in data or _share_in_utf8(words) > (0.1 if is_latin else 0.6):
        return None
    for page in _WESTERN if is_latin else ():  # a few accents are too little for statistics
        if _COMMON_SIGNS.union(_CAPITALS.get(page, "")) >= set(re.findall("[^\0-\x7f]", data.decode(page, "replace"))):
            return page
    import chardet

    pages = [page for page in (_LATIN if is_latin else CODE_PAGES) if "\ufffd" not in data.decode(page, "replace")]
    found = chardet.detect(words, include_encodings=pages, no_match_encoding=pages[0], compat_names=False)["encoding"]
    return next((page for page in pages if found and codecs.lookup(page) == codecs.lookup(found)), pages[0])


def _share_in_utf8(words: bytes) -> float:
    """In other scripts, some of the bytes are valid by chance."""
    return _bytes_in(rb"[\x80-\xff]", words.decode(errors="ignore").encode()) / _bytes_in(rb"[\x80-\xff]", words)


def _bytes_in(pattern: bytes, data: bytes) -> int:
    return sum(map(len, re.findall(pattern, data)))
