"""Put one choice to a built-in bot, on a position that comes from outside the kernel."""

import math

from engine.kernel.choices import choose_goal, choose_move, rate_hand
from engine.kernel.compiling import compiled, entry_point
from engine.kernel.dice import start
from engine.kernel.expert.bot import rank_moves
from engine.kernel.game import Game
from engine.kernel.table import Table, clear, lay

GOAL, MERITS, MOVE, RANKING, WORTH = range(5)


@compiled
def lay_out(table: Table, cards: int) -> None:
    """Build the table from the squares and poses that were written into its first cards."""
    clear(table)
    for card in range(cards):
        lay(table, card, table.laid[card].square, table.laid[card].pose)
    table.laid_count = cards


@entry_point
def advise(game: Game, bot: int, question: int, cards: int, next_seat: int) -> tuple[int, int]:
    """A move; or a goal and 0; or nothing but `game.mind.merits`, or for `expert` alone `game.expert.ranked`."""
    table, mind, dice = game.table, game.mind, game.dice[0]
    lay_out(table, cards)
    start(dice, game.seed, 0, 0)
    if question == GOAL:
        return choose_goal(bot, table, mind, game.expert, dice, game.allowed_goals, next_seat), 0
    if question == MERITS:
        rate_hand(bot, table, mind, game.expert, dice)
        return 0, 0
    if question >= RANKING:
        rank_moves(table, mind, game.expert, dice, math.inf, question == WORTH)
        return 0, 0
    return choose_move(bot, table, mind, game.expert, dice)
