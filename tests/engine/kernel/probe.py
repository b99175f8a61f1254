"""The kernel's whole list of moves, with what each would take. No bot needs that, so only the tests compile it."""

import numba
import numpy as np

from engine.kernel.advice import lay_out
from engine.kernel.moves import far_square, fits, list_designs, list_near_places, option_count, option_pose
from engine.kernel.poses import pose_of
from engine.kernel.position import Position
from engine.kernel.sets import take_turn
from engine.kernel.table import NOBODY


@numba.njit
def _judge_every_move(game, cards):
    table, moves = game.table, game.mind.moves
    lay_out(table, cards)
    list_designs(moves, game.mind.hand)
    list_near_places(table.grid, moves)
    listed = [(far_square(table.grid), pose_of(design, 0)) for design in moves.designs.items[: moves.designs.size]]
    for place in moves.places[: moves.place_count]:
        for option in range(option_count(moves)):
            if fits(table, place, option_pose(moves, place.way, option)):
                listed.append((place.square, option_pose(moves, place.way, option)))
    takers = np.full((len(listed), cards + 1), NOBODY)
    for index, (square, pose) in enumerate(listed):
        lay_out(table, cards)
        take_turn(table, square, pose, game.mind.seat)
        for card in table.taken.items[: table.taken.size]:
            takers[index, card] = table.laid[card].taker
    return listed, takers


def kernel_moves(view):
    """Each play, with the seat that would take each card of the table, oldest first, or None."""
    position = Position(view, effort=1, seed=0)
    listed, takers = _judge_every_move(position.game, len(view.table))
    return [
        (position.play_of(*move), [None if seat == NOBODY else seat for seat in seats])
        for move, seats in zip(listed, takers.tolist(), strict=True)
    ]
