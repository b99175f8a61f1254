"""The user's own pictures, checked and turned into sRGB pixels once, as they are read."""

from __future__ import annotations

import hashlib
import io
import warnings
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen.drawing.filetypes import PICTURES, SVG, file_type

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 30_000_000
MOST_PIXELS = 40_000_000
LONGEST_SIDE = 2400  # over 600 dpi across a card; more would only swell every file
_SCREEN_DPI = 144  # files state up to this by default, whatever their size in print
_LARGEST_PNG = 300_000  # bytes. A larger one is most likely a photo, which JPEG stores far better


class ImageError(ValueError):
    """The message says what is wrong with the file, and what to do."""


@dataclass(frozen=True)
class Bitmap:
    """An opaque sRGB image, as the bytes of a PNG or JPEG file."""

    data: bytes = field(repr=False, compare=False)
    digest: str
    media_type: str
    width: int
    height: int
    mean_colour: str
    inches: float = 0  # its long side, at the dpi that its file states for print, or else at 300
    notes: tuple[str, ...] = field(default=(), repr=False, compare=False)  # warnings, each to follow the file's name


def load_bitmap(path: Path, longest_side: int = LONGEST_SIDE) -> Bitmap:
    """The picture in a file, as `read_bitmap` reads it."""
    try:
        _check_size(path.stat().st_size)
        return read_bitmap(path.read_bytes(), longest_side)
    except OSError as error:
        raise ImageError(f"it can't be read ({error.strerror}). Check the file's name.") from None


@lru_cache(maxsize=6)
def read_bitmap(data: bytes, longest_side: int = LONGEST_SIDE) -> Bitmap:
    """A PNG, JPEG, WebP, GIF, BMP, TIFF or SVG picture on white, scaled down to `longest_side`. Raises `ImageError`."""
    from PIL import Image

    _check_size(len(data))
    notes: list[str] = []
    if file_type(data) == SVG:
        from cardgen.drawing.user_svg import SvgError, rasterise

        try:
            data, notes = rasterise(data, longest_side, lambda inner: _saved(_pixels(inner, 2 * longest_side), "PNG"))
        except SvgError as error:
            raise ImageError(str(error)) from None
    image = _pixels(data, longest_side)
    on_paper = Image.new("RGB", image.size, "white")
    on_paper.paste(image, mask=image)
    return replace(_stored(on_paper), inches=image.info["inches"], notes=tuple(notes))


@lru_cache(maxsize=4)
def rim(bitmap: Bitmap) -> dict[tuple[int, int], Bitmap]:
    """The outermost pixels of each side and corner, by their direction from the middle: (0, -1) is the top."""
    from PIL import Image

    image = Image.open(io.BytesIO(bitmap.data))
    columns, rows = ({-1: (0, 1), 0: (0, side), 1: (side - 1, side)} for side in image.size)
    return {
        (across, down): _stored(image.crop((left, top, right, bottom)))
        for across, (left, right) in columns.items()
        for down, (top, bottom) in rows.items()
        if across or down
    }


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ImageError(f"it is {size / 1e6:.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB. Save it smaller.")


def _pixels(data: bytes, longest_side: int) -> Image:
    """Upright sRGB, with its clear parts still clear. Its `info` has the `inches` of a `Bitmap`."""
    from PIL import Image, ImageOps

    if (kind := file_type(data)) not in PICTURES:
        raise ImageError(f"it is {kind}. Use a picture saved as PNG or JPEG, or an SVG drawing.")
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"))
            if source.width * source.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image = _in_srgb(ImageOps.exif_transpose(source) or source, source.info.get("icc_profile"))
    except Image.DecompressionBombError:
        raise ImageError(f"it has over {MOST_PIXELS // 1_000_000} million pixels. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        fault = "is damaged or cut short, or is stored in a rare way"
        raise ImageError(f"it is {kind} that {fault}. Save it again as PNG or JPEG.") from None
    dpi = float(source.info.get("dpi", (0,))[0])
    image.info["inches"] = max(image.size) / (dpi if dpi > _SCREEN_DPI else 300)
    # Only the middle of a panorama is printed, so it may stay longer.
    limit = max(longest_side, longest_side * max(image.size) // (4 * min(image.size)))
    image.thumbnail((limit, limit))
    return image


def _in_srgb(image: Image, profile: bytes | None) -> Image:
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    plain = image.convert("RGBA")
    plain.info = {}
    if not profile:
        return plain
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        inks = image if image.mode == "CMYK" else plain.convert("L" if "GRAY" in source.profile.xcolor_space else "RGB")
        # As in most design programs: colours stay exact, and the darkest ink becomes black.
        exact, to_black = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
        converted = ImageCms.profileToProfile(
            inks, source, ImageCms.createProfile("sRGB"), exact, "RGB", flags=to_black
        )
    except (ImageCms.PyCMSError, OSError):  # a broken profile is ignored, as in a browser
        return plain
    assert converted
    converted.putalpha(plain.getchannel("A"))
    converted.info = {}
    return converted


def _stored(image: Image) -> Bitmap:
    from PIL import Image

    if len(data := _saved(image, kind := "PNG")) > _LARGEST_PNG:
        data = _saved(image, kind := "JPEG")
    mean = image.resize((1, 1), Image.Resampling.BOX).tobytes().hex()
    return Bitmap(data, hashlib.sha256(data).hexdigest()[:16], f"image/{kind.lower()}", *image.size, f"#{mean}")


def _saved(image: Image, kind: str) -> bytes:
    image.save(file := io.BytesIO(), kind, compress_level=3, quality=90)
    return file.getvalue()
