"""Bots by name: a built-in one, or a user's own as "module:Class"."""

import random
from importlib import import_module

from engine.bots.bot import Bot
from engine.bots.greedy import GreedyBot
from engine.match import BUILT_IN_BOTS, DEFAULT_EFFORT
from engine.rules.errors import SetupError


def make_bot(name: str, rng: random.Random | None = None, effort: int = DEFAULT_EFFORT) -> Bot:
    """`effort` is for the search bot: the lines of play that it tries for one choice."""
    if name == "search":
        from engine.bots.search import SearchBot  # imports numba

        return SearchBot(rng, effort)
    kind = {"random": Bot, "greedy": GreedyBot}.get(name) or _users_class(name)
    try:
        return kind(rng or random.Random(0))
    except Exception as error:
        raise SetupError(f'bot "{name}" can\'t be made ({error}). Its __init__ must take one argument, rng.') from error


def _users_class(name: str) -> type[Bot]:
    module_name, _, class_name = name.partition(":")
    if not module_name or not class_name:
        raise SetupError(f'"{name}" is not a bot. Use {", ".join(BUILT_IN_BOTS)}, or module:Class for your own.')
    module_name = module_name.removesuffix(".py")
    try:
        module = import_module(module_name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == module_name:
            raise SetupError(f'bot "{name}": there is no {module_name}.py. Put it in the current folder.') from None
        raise SetupError(f'bot "{name}": importing {module_name} fails. {type(error).__name__}: {error}') from error
    kind = getattr(module, class_name, None)
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise SetupError(f'bot "{name}": {module_name} must have a class {class_name} that derives from engine.Bot.')
    return kind
