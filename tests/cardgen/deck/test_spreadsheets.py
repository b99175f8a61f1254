import csv
import datetime
import io
import random
import re
import zipfile
from dataclasses import replace

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font

from cardgen.deck import Entry, as_deck_file, load_deck, save_deck
from cardgen.deck.loader import files_of
from cardgen.deck.rewriting import with_entries
from cardgen.deck.saving import save_edits
from cardgen.deck.spreadsheets.export import spreadsheet_part
from cardgen.deck.spreadsheets.formulas import RowMoves
from cardgen.errors import InputError
from engine import Card, Deck
from tests.cardgen.deck.test_rewriting import AWKWARD_IDS, NEW, edited
from tests.decks import STARTER_DECK, random_card

CLEAN = "id,light,dark,floors,count,twin\nrør på,W-E,NW-SW NE SE,light dark,2,true\nends,W E,NW-NE SW-SE,light,,\n"
ENTRIES = (
    Entry(Card.parse("rør på", light=["W-E"], dark=["NW-SW", "NE", "SE"], floors=["light", "dark"]), 2, twin=True),
    Entry(Card.parse("ends", light=["W", "E"], dark=["NW-NE", "SW-SE"], floors="light")),
)
NOTED = [
    ["My cards"],
    [],
    ["Why", "ID", "Floors", "Light", "Dark", "Count"],
    ["first; best", "a", "light", "W-E", "NW NE SE SW", 2],
    ["Some caps"],
    [None, "b", "dark", "W E NW", "NE SE SW", None],
    ['two\n"lines"', "c", "light dark", "W-NW", "NE-E SE-SW", 1],
]
FORMULAS = ["=1+1", "+a", "-b", "@c", "'=d", "''-e", "'f", "#N/A", '=HYPERLINK("x","y")']


@pytest.fixture
def load(tmp_path):
    def load(data, name="cards.csv"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        (tmp_path / "deck.yaml").write_text(f"cards: {name}  # mine\n")
        return load_deck(tmp_path)

    return load


def problems(load, *arguments):
    with pytest.raises(InputError) as refused:
        load(*arguments)
    return refused.value.problems


def workbook(rows, change=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(data := io.BytesIO())
    return data.getvalue()


def saved_as(suffix, rows):
    if suffix == "xlsx":
        return workbook(rows)
    csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
    return text.getvalue().encode("cp1252")


def with_sheet_xml(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as out,
    ):
        for name in old.namelist():
            out.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return new.getvalue()


def exported(deck_file, target):
    (output,) = spreadsheet_part(deck_file, target).outputs
    assert output.path == f"{target}/cards.{target}"
    return output.make()


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (",", ";"),
        (",", "\t"),
        (",", " , "),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", ",,\n\n,,,,,\n"),
        ("id,", "sep=,\nid,"),
        ("id,", "Pipes; light; dark\n\nID,"),
        ("light,dark,floors", " LIGHT ,Dark,Floors"),
        ("twin\n", "twin,Notes,notes\n,,,,,,only a note\n"),
        ("NW-SW NE SE", '"NW-SW, NE,SE"'),
        ("NW-SW NE SE", '"[nw – sw;\nne\u00a0se]"'),
        (",2,", ",2.0,"),
        (",2,", ',"2,00",'),
        (",2,", ",2.00E+00,"),
        ("ends", "# The caps\nends"),
        ("true", "TRUE"),
        ("true", "SAND"),
        ("true", "x"),
        ("true", "DOĞRU"),
        ("light,,\n", "light,,YANLIŞ\n"),
        ("light,,\n", "light,1,FALSK\n,,,,,FALSE\nTotal,,,,3,\n"),
        ("light,,\n", "light"),
        ("ends", "id,light,dark,floors,count,twin\nends"),
    ],
)
def test_csv_as_people_save_it(load, clean, typed):
    deck_file = load(CLEAN.replace(clean, typed))
    assert (deck_file.entries, deck_file.warnings) == (ENTRIES, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac_roman", "cp850"])
def test_any_usual_encoding(load, encoding):
    deck_file = load(CLEAN.encode(encoding))
    assert deck_file.entries == ENTRIES
    assert len(deck_file.warnings) == (not encoding.startswith("utf"))


def one_card_each(ids):
    return "id;light;floors\r\n" + "".join(f"{card_id};W-E-NW-NE-SE-SW;dark\r\n" for card_id in ids)


@pytest.mark.parametrize(
    ("encoding", "name", "ids"),
    [
        ("cp1252", "1252", ["città", "così", "45° bend"]),
        ("cp1252", "1252", ["Übergang", "Ángulo", "ligação", "5 €"]),
        ("cp1250", "1250", ["złącze", "kolanko żółte", "świetna część"]),
        ("cp1254", "1254", ["köprü", "düz boru ışık", "değil"]),
        ("cp1251", "1251", ["мост", "прямая труба", "Очень хорошая карта"]),
        ("cp866", "866", ["мост", "прямая труба", "Очень хорошая карта"]),
        ("cp1253", "1253", ["γέφυρα", "ευθύς σωλήνας"]),
        ("shift_jis", "Shift-JIS", ["十字", "まっすぐなパイプ", "表示"]),
        ("gbk", "GBK", ["桥", "直管", "非常好的卡片"]),
        ("big5", "Big5", ["橋", "直管", "非常好的卡片"]),
        ("euc_kr", "949", ["다리", "직선 파이프"]),
    ],
)
def test_the_code_page_of_any_computer(load, encoding, name, ids):
    deck_file = load(data := one_card_each(ids).encode(encoding))
    (warning,) = deck_file.warnings
    assert [entry.card.id for entry in deck_file.entries] == ids
    assert name in warning.message
    sheet = with_entries(deck_file, [*deck_file.entries, Entry(replace(deck_file.deck.cards[0], id="x"))]).sheet
    assert (sheet.source[: len(data)], sheet.loss) == (data, "")


@pytest.mark.parametrize("ids", [["rør", "blå"], ["мост", "прямая труба"]])
def test_utf8_with_a_damaged_line_is_not_taken_for_a_code_page(load, ids):
    (problem,) = problems(load, one_card_each(ids).encode() + b"b\xf8j;W;dark\r\n")
    assert (problem.line, "bytes that aren't text" in problem.message) == (4, True)


def test_a_guessed_encoding_is_never_changed_in_the_users_file(load, tmp_path):
    saved = load(data := CLEAN.encode("cp1252"))
    after, (note,) = save_edits(with_entries(saved, [*saved.entries, Entry(replace(NEW.card, id="мост"))]), saved)
    assert (tmp_path / "cards.csv").read_bytes() == data
    assert [entry.card.id for entry in load_deck(tmp_path).entries] == ["rør på", "ends", "мост"]
    assert (after.sheet.path.name, "Windows-1252" in note) == ("cards-edited.csv", True)


def test_a_workbook_with_typed_cells_and_the_cards_on_its_second_tab(load):
    rows = [["Title"], [None, "Twin", "Count", "ID", "Light", "Dark", "Floors"], [], [None, True, 2.0, 7, "W-E"]]
    rows[3] += ["NW-SW, NE, SE", "light dark"]
    data = workbook(rows, lambda tab: tab.parent.create_sheet("Export Summary", 0).append(["Made in Numbers"]))
    wrong_size = with_sheet_xml(data, lambda xml: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1"', xml))
    deck_file = load(wrong_size, "cards.xlsx")
    assert deck_file.entries == (replace(ENTRIES[0], card=replace(ENTRIES[0].card, id="7")),)
    assert (deck_file.file_of("7-twin").name, deck_file.line_of("7-twin")) == ("cards.xlsx", 4)


@pytest.mark.parametrize(
    ("clean", "typed", "row", "words"),
    [
        (",2,", ",two,", 2, 'row 2, column E: card "rør på": count is "two"'),
        ("ends", "The caps\nends", 3, 'row 3, column A: "The caps" has no pipes or floors'),
        ("true", "maybe", 2, "row 2, column F"),
        ("W E", "W E Q", 3, 'row 3, column B: card "ends": light pipe "Q"'),
        ("W E", "W", 3, 'row 3, columns B and C: card "ends": no pipe reaches port E'),
        ("ends", "", 3, "row 3, column A: the card has no id. Give it a name."),
        ("light,,", ",,", 3, "row 3, column D"),
        ("ends", "rør på", 3, 'row 3, column A: card "rør på": the id is given twice, first in row 2'),
        ("twin\n", "twin,Count\n", 1, "row 1, column G: column E is called count too"),
        ("floors", "floor", 1, "no column is called floors. If it is column D"),
        ("light,dark,floors", "Light pipes,Dark pipes,floors", 1, "no column is called light. If it is column B"),
        ("id,light,dark,floors,count,twin\n", "", 1, "names the columns"),
        ("true", 'true,"6 inch', 2, 'a " in this row is never closed'),
        (",2,", ",9999,", 1, "limit is 10,000"),
    ],
)
def test_a_mistake_names_its_row_and_column(load, clean, typed, row, words):
    (problem,) = problems(load, CLEAN.replace(clean, typed))
    assert (problem.path.name, problem.line) == ("cards.csv", row)
    assert words in problem.message


@pytest.mark.parametrize("heading", ["cuont", "Copies", "Card count"])
def test_a_misspelt_heading_is_not_taken_for_notes_in_silence(load, heading):
    (warning,) = load(CLEAN.replace("count", heading)).warnings
    assert "column E" in warning.message
    assert 'Did you mean "count"?' in warning.message


def test_a_misspelt_heading_is_named_before_the_mistakes_that_it_causes(load):
    first, *others = problems(load, CLEAN.replace("dark,floors", "Dark pipes,floors"))
    assert first.message == 'row 1, column C: "Dark pipes" is read as your notes. Did you mean "dark"?'
    assert len(others) == 2


def test_floors_that_a_comma_has_parted_get_a_warning(load):
    (warning,) = load("id,light,floors\na,W-E-NW-NE-SE-SW,light, dark\n").warnings
    assert warning.message.startswith('row 2, column D: "dark" is read as your notes')


def test_a_count_that_is_merged_over_two_cards_is_refused(load):
    rows = [["id", "light", "floors", "count"], *([name, "W-E-NW-NE-SE-SW", "dark", 3] for name in "ab")]
    (problem,) = problems(load, workbook(rows, lambda tab: tab.merge_cells("D2:D3")), "cards.xlsx")
    assert problem.message == "row 3, column D: the cells D2:D3 are merged. Unmerge them, and fill in each."


@pytest.mark.parametrize(("cell", "words"), [(datetime.date(2024, 2, 1), "a date"), ("#NAME?", "the error")])
def test_an_id_that_the_spreadsheet_has_spoiled_is_refused(load, cell, words):
    rows = [["id", "light", "floors", "when"], [cell, "W-E-NW-NE-SE-SW", "dark", cell]]
    (problem,) = problems(load, workbook(rows), "cards.xlsx")
    assert problem.message.startswith("row 2, column A")
    assert words in problem.message


def test_a_formula_gives_its_saved_value_and_is_never_calculated(load):
    data = workbook([["id", "light", "floors", "count"], ["=1+1", "W-E-NW-NE-SE-SW", "dark", "=1+2"]])
    calculated = with_sheet_xml(data, lambda xml: re.sub(rb"<f>1\+2</f><v ?/?>(</v>)?", b"<f>1+2</f><v>3</v>", xml))
    (entry,) = load(calculated, "cards.xlsx").entries
    assert (entry.card.id, entry.count) == ("=1+1", 3)


def test_files_that_cannot_be_read_are_called_what_they_are(load, tmp_path):
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "")
    good = workbook(NOTED)
    for data, words in [
        (b"\xd0\xcf\x11\xe0", "old Excel file"),
        (ods.getvalue(), "OpenDocument"),
        (good[:-30], "damaged"),
        (with_sheet_xml(good, lambda xml: xml + b" " * 21_000_000), "the limit is 20 MB"),
        (with_sheet_xml(good, lambda xml: xml.replace(b'<row r="7"', b'<row r="2000000000"')), "larger than the limit"),
        (with_sheet_xml(good, lambda xml: xml.replace(b"</row>", b"<c/>" * 60_000 + b"</row>")), "300,000 cells"),
        (CLEAN + "," * 300_000, "300,000 cells"),
        (CLEAN + "a\n" * 12_000, "12,000 filled rows"),
        (CLEAN.splitlines()[0], "no cards below its header"),
    ]:
        (problem,) = problems(load, data, "cards.xlsx")
        assert words in problem.message
    with pytest.raises(InputError, match=r"`cards: cards\.xlsx`"):
        load_deck(tmp_path / "cards.xlsx")


def test_the_sheet_is_watched_even_while_it_has_mistakes(load, tmp_path):
    assert load(CLEAN).sources == (tmp_path / "deck.yaml", tmp_path / "cards.csv")
    problems(load, "nothing")
    assert tmp_path / "cards.csv" in files_of(tmp_path)


@pytest.mark.parametrize("target", ["csv", "xlsx"])
def test_an_export_reads_back_as_the_same_cards(load, target):
    rng = random.Random(1)
    awkward = Deck(random_card(rng, card_id) for card_id in [*AWKWARD_IDS, *FORMULAS, "TRUE", "Total", "id", "1-2"])
    for deck_file in load_deck(STARTER_DECK), as_deck_file(awkward):
        again = load(exported(deck_file, target), f"cards.{target}")
        assert (again.entries, again.warnings) == (deck_file.entries, ())
        assert exported(again, target) == exported(deck_file, target)


@pytest.mark.parametrize("target", ["csv", "xlsx"])
def test_an_export_keeps_the_notes(load, target):
    again = load(exported(load(workbook(NOTED), "noted.xlsx"), target), f"cards.{target}")
    assert [entry.notes for entry in again.entries] == [(("Why", "first; best"),), (), (("Why", 'two\n"lines"'),)]


def test_an_export_has_the_notes_that_are_lists_or_come_from_an_anchor(load, tmp_path):
    (tmp_path / "list.yaml").write_text(
        "x-shape: &shape {light: W-E-NW-NE-SE-SW, x-by: Bo, x-round: 1}\n"
        "cards: [{x-round: 2, <<: *shape, id: a, floors: dark, x-tags: [new, odd]}]"
    )
    (entry,) = load(exported(load_deck(tmp_path / "list.yaml"), "csv")).entries
    assert dict(entry.notes) == {"x-by": "Bo", "x-round": "2", "x-tags": "new, odd"}


def test_no_exported_cell_is_a_formula():
    deck_file = as_deck_file(Deck(replace(NEW.card, id=card_id) for card_id in FORMULAS))
    ids = [row[0] for row in csv.reader(io.StringIO(exported(deck_file, "csv").decode("utf-8-sig")))]
    assert ids[1:8] == ["'=1+1", "'+a", "'-b", "'@c", "''=d", "'''-e", "'f"]
    cells = load_workbook(io.BytesIO(exported(deck_file, "xlsx"))).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(card_id, "s") for card_id in FORMULAS]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_any_edits_are_saved_in_place_and_keep_every_note(load, tmp_path, suffix):
    for seed in range(25 if suffix == "csv" else 6):
        rng, saved = random.Random(seed), load(saved_as(suffix, NOTED), f"cards.{suffix}")
        draft = saved
        for step in range(5):
            draft = with_entries(draft, entries := edited(rng, draft.entries, step))
        assert save_edits(draft, saved) == (load_deck(tmp_path), [])
        assert list(load_deck(tmp_path).entries) == entries
        first_column = [row[0] for row in draft.sheet.cells().rows if row and row[0]]
        assert sorted(first_column) == sorted(row[0] for row in NOTED if row and row[0])
        for entry in draft.entries:
            if entry.card.id in "abc":
                assert entry.notes == saved.entries["abc".index(entry.card.id)].notes


def test_an_edit_of_csv_changes_only_its_row(load):
    source = saved_as("csv", NOTED).replace(b"My", '"Mø"'.encode("cp1252"))
    deck_file = load(source)
    first, *others = deck_file.entries
    assert with_entries(deck_file, [replace(first, count=3), *others]).sheet.source == source.replace(b";2\r", b";3\r")


def test_a_row_of_a_workbook_takes_its_look_along(load):
    def decorate(tab):
        tab["B7"].font, tab.row_dimensions[7].height = Font(bold=True), 40
        tab.merge_cells("A1:F1")

    deck_file = load(workbook(NOTED, decorate), "cards.xlsx")
    a, _, c = deck_file.entries
    sheet = with_entries(deck_file, [a, c, NEW]).sheet
    tab = load_workbook(io.BytesIO(sheet.source)).active
    assert [(cell.value, cell.font.bold) for cell in tab["B"][5:]] == [("c", True), ("new", True)]
    assert (tab.row_dimensions[6].height, str(tab.merged_cells), sheet.loss) == (40, "A1:F1", "")


@pytest.mark.parametrize(
    ("change", "loss"),
    [
        (lambda tab: tab.cell(1, 8, "=SUM(F4:F7)"), "a formula in H1"),
        (lambda tab: setattr(tab["A1"], "comment", Comment("mine", "me")), "comments"),
        (lambda tab: setattr(tab.auto_filter, "ref", "A3:F7"), "filters"),
        (lambda tab: tab.merge_cells("A5:F5"), "merged cells"),
    ],
)
def test_a_workbook_that_would_lose_something_stays_and_a_copy_is_written(load, tmp_path, change, loss):
    saved = load(data := workbook(NOTED, change), "cards.xlsx")
    draft = with_entries(saved, [NEW, *saved.entries])
    after, (note,) = save_edits(draft, saved)
    assert (tmp_path / "cards.xlsx").read_bytes() == data
    assert (tmp_path / "deck.yaml").read_text() == "cards: cards-edited.xlsx  # mine\n"
    assert after == load_deck(tmp_path)
    assert (after.entries, after.entries[1].notes) == (draft.entries, (("Why", "first; best"),))
    assert loss in note
    assert "cards-edited.xlsx" in note


def with_formulas(tab):
    tab.title, tab["H1"], tab["G3"] = "Bo's cards", 2, "Cost"
    for row in 4, 6, 7:
        tab[f"G{row}"] = f'=SUM(F{row}:F{row}) * $H$1 & "F7"'
    tab["B9"], tab["F9"] = "Total", "=SUM(F4:F7)"
    tab.parent.create_sheet("sums").append(["='Bo''s cards'!F7+C7", "=SUM('Bo''s cards'!F:F)"])


def formulas_in(sheet):
    cells = (cell for tab in load_workbook(io.BytesIO(sheet.source)) for row in tab for cell in row)
    return {cell.coordinate: cell.value for cell in cells if cell.data_type == "f"}


def test_formulas_stay_in_one_copy_however_often_it_is_saved(load, tmp_path):
    saved = original = load(data := workbook(NOTED, with_formulas), "cards.xlsx")
    first, *others = saved.entries
    for count, notes_wanted in (3, 1), (4, 0):
        saved, notes = save_edits(with_entries(saved, [replace(first, count=count), *others]), saved)
        assert (len(notes), load_deck(tmp_path).entries[0].count) == (notes_wanted, count)
    assert (saved.sheet.path.name, (tmp_path / "cards.xlsx").read_bytes()) == ("cards-edited.xlsx", data)
    assert formulas_in(saved.sheet) == formulas_in(original.sheet)
    assert len(formulas_in(saved.sheet)) == 6


def test_formulas_follow_their_rows_and_a_total_in_doubt_is_named(load):
    saved = load(workbook(NOTED, with_formulas), "cards-edited.xlsx")
    a, b, c = saved.entries
    sheet = with_entries(saved, [a, NEW, b, c]).sheet
    assert formulas_in(sheet) == {
        **{f"G{row}": f'=SUM(F{row}:F{row}) * $H$1 & "F7"' for row in (4, 7, 8)},
        "F10": "=SUM(F4:F8)",
        "A1": "='Bo''s cards'!F8+C7",
        "B1": "=SUM('Bo''s cards'!F:F)",
    }
    assert sheet.loss == ""
    for entries in [NEW, a, b, c], [a, b, c, NEW]:
        assert with_entries(saved, entries).sheet.loss == "a formula in F9"


@pytest.mark.parametrize(
    ("old_rows", "formula", "moved"),
    [
        ([1, 3, 4, 5], "=SUM(A2:B4) + A5", "=SUM(A2:B3) + A4"),
        ([1, 3, 4, 5], "=A2", None),
        ([1, 3, 2, 4, 5], "=SUM(A2:A4)&A$2", "=SUM(A2:A4)&A$3"),
        ([1, 3, 2, 4, 5], "=SUM(A3:A4)", None),
        ([1, 2, 3, 4, 5, None], "=SUM(A2:A99, A2:A1048576)", "=SUM(A2:A100, A2:A1048576)"),
        ([1, 2, 3, 4, 5, None], "=SUM(A2:A5)", None),
        ([None, 1, 2, 3, 4, 5], "=cost*2", None),
        ([1, 2, 3, 4, 5], "=cost*2", "=cost*2"),
        ([1, 2, 3, 4, 5], "=[1]other!A1", None),
    ],
)
def test_a_formula_is_kept_only_where_its_meaning_is_certain(old_rows, formula, moved):
    places = {old: new for new, old in enumerate(old_rows, 1) if old}
    assert RowMoves("cards", places, 5, len(old_rows)).formula(formula, "cards") == moved


def test_a_formula_in_a_cards_cell_becomes_its_value(load):
    data = workbook([["id", "light", "floors", "count"], ["a", "W-E-NW-NE-SE-SW", "dark", "=1+2"]])
    calculated = with_sheet_xml(data, lambda xml: re.sub(rb"<v ?/?>(</v>)?", b"<v>3</v>", xml))
    saved = load(calculated, "cards.xlsx")
    draft = with_entries(saved, [*saved.entries, NEW])
    assert (draft.entries[0].count, draft.sheet.loss) == (3, "a formula in D2")


def test_the_copy_of_a_copy_is_numbered(load):
    saved = load(workbook(NOTED, lambda tab: setattr(tab.auto_filter, "ref", "A3:F7")), "cards-edited.xlsx")
    assert save_edits(with_entries(saved, [NEW, *saved.entries]), saved)[0].sheet.path.name == "cards-edited-2.xlsx"


def test_a_sheet_that_was_changed_meanwhile_is_not_overwritten(load, tmp_path):
    saved = load(CLEAN)
    (tmp_path / "cards.csv").write_text("theirs")
    with pytest.raises(InputError, match="changed elsewhere"):
        save_edits(with_entries(saved, [NEW]), saved)
    assert (tmp_path / "cards.csv").read_text() == "theirs"


def test_save_deck_says_when_the_cards_went_to_a_copy(load, tmp_path):
    old = load(workbook(NOTED, with_formulas), "cards.xlsx")
    (warning,) = save_deck(replace(old, deck=Deck([*old.deck, NEW.card])), tmp_path, overwrite=True).warnings
    assert "cards-edited.xlsx" in warning.message


def test_save_deck_does_not_claim_to_have_put_back_a_sheet_that_has_changed(load, tmp_path):
    old = load(CLEAN)
    save_deck(replace(old, deck=Deck([NEW.card])), tmp_path, overwrite=True)
    with pytest.raises(InputError, match="changed since it was loaded"):
        save_deck(old, tmp_path, overwrite=True)


def test_a_tick_as_libreoffice_saves_it_is_no_formula_to_lose(load):
    data = workbook([["id", "light", "floors", "twin"], ["a", "W-E-NW-NE-SE-SW", "dark", True]])
    as_formula = with_sheet_xml(data, lambda xml: xml.replace(b't="b">', b't="b"><f aca="false">TRUE()</f>'))
    saved = load(as_formula, "cards.xlsx")
    after, notes = save_edits(with_entries(saved, [*saved.entries, NEW]), saved)
    assert b"TRUE()" in zipfile.ZipFile(io.BytesIO(as_formula)).read("xl/worksheets/sheet1.xml")
    assert (notes, after.sheet.path.name, after.entries[0].twin) == ([], "cards.xlsx", True)


@pytest.mark.parametrize("card_id", ["a—b", "cœur", "Órgão", "‘a’ • b"])
def test_the_usual_signs_of_windows_are_not_taken_for_a_macs(load, card_id):
    (entry,) = load(f"id,light,floors,Twin?\n{card_id},W-E-NW-NE-SE-SW,dark,x".encode("cp1252")).entries
    assert (entry.card.id, entry.twin) == (card_id, True)
