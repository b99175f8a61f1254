import zlib
from functools import partial

import pytest

from cardgen.drawing.paths import rect
from cardgen.drawing.pdf import to_pdf
from cardgen.drawing.picture import Picture, Shape
from cardgen.drawing.png import to_png
from tools.committed_output import MOST_BYTES, faults


def files(width):
    picture = Picture(20, 20, (Shape(rect(2, 2, width, 5), "#000000"),))
    return {"cards.pdf": to_pdf([picture]), "readme/table.png": to_png(picture)}


@pytest.fixture
def committed(tmp_path):
    (tmp_path / "readme").mkdir()
    for name, data in files(10).items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


def test_other_bytes_that_show_the_same_are_not_stale(committed, monkeypatch):
    monkeypatch.setattr(zlib, "compress", partial(zlib.compress, level=0))
    repacked = files(10)
    repacked["readme/table.png"] += b"\n"
    assert all((committed / name).read_bytes() != data for name, data in repacked.items())
    assert faults(committed, repacked) == []


def test_a_tenth_of_a_millimetre_is_stale(committed):
    assert faults(committed, files(10.1)) == ["cards.pdf is stale or missing.", "readme/table.png is stale or missing."]


def test_missing_stray_and_large_files(committed):
    missing, stray, large = faults(committed, {"rulebook.pdf": bytes(MOST_BYTES + 1)})
    assert missing.startswith("rulebook.pdf is stale")
    assert stray.startswith("readme/table.png is made by nothing")
    assert "3,000,001 bytes" in large
