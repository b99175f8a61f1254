import ast
import doctest
import importlib
import inspect

import engine
from cardgen import load_deck
from tests.decks import ROOT, STARTER_DECK

PACKAGES = ("rules", "check", "verify", "lessons", "environment")
INNER = {f"engine.{name}.{path.stem}" for name in PACKAGES for path in (ROOT / "engine" / name).glob("[a-z]*.py")}
PUBLIC = {getattr(engine, name).__module__ for name in engine.__all__}
MODULES = [importlib.import_module(name) for name in sorted({*INNER, *PUBLIC, "engine.puzzles"})]
DECK = load_deck(STARTER_DECK).deck


def undocumented(parent):
    for node in parent.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
            if not ast.get_docstring(node):
                yield node.name
            if isinstance(node, ast.ClassDef):
                yield from (f"{node.name}.{name}" for name in undocumented(node))


def test_every_public_name_and_method_has_a_docstring():
    assert [name for module in MODULES for name in undocumented(ast.parse(inspect.getsource(module)))] == []


def test_the_examples_run():
    """They may use the public names, and `deck`, which has 48 cards."""
    results = [doctest.testmod(module, extraglobs={**vars(engine), "deck": DECK}) for module in MODULES]
    assert sum(result.attempted for result in results) > sum(result.failed for result in results) == 0
