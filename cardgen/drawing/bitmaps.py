"""The user's own images, read once and checked at the door."""

import hashlib
import io
import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

MOST_BYTES = 30_000_000
MOST_PIXELS = 40_000_000
LONGEST_SIDE = 2400  # over 600 dpi across a card; more would only swell every file
_LARGEST_PNG = 300_000  # bytes. A larger one is most likely a photo, which JPEG stores far better


class ImageError(ValueError):
    """The message says what is wrong with the file, and what to do."""


@dataclass(frozen=True)
class Bitmap:
    """An opaque RGB image, as the bytes of a PNG or JPEG file."""

    data: bytes = field(repr=False, compare=False)
    digest: str
    media_type: str
    width: int
    height: int
    mean_colour: str


def load_bitmap(path: Path, longest_side: int = LONGEST_SIDE) -> Bitmap:
    try:
        if (size := path.stat().st_size) > MOST_BYTES:
            raise ImageError(f"it is {size / 1e6:.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB. Save it smaller.")
        return _decode(path.read_bytes(), longest_side)
    except OSError as error:
        raise ImageError(f"it can't be read ({error.strerror}). Check the file's name.") from None


@lru_cache(maxsize=6)
def _decode(data: bytes, longest_side: int) -> Bitmap:
    from PIL import Image, ImageOps

    too_large = ImageError(f"it has over {MOST_PIXELS // 1_000_000} million pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"))
            if source.width * source.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(source) or source
            if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
                image = image.convert("I").point(lambda value: value / 256)
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise ImageError("it is damaged, or isn't an image that cardgen reads. Save it as PNG or JPEG.") from None
    image.thumbnail((longest_side, longest_side))
    on_paper = Image.new("RGB", image.size, "white")
    on_paper.paste(image, mask=image)
    on_paper.save(saved := io.BytesIO(), kind := "PNG", compress_level=3)
    if saved.tell() > _LARGEST_PNG:
        on_paper.save(saved := io.BytesIO(), kind := "JPEG", quality=90)
    mean = on_paper.resize((1, 1), Image.Resampling.BOX).tobytes().hex()
    digest = hashlib.sha256(saved.getvalue()).hexdigest()[:16]
    return Bitmap(saved.getvalue(), digest, f"image/{kind.lower()}", *on_paper.size, f"#{mean}")
