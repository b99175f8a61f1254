"""The `random` bot: every move that touches a card is equally likely, and it lays apart only if there is none."""

from engine.kernel.compiling import compiled, inlined, spliced
from engine.kernel.dice import ROLL_BITS, Dice, below, roll
from engine.kernel.grid import DIRECTIONS, STEP, find
from engine.kernel.moves import (
    Move,
    Moves,
    describe,
    far_square,
    fits,
    list_near_places,
    option_count,
    option_pose,
)
from engine.kernel.poses import pose_of
from engine.kernel.sets import preview
from engine.kernel.table import NOBODY, Table

_GUESSES = 100  # guessing is far quicker than listing, unless next to nothing fits


@inlined
def rank(gain: int, touches: bool, luck: int) -> int:
    """One number that orders moves: by gain, then those that touch a card first, then by a roll of the dice."""
    return (2 * gain + touches) << ROLL_BITS | luck


@spliced
def _from_the_list(table: Table, moves: Moves, dice: Dice, careful_for: int) -> Move:
    list_near_places(table.grid, moves)
    best, move = -1, (0, 0)
    for index in range(moves.designs.size):
        luck = roll(dice)
        if luck > best:
            best, move = luck, (far_square(table.grid), pose_of(moves.designs.items[index], 0))
    for index in range(moves.place_count):
        place = moves.places[index]
        for option in range(option_count(moves)):
            pose, ranked = option_pose(moves, place, option), rank(0, place.covered != 0, roll(dice))
            if ranked <= best or not fits(table, place, pose):
                continue
            if careful_for == NOBODY or preview(table, place.square, pose, careful_for) >= 0:
                best, move = ranked, (place.square, pose)
    return move


@compiled
def random_move(table: Table, moves: Moves, dice: Dice, careful_for: int) -> Move:
    """A move with one of `moves.designs`. Given a seat to be careful for, one that loses its side nothing."""
    grid, place = table.grid, moves.places[0]
    for _ in range(_GUESSES if grid.frontier_count else 0):
        guess = below(dice, DIRECTIONS * grid.frontier_count)
        cell, direction = grid.cells[grid.frontier[guess >> 2]], guess & 3
        is_place = describe(place, cell, grid.cells[find(grid, cell.square + STEP[direction])], direction)
        pose = option_pose(moves, place, below(dice, option_count(moves)))
        if not is_place & fits(table, place, pose):
            continue
        if careful_for == NOBODY or preview(table, place.square, pose, careful_for) >= 0:
            return place.square, pose
    return _from_the_list(table, moves, dice, careful_for)
