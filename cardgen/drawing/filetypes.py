"""What a file is, by its first bytes, so that one that can't be used is called by its name."""

import re

PICTURES = {
    "a PNG picture": rb"\x89PNG",
    "a JPEG picture": rb"\xff\xd8\xff",
    "a WebP picture": rb"RIFF....WEBP",
    "a GIF picture": rb"GIF8[79]a",
    "a BMP picture": rb"BM....\0\0\0\0",
    "a TIFF picture": rb"II[*+]\0|MM\0[*+]",
}
FONTS = {
    "a TrueType font": rb"\0\x01\0\0\0|true\0",
    "an OpenType font": rb"OTTO",
    "a collection of fonts": rb"ttcf",
}
SVG = "an SVG drawing"
_BINARY = {
    **PICTURES,
    **FONTS,
    "a web font (WOFF)": rb"wOF[F2]",
    "a Type 1 font": rb"(\x80\x01....)?%!(PS-AdobeFont|FontType1)",
    "a PDF or Illustrator document": rb"%PDF",
    "a PostScript or EPS drawing": rb"%!PS|\xc5\xd0\xd3\xc6",
    "an AVIF picture": rb"....ftypavi[fs]",
    "a HEIC photo": rb"....ftyp(he[iv][cxms]|m[is]f1)",
    "a video": rb"....ftyp|\x1aE\xdf\xa3",
    "a JPEG XL picture": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "a JPEG 2000 picture": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    "a Photoshop document": rb"8BPS",
    "a GIMP document": rb"gimp xcf",
    "an Affinity document": rb"\0\xffKA",
    "a Windows icon": rb"\0\0\x01\0",
    "a Windows metafile": rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF",
    "a ZIP archive or an office document": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "a compressed file (gzip or SVGZ)": rb"\x1f\x8b",
    "a Git LFS pointer to a file that wasn't downloaded": rb"version https://git-lfs",
}
_PROLOGUE = r"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(\[.*?\])?\s*>)*+"
_TEXTS = {SVG: _PROLOGUE + r"<(\w+:)?svg[\s>/]", "a web page": _PROLOGUE + r"<(html|head|body)"}


def file_type(data: bytes) -> str:
    """Words that can follow "it is".

    >>> file_type(b"%PDF-1.7")
    'a PDF or Illustrator document'
    """
    if not data:
        return "an empty file"
    for name, start in _BINARY.items():
        if re.match(start, data, re.DOTALL):
            return name
    text = data[:65536].decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    for name, opening in _TEXTS.items():
        if re.match(opening, text, re.DOTALL | re.IGNORECASE):
            return name
    return "of a type that cardgen doesn't know" if re.search(r"[\0-\x08]", text) else "a text file"
