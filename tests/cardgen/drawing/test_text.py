import io

import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

from cardgen.drawing import fonts
from cardgen.drawing.fonts import BOLD, REGULAR, STAND_IN, FontError, load_font
from cardgen.drawing.picture import Picture, Text
from cardgen.drawing.svg import to_svg
from cardgen.drawing.text import fit_text, shorten, wrap
from tests.pictures import RENDERERS, difference


@given(st.text(max_size=200), st.floats(20, 100), st.floats(3, 40))
def test_fitted_text_stays_in_its_box(text, width, height):
    for line in fit_text(text, 10, 20, width, height, 9):
        assert 10 - 1e-6 <= line.left <= line.left + line.width <= 10 + width + 1e-6
        assert 20 <= line.y - 0.8 * line.size <= line.y + 0.25 * line.size <= 20 + height + 1e-6


def test_text_wraps_then_shrinks_then_is_cut_short():
    def fitted(text, height):
        lines = fit_text(text, 0, 0, 40, height, 8)
        return [line.text for line in lines], lines[0].size

    assert fitted("Clever Pipes", 20) == (["Clever", "Pipes"], 8)
    assert fitted("Clever Pipes", 10) == (["Clever Pipes"], pytest.approx(7, abs=0.6))
    assert fitted("Rohrleitungsbau", 40)[0] == ["Rohrleitungsbau"]
    assert fitted("pipe " * 5000, 10)[0][-1].endswith("…")


def test_wrapping_and_shortening_keep_what_fits():
    assert "".join(wrap("x" * 50, REGULAR, 4, 20)) == "x" * 50
    assert shorten("Pipes", REGULAR, 4, 50) == "Pipes"
    assert shorten("Pipes and floors", REGULAR, 4, 15) == "Pipes…"


def test_a_decomposed_accent_prints_as_the_composed_one():
    composed, decomposed = (to_svg(Picture(20, 9, (Text(text, 1, 6, 5),))) for text in ("éй", "e\u0301и\u0306"))
    assert composed == decomposed


def test_a_missing_character_is_known_and_visibly_replaced():
    assert REGULAR.missing("a水b水\u200d\n") == ["水"]
    assert REGULAR.runs("a水") == [(REGULAR, f"a{STAND_IN}")]


def test_a_users_font_is_used_and_falls_back_to_the_bundled_one(tmp_path):
    few, cutter = TTFont(io.BytesIO(BOLD.data)), subset.Subsetter()
    cutter.populate(text="Pipes")
    cutter.subset(few)
    few.save(tmp_path / "few.ttf")
    font = load_font(tmp_path / "few.ttf", REGULAR)
    assert font.runs("Pipesж") == [(font, "Pipes"), (REGULAR, "ж")]
    mixed = Picture(50.8, 12.7, (Text("Pipesж", 1, 9, 9, font),))
    by_hand = Picture(50.8, 12.7, (Text("Pipes", 1, 9, 9, BOLD), Text("ж", 1 + BOLD.width("Pipes", 9), 9, 9)))
    assert all(difference(render(mixed, 200), render(by_hand, 200)) < 0.5 for render in RENDERERS.values())


@pytest.mark.parametrize(
    ("data", "said"), [(b"", "damaged"), (REGULAR.data[:9000], "damaged"), (b"OTTO....", "PostScript")], ids=range(3)
)
def test_a_bad_font_is_refused(tmp_path, data, said):
    (tmp_path / "font").write_bytes(data)
    with pytest.raises(FontError, match=said):
        load_font(tmp_path / "font", REGULAR)


def test_a_font_that_may_not_be_embedded_is_refused(tmp_path):
    locked = TTFont(io.BytesIO(REGULAR.data))
    locked["OS/2"].fsType = 2
    locked.save(tmp_path / "locked.ttf")
    with pytest.raises(FontError, match="embedded"):
        load_font(tmp_path / "locked.ttf", REGULAR)


def test_a_huge_font_is_refused(tmp_path):
    with (tmp_path / "font").open("wb") as file:
        file.truncate(fonts.MOST_BYTES + 1)
    with pytest.raises(FontError, match="limit is 50 MB"):
        load_font(tmp_path / "font", REGULAR)
