"""Each choice that a game asks for, put to one of the built-in bots."""

from engine.kernel.compiling import spliced
from engine.kernel.dice import Dice, roll
from engine.kernel.greedy_bot import greedy_move
from engine.kernel.lookahead import Mind
from engine.kernel.moves import Move, list_designs
from engine.kernel.random_bot import random_move
from engine.kernel.search_bot import random_free_goal, search_goal, search_move, weigh_hand
from engine.kernel.table import NOBODY, Table
from engine.rules.errors import SetupError

_PLAYED_HERE = ("random", "greedy", "search")
RANDOM, GREEDY, SEARCH = range(len(_PLAYED_HERE))


def bot_number(name: str) -> int:
    """Refuses a bot that the functions below don't play, which would otherwise play as `random`."""
    stem = name.partition("@")[0]
    if stem not in _PLAYED_HERE:
        raise SetupError(f'the fast engine has no bot "{stem}". Use --engine reference.')
    return _PLAYED_HERE.index(stem)


@spliced
def choose_goal(bot: int, table: Table, mind: Mind, dice: Dice, allowed: int, next_seat: int) -> int:
    """After a sweep, the seat's own goal means that everyone keeps theirs."""
    if bot == SEARCH:
        return search_goal(table, mind, dice, allowed, next_seat)
    held = table.goals[mind.seat]
    return random_free_goal(table, dice, allowed) if held == NOBODY else held


@spliced
def rate_hand(bot: int, table: Table, mind: Mind, dice: Dice) -> None:
    """Set `mind.merits`."""
    if bot == SEARCH:
        weigh_hand(table, mind, dice)
    else:
        for position in range(mind.hand.size):
            mind.merits[position] = roll(dice)


@spliced
def choose_move(bot: int, table: Table, mind: Mind, dice: Dice) -> Move:
    if bot == SEARCH:
        return search_move(table, mind, dice)
    list_designs(mind.moves, mind.hand)
    if bot == GREEDY:
        return greedy_move(table, mind.moves, dice, mind.seat)
    return random_move(table, mind.moves, dice, NOBODY)
