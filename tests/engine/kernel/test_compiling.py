"""The cache, tried with a kernel that compiles in a moment. These tests need only numba and pytest."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.core import caching

ROOT = Path(__file__).parents[3]
KERNEL = """
from typing import Annotated, Any
from engine.kernel.compiling import compiled, entry_point, inlined, struct

@struct
class Sums:
    count: int
    items: Annotated[list[float], 4]

@inlined
def times(one: float, other: float) -> float:
    return one * other

@compiled
def push(sums: Sums, item: float) -> None:
    sums.items[sums.count] = item
    sums.count += 1

@compiled
def half(number: float) -> float:
    return number / 2

@entry_point
def scale(sums: Sums, numbers: Annotated[Any, float, 1], factor: float) -> float:
    sums.count = 0
    for index in range(len(numbers)):
        numbers[index] = times(numbers[index], factor)
        push(sums, numbers[index])
    return half(sums.items[0] + sums.items[1])

@entry_point
def counted(sums: Sums) -> tuple[int, float]:
    return sums.count, sums.items[0]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Import the kernel afresh, as a new process would, and use it. Says whether it came from the cache."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "tiny.py").write_text(KERNEL)

    def imported(name, path):
        spec = importlib.util.spec_from_file_location(name, path)
        monkeypatch.setitem(sys.modules, name, module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        return module

    def run():
        compiling = imported("engine.kernel.compiling", ROOT / "engine/kernel/compiling.py")
        tiny = imported("tiny", tmp_path / "tiny.py")
        foretold = compiling.is_compiled()
        compiling.compile_all()
        sums, numbers = compiling.workspace(tiny.Sums), np.array([1.5, 2.0])
        assert (tiny.scale(sums, numbers, 0.5), tiny.counted(sums), [*numbers]) == (0.875, (2, 0.75), [0.75, 1.0])
        assert compiling.is_compiled()
        loaded = not tiny.push.signatures
        assert foretold or not loaded
        return loaded

    return run


def test_the_cache_outlasts_a_new_date_but_not_a_change_to_any_source(run, tmp_path):
    assert (run(), run()) == (False, True)
    os.utime(tmp_path / "tiny.py", (0, 0))
    assert run()
    (tmp_path / "other.py").write_text("LIMIT = 2")
    assert (run(), run()) == (False, True)


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:40]),
    "one byte wrong": lambda path: path.write_bytes((data := path.read_bytes())[:50] + b"?" + data[51:]),
    "missing": Path.unlink,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_made_again(run, tmp_path, damage):
    run()
    for suffix in ("nbc", "nbi", "sha256"):
        DAMAGE[damage](min(tmp_path.rglob(f"*.{suffix}")))
        assert (run(), run()) == (False, True)


def test_a_cache_that_can_be_neither_read_nor_replaced_is_done_without(run, tmp_path):
    run()
    (index := min(tmp_path.rglob("*.nbi"))).unlink()
    index.mkdir()
    assert (run(), run()) == (False, False)


@pytest.mark.parametrize(
    ("owner", "name"),
    [("_CacheLocator", "ensure_cache_path"), ("Cache", "save_overload"), ("Cache", "load_overload")],
    ids=["no folder can be written", "the disk is full", "numba refuses its own files"],
)
def test_the_kernel_runs_when_numba_fails_to_cache(run, monkeypatch, owner, name):
    def refuse(*_):
        raise OSError

    monkeypatch.setattr(getattr(caching, owner), name, refuse)
    assert (run(), run()) == (False, False)


def test_another_processor_compiles_its_own_code_and_leaves_ours(run, tmp_path):
    run()
    script = "import tiny, engine.kernel.compiling as c; print(c.is_compiled()); c.compile_all()"
    script += "; print(tiny.counted(c.workspace(tiny.Sums)))"
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": "", "PYTHONPATH": str(ROOT)}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | generic, text=True)
    assert said.splitlines() == ["False", "(0, 0.0)"]
    assert run()


def test_only_the_latest_builds_are_kept_and_other_files_are_left_alone(run, tmp_path):
    (folder := tmp_path / "__pycache__").mkdir()
    old = [folder / f"game.play_games_{age:012}-9.py311.1.nbc" for age in range(6)]
    for age, path in enumerate([*old, other := folder / "mine.solve-9.py311.1.nbc"]):
        path.touch()
        os.utime(path, (0, 1000 - age))
    run()
    assert [path for path in (*old, other) if path.exists()] == [*old[:3], other]
