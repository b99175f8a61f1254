"""The user's SVG drawing as pixels, made from its own content alone.

resvg fetches no address, but it would open a file that a link names. So it gets a copy with no such link.
"""

import base64
import math
import re
import subprocess
import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from cardgen.drawing.filetypes import SVG, file_type
from cardgen.drawing.fonts import BOLD, REGULAR

MOST_SECONDS = 30
_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_WITHIN = re.compile(r"#[^/\\]+")
_EMBEDDED = re.compile(r"data:([^,]*),(.*)", re.DOTALL | re.IGNORECASE)
# A process of its own can be stopped, and a drawing that crashes it doesn't take the studio along.
_RENDERER = """
import sys, resvg_py
families = dict.fromkeys(("font_family", "serif_family", "sans_serif_family", "cursive_family", "fantasy_family",
    "monospace_family"), "Open Sans")
png = resvg_py.svg_to_bytes(
    svg_string=sys.stdin.buffer.read().decode(), dpi=96, skip_system_fonts=True, font_files=sys.argv[1:], **families)
sys.stdout.buffer.write(bytes(png))
"""


class SvgError(ValueError):
    """The message says what is wrong with the drawing, and what to do."""


def rasterise(data: bytes, longest_side: int, as_png: Callable[[bytes], bytes]) -> tuple[bytes, list[str]]:
    """A PNG file, and a note on each way in which it differs from the drawing. `as_png` reads embedded pictures."""
    notes: list[str] = []
    try:
        root = _self_contained(data, as_png, notes)
        _resize(root, longest_side)
        command = [sys.executable, "-P", "-c", _RENDERER, str(REGULAR.source), str(BOLD.source)]
        with TemporaryDirectory() as empty:  # where a link to an id finds no element, resvg looks for a file
            svg = ElementTree.tostring(root)
            drawn = subprocess.run(command, input=svg, capture_output=True, timeout=MOST_SECONDS, cwd=empty)
    except RecursionError:
        raise SvgError("its groups are nested too deeply. Save it as PNG.") from None
    except subprocess.TimeoutExpired:
        raise SvgError(f"it takes over {MOST_SECONDS} seconds to draw. Save it as PNG.") from None
    if drawn.returncode:
        raise SvgError("it is an SVG drawing that cardgen can't draw. Save it as PNG.")
    return drawn.stdout, list(dict.fromkeys(notes))


def _self_contained(data: bytes, as_png: Callable[[bytes], bytes], notes: list[str]) -> ElementTree.Element:
    try:
        # expat opens no file for an entity, and stops entities that multiply.
        root = ElementTree.fromstring(re.sub(rb"\A(\xef\xbb\xbf)?\s+", b"", data))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise SvgError(f"it is an SVG drawing whose XML can't be read ({error}). Save it again.") from None
    for element in root.iter():
        name = element.tag.rpartition("}")[2]
        if name == element.tag:  # typed by hand, with no namespace
            element.tag = f"{{{_NAMESPACE}}}{name}"
        if name == "text":
            notes.append("has text, which is set in Open Sans. To keep its own font, turn the text into paths.")
        if name in ("foreignObject", "flowRoot"):
            notes.append("has flowed text or HTML, which is left out. Turn it into paths.")
        for key in [key for key in element.attrib if key.rpartition("}")[2] == "href"]:
            link = element.attrib.pop(key).strip()
            if embedded := _EMBEDDED.fullmatch(link):
                element.set(key, _embedded_again(embedded[1], embedded[2], as_png, notes))
            elif _WITHIN.fullmatch(link):
                element.set(key, link)
            elif name != "a":
                notes.append("links to another file or address, which is left out. Embed what it links to.")
    return root


def _embedded_again(header: str, content: str, as_png: Callable[[bytes], bytes], notes: list[str]) -> str:
    """An embedded picture gets the checks and the colour profile that a file would."""
    try:
        data = unquote_to_bytes(content)
        data = base64.b64decode(data + b"==") if header.lower().endswith("base64") else data
        if file_type(data) == SVG:
            kind, data = "svg+xml", ElementTree.tostring(_self_contained(data, as_png, notes))
        else:
            kind, data = "png", as_png(data)
    except ValueError as error:
        raise SvgError(f"it holds a picture that can't be used: {error}") from None
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _resize(root: ElementTree.Element, longest_side: int) -> None:
    """Make the drawing fill a whole number of pixels, so that no edge is half painted."""
    try:
        box = root.get("viewBox") or f"0 0 {_in_pixels(root.get('width', ''))} {_in_pixels(root.get('height', ''))}"
        _, _, width, height = map(float, box.replace(",", " ").split())
        if not (0 < width < math.inf and 0 < height < math.inf):
            raise ValueError
    except (ValueError, KeyError):
        raise SvgError("it is an SVG drawing with no size. Give it a viewBox, or a width and a height.") from None
    across, down = (str(max(1, round(side / max(width, height) * longest_side))) for side in (width, height))
    root.attrib.update(viewBox=box, width=across, height=down, preserveAspectRatio="xMidYMid slice")


def _in_pixels(length: str) -> float:
    number = length.strip().rstrip("cimnptx")
    return float(number) * _PIXELS_IN[length.strip()[len(number) :]]
