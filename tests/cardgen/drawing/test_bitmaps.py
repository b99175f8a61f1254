import random

import pytest
from PIL import Image

from cardgen.drawing.bitmaps import LONGEST_SIDE, MOST_BYTES, ImageError, load_bitmap


@pytest.mark.parametrize(
    ("name", "mode", "colour", "mean"),
    [
        ("clear.png", "RGBA", (0, 0, 0, 0), "#ffffff"),
        ("deep.png", "I;16", 0x4000, "#404040"),
        ("print.jpg", "CMYK", (0, 0, 0, 255), "#000000"),
        ("old.gif", "L", 16, "#101010"),
    ],
)
def test_any_kind_of_image_becomes_rgb_on_white(tmp_path, name, mode, colour, mean):
    Image.new(mode, (8, 8), colour).save(tmp_path / name)
    assert load_bitmap(tmp_path / name).mean_colour == mean


def test_a_photo_is_turned_upright_and_scaled_down(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was on its side
    Image.new("RGB", (2 * LONGEST_SIDE, 40)).save(tmp_path / "photo.jpg", exif=exif)
    bitmap = load_bitmap(tmp_path / "photo.jpg")
    assert (bitmap.width, bitmap.height) == (20, LONGEST_SIDE)


def test_flat_art_stays_exact_and_a_photo_is_stored_small(tmp_path):
    Image.new("RGB", (900, 900), "red").save(tmp_path / "flat.png")
    Image.frombytes("RGB", (400, 400), random.Random(0).randbytes(480_000)).save(tmp_path / "photo.png")
    assert [load_bitmap(tmp_path / name).media_type for name in ("flat.png", "photo.png")] == [
        "image/png",
        "image/jpeg",
    ]


def test_a_cut_off_image_is_refused(tmp_path):
    Image.radial_gradient("L").save(path := tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(ImageError, match="damaged"):
        load_bitmap(path)


def test_too_many_pixels_or_bytes_are_refused(tmp_path):
    Image.new("1", (7000, 7000)).save(path := tmp_path / "a.png")
    with pytest.raises(ImageError, match="40 million pixels"):
        load_bitmap(path)
    with path.open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(ImageError, match="limit is 30 MB"):
        load_bitmap(path)
