import pytest

from cardgen.files import watch
from cardgen.files.watch import changes


@pytest.fixture
def while_waiting(monkeypatch):
    """What happens during each of the watcher's pauses. One pause too many raises IndexError."""
    steps = []
    monkeypatch.setattr(watch, "sleep", lambda _: steps.pop(0)())
    return steps


def nothing():
    pass


def test_a_save_in_several_steps_is_one_change(tmp_path, while_waiting):
    path = tmp_path / "deck.yaml"
    path.write_text("old")
    saves = changes(lambda: [path])
    next(saves)
    while_waiting += [nothing, path.unlink, path.touch, lambda: path.write_text("saved"), nothing]
    next(saves)
    assert while_waiting == []


def test_a_save_during_the_work_is_not_missed_and_new_files_are_watched(tmp_path, while_waiting):
    paths = [tmp_path / "deck.yaml"]
    saves = changes(lambda: paths)
    next(saves)
    paths[0].touch()
    while_waiting += [nothing]
    next(saves)
    paths.append(tmp_path / "back.png")
    while_waiting += [nothing, paths[1].touch, nothing]
    next(saves)
    assert while_waiting == []
