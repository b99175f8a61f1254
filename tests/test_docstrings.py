import ast
import contextlib
import doctest
import importlib
import inspect
import re
import shutil

import pytest

import cardgen
import engine
from tests.decks import ROOT, STARTER_DECK

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path.read_text(encoding="utf-8")
    for package in ("cardgen", "engine")
    for path in sorted((ROOT / package).rglob("*.py"))
    if path.stem != "__main__"
}


def public(parent):
    return [n for n in parent.body if isinstance(n, ast.ClassDef | ast.FunctionDef) and not n.name.startswith("_")]


def undocumented(name):
    """A method that overrides another may leave the words to that one."""
    tree = ast.parse(SOURCES[name])
    yield from [name] * (not ast.get_docstring(tree))
    for node in public(tree):
        yield from [f"{name}.{node.name}"] * (not ast.get_docstring(node))
        for method in public(node) if isinstance(node, ast.ClassDef) else ():
            if not ast.get_docstring(method):
                found = getattr(getattr(importlib.import_module(name), node.name), method.name)
                yield from [f"{name}.{node.name}.{method.name}"] * (not inspect.getdoc(found))


def test_every_module_and_public_name_has_a_docstring():
    assert [missing for name in SOURCES for missing in undocumented(name)] == []


@pytest.mark.parametrize("name", [name for name, source in SOURCES.items() if re.search("(?m)^ *>>> ", source)])
def test_the_examples_run(name, tmp_path, monkeypatch):
    """They may use the public names, and the starter deck as `deck`, `deck_file` and deck.yaml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("engine.simulate.study.usual_games", lambda *_: 24)
    deck_file = cardgen.load_deck(shutil.copy(STARTER_DECK, "deck.yaml"))
    names = {each: getattr(package, each) for package in (engine, cardgen) for each in package.__all__}
    names |= {"deck_file": deck_file, "deck": deck_file.deck, "contextlib": contextlib}
    module = importlib.import_module(name)
    result = doctest.testmod(module, globs=names | vars(module), optionflags=doctest.ELLIPSIS)
    assert result.attempted > result.failed == 0
