import errno
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.errors import InputError
from cardgen.files import MARK, Output, Part, open_file, replace_file, safe_names, write_file, write_parts
from cardgen.files.folders import MANIFEST
from engine import record_to_json
from engine.rules.record import Record
from tests.decks import random_deck, random_game

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "output"


def part(files, name="cards"):
    return Part(name, [Output(path, text.encode, key=text) for path, text in files.items()])


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def test_only_changes_are_written_and_files_that_are_gone_are_removed(out):
    write_parts(out, [part({"same": "1", "changed": "1", "old/gone": "1"})])
    inode = (out / "same").stat().st_ino
    result = write_parts(out, [part({"same": "1", "changed": "2", "new/one": "2"})])
    assert result.written == (out / "changed", out / "new/one")
    assert (result.unchanged, result.removed) == ((out / "same",), (out / "old/gone",))
    assert contents(out) == {"same": "1", "changed": "2", "new/one": "2"}
    assert (out / "same").stat().st_ino == inode
    assert sorted(path.name for path in out.iterdir()) == [MANIFEST, "changed", "new", "same"]


def test_an_output_is_made_again_only_when_its_key_or_the_version_changes(out, tmp_path, monkeypatch):
    image, deck = tmp_path / "floor.png", random_deck(1, 4)
    image.write_text("first")

    def is_made(key):
        calls = []
        write_parts(out, [Part("cards", [Output("a", lambda: calls.append(1) or b"a", key)])])
        return bool(calls)

    assert is_made((deck, image))
    assert not is_made((random_deck(1, 4), image))
    image.write_text("other")
    assert is_made((deck, image))
    monkeypatch.setattr(cardgen.version, "__version__", "99")
    assert is_made((deck, image))
    assert is_made(deck.cards[0])
    assert is_made(replace(deck.cards[0].twin(), id=deck.cards[0].id))
    assert [is_made(None), is_made(None)] == [True, True]


def test_an_edited_or_deleted_output_is_made_again(out):
    files = {"a": "1", "b": "2"}
    write_parts(out, [part(files)])
    (out / "a").write_text("9")
    (out / "b").unlink()
    assert len(write_parts(out, [part(files)]).written) == 2
    assert contents(out) == files


def test_other_parts_and_the_users_files_are_left_alone(out):
    write_parts(out, [part({"cards/a": MARK, "cards/b": MARK}), part({"report": "r"}, "report")])
    (out / "cards/copy of a").write_text(MARK)
    (out / "cards/b").write_text("drawn over")
    write_parts(out, [part({})])
    assert contents(out) == {"cards/copy of a": MARK, "cards/b": "drawn over", "report": "r"}
    assert write_parts(out, [part({}, "report")]).removed == (out / "report",)


def test_a_file_of_the_users_stops_the_build_before_anything_changes(out):
    write_parts(out, [part({"a": "1"})])
    (out / "cards.pdf").write_text("my thesis")
    (out / "sheets").write_text("my list")
    (out / "folder").mkdir()
    with pytest.raises(InputError) as refused:
        write_parts(out, [part({"a": "2", "cards.pdf": "2", "sheets/1": "2", "sheets/2": "2", "folder": "2"})])
    assert [problem.path.name for problem in refused.value.problems] == ["cards.pdf", "sheets", "folder"]
    assert contents(out) == {"a": "1", "cards.pdf": "my thesis", "sheets": "my list"}


@pytest.mark.parametrize("manifest", [None, "", "[]", '{"files": {"a": 1}}', '{"files": {"a": {"x": 1}}}'])
def test_without_a_manifest_our_files_are_known_by_their_mark(out, manifest):
    out.mkdir()
    (out / "cards.pdf").write_bytes(f"%PDF-1.6 /Creator ({MARK})".encode())
    if manifest is not None:
        (out / MANIFEST).write_text(manifest)
    write_parts(out, [part({"cards.pdf": "new"})])
    assert contents(out) == {"cards.pdf": "new"}


def test_without_a_manifest_our_csv_is_known_by_its_header(out):
    out.mkdir()
    (out / "cards.csv").write_text("id,laid\na,1\n", newline="")
    write_parts(out, [part({"cards.csv": "id,laid\na,2\n"})])
    (out / MANIFEST).unlink()
    with pytest.raises(InputError, match="won't overwrite"):
        write_parts(out, [part({"cards.csv": "id,laid,more\na,2,3\n"})])


def test_a_manifest_cannot_name_files_outside_its_folder(out, tmp_path):
    write_parts(out, [part({"a": "1"})])
    (tmp_path / "mine").write_text("1")
    listed = json.loads((out / MANIFEST).read_text())["files"]["a"]
    (out / MANIFEST).write_text(json.dumps({"files": {"../mine": listed, str(tmp_path / "mine"): listed}}))
    assert write_parts(out, [part({})]).removed == ()
    with pytest.raises(ValueError, match="out of the folder"):
        write_parts(out, [part({"../mine": "2"})])
    assert (tmp_path / "mine").read_text() == "1"


@needs_links
def test_nothing_is_written_or_removed_through_a_link(out, tmp_path):
    write_parts(out, [part({"cards/a": "1"})])
    (out / "cards").rename(tmp_path / "mine")
    (out / "cards").symlink_to(tmp_path / "mine")
    with pytest.raises(InputError, match="link"):
        write_parts(out, [part({"cards/a": "2"})])
    write_parts(out, [part({})])
    assert contents(tmp_path / "mine") == {"a": "1"}


def test_a_full_disk_leaves_the_last_output_whole(out, monkeypatch):
    write_parts(out, [part({"a": "1", "b": "1", "c": "1"})])
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        write_bytes(path, data[:2])
        if data == b"too long":
            failing(errno.ENOSPC)()

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match="b: the disk is full"):
        write_parts(out, [part({"a": "2", "b": "too long"})])
    assert contents(out) == {"a": "1", "b": "1", "c": "1"}


def test_a_locked_pdf_is_named_and_written_next_time(out, monkeypatch):
    write_parts(out, [part({"cards.pdf": "1", "z": "1"})])
    move, new = os.replace, {"cards.pdf": "2", "z": "2"}
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", lambda old, to: (failing(errno.EACCES) if to.suffix == ".pdf" else move)(old, to))
        with pytest.raises(InputError, match=r"cards\.pdf: this is locked"):
            write_parts(out, [part(new)])
    assert contents(out) == {"cards.pdf": "1", "z": "2"}
    assert write_parts(out, [part(new)]).written == (out / "cards.pdf",)


def test_the_build_after_a_killed_one_knows_its_files(out):
    killed_midway = """
import os, pathlib, sys
from cardgen.files import Output, Part, write_parts
move = os.replace
os.replace = lambda old, to: os._exit(9) if to.name == "c" else move(old, to)
write_parts(pathlib.Path(sys.argv[1]), [Part("cards", [Output(name, b"1".upper) for name in "abc"])])
"""
    assert subprocess.run([sys.executable, "-c", killed_midway, out], check=False).returncode == 9
    write_parts(out, [part({"a": "2"})])
    assert contents(out) == {"a": "2"}


def test_a_named_file_is_written_again_only_if_it_is_ours(tmp_path):
    path = tmp_path / "new" / "games.jsonl"
    write_file(path, record_to_json(Record.of(random_game(random_deck(1, 18)))).encode() + b"\n")
    write_file(path, b'{"cards": ["my own"]}')
    with pytest.raises(InputError, match="won't overwrite"):
        write_file(path, b"other")
    with pytest.raises(InputError, match="a file is in the way"):
        write_file(path / "inside", b"other")
    assert contents(tmp_path) == {"new/games.jsonl": '{"cards": ["my own"]}'}


def test_a_stream_that_fails_leaves_the_old_file(tmp_path):
    def write_half():
        with open_file(tmp_path / "a") as file:
            file.write(b"half")
            failing(errno.ENOSPC)()

    write_file(tmp_path / "a", MARK.encode())
    with pytest.raises(InputError, match="disk is full"):
        write_half()
    assert contents(tmp_path) == {"a": MARK}


@needs_links
def test_saving_follows_a_link_keeps_the_mode_and_yields_to_another_edit(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("1")
    real.chmod(0o640)
    link.symlink_to(real)
    replace_file(link, b"2", expected=b"1")
    with pytest.raises(InputError, match="changed elsewhere"):
        replace_file(link, b"3", expected=b"1")
    assert contents(tmp_path) == {"real": "2", "link": "2"}
    assert real.stat().st_mode & 0o777 == 0o640


def test_ordinary_ids_are_their_own_file_names():
    ids = ["bridge-twin", "Long tee", "007", "v1.2", "труба", "console"]
    assert safe_names(ids) == {card_id: card_id for card_id in ids}


@given(st.lists(st.text("aA/\\. _~:é", min_size=1, max_size=3)))
def test_any_ids_get_safe_and_distinct_names(drawn):
    ids = {*drawn, "a/b", "a_b", "..", "CON", "nul.x", "Com1", "Tee", "tee", "ß", "SS", "я" * 400, "я" * 401}
    names = safe_names(ids).values()
    assert len({name.upper().casefold() for name in names}) == len(ids)
    for name in names:
        assert not set(name) & set('/\\:*?"<>|')
        assert name == name.strip(". ")
        assert name.partition(".")[0].upper() not in ("CON", "NUL", "COM1")
        assert len(name.encode()) < 130
