"""The `greedy` bot: a move with the best gain, and among equals as `random` lays.

Trying every move would be slow. A move can take a group only if its place seals each of the group's leaks, so each
place gets an upper bound on its gain, and a move is tried only if that bound could beat the best so far.
"""

from engine.kernel.compiling import compiled, inlined
from engine.kernel.dice import ROLL_BITS, Dice, roll
from engine.kernel.grid import (
    ALL_ROUND,
    BIT_COUNT,
    LOWEST_BIT,
    Cell,
    find,
    is_nook,
    mouth_of,
    opposite,
)
from engine.kernel.moves import (
    Move,
    Moves,
    Place,
    add_mouths_to_frontier,
    fits,
    list_places,
    narrow,
    option_count,
    option_pose,
)
from engine.kernel.poses import FLOORS, SIDES, layer_of, of_colour, pose_of
from engine.kernel.random_bot import random_move, rank
from engine.kernel.sets import flood, forget_floods, preview, sealing_sides
from engine.kernel.table import NOBODY, Table, columns_close

_MOST_SEALED = 6 * 3  # leaks: each of a card's six sides can finish a column with three other walls
_BEST_LUCK = (1 << ROLL_BITS) - 1


@inlined
def _goal(table: Table, seat: int, partner: int) -> int:
    """The seat's own goal for 0, its partner's for 1."""
    return table.goals[seat ^ 2 * partner]


@inlined
def _credit_if_sealing(table: Table, place: Place, partner: int, layer: int) -> None:
    """Add the flooded group to the worth of a place, if a card there would cover or wall in each of its leaks."""
    contacts = sealing_sides(table, place.square, place.way, layer)
    if contacts != NOBODY:
        place.worth += table.group_size
        place.contacts[partner] |= contacts


@compiled
def _credit_places_on(table: Table, moves: Moves, cell: Cell, but_not: int, partner: int, layer: int) -> None:
    free = ALL_ROUND & ~cell.covered & ~but_not
    while free:
        _credit_if_sealing(table, moves.places[cell.places[LOWEST_BIT[free]]], partner, layer)
        free &= free - 1


@compiled
def _credit_groups(table: Table, moves: Moves, partner: int, goal: int) -> None:
    """Only a place on a group's first leak, or on that leak's mouth, can seal the group."""
    grid, layer = table.grid, layer_of(goal)
    for position in range(grid.frontier_count):
        cell = grid.cells[grid.frontier[position]]
        leaks = 0 if cell.covered == ALL_ROUND else cell.covered & of_colour(cell.dark[layer], goal)
        while leaks:
            if flood(table, cell.met[LOWEST_BIT[leaks]], layer, _MOST_SEALED):
                _credit_places_on(table, moves, cell, 0, partner, layer)
                if is_nook(cell):
                    into_nook = 1 << opposite(LOWEST_BIT[ALL_ROUND & ~cell.covered])
                    _credit_places_on(table, moves, grid.cells[find(grid, mouth_of(cell))], into_nook, partner, layer)
            leaks &= leaks - 1


@compiled
def survey(table: Table, moves: Moves, seat: int) -> None:
    """List the places that touch a card or finish a column, each with its worth to this seat's side."""
    grid = table.grid
    frontier_count, claimed_count = grid.frontier_count, grid.claimed_count
    add_mouths_to_frontier(grid)
    list_places(grid, moves)
    forget_floods(table)
    for partner in range(1 + table.teams):
        _credit_groups(table, moves, partner, _goal(table, seat, partner))
    narrow(grid, frontier_count, claimed_count)


@inlined
def _safe_sides(table: Table, place: Place, partner: int, goal: int) -> int:
    """The sides at which a piece of this goal, on a card laid here, might end without a leak."""
    layer = layer_of(goal)
    bounded = place.covered & ~of_colour(place.dark[layer], goal) if layer == FLOORS else 0
    return place.contacts[partner] | bounded | place.columns * columns_close(table, layer)


@inlined
def _most_gain(table: Table, place: Place, pose: int, seat: int) -> int:
    most = place.worth if place.columns else 0
    for partner in range(1 + table.teams):
        goal = _goal(table, seat, partner)
        layer, safe = layer_of(goal), _safe_sides(table, place, partner, goal)
        own = of_colour(table.poses[pose].dark[layer], goal)
        if place.contacts[partner] & ~own:  # the card would bound a floor
            most = place.worth
        sides = safe & own
        while sides:
            if not table.poses[pose].pieces[layer * SIDES + LOWEST_BIT[sides]] & ~safe:
                return place.worth + 1
            sides &= sides - 1
    return most


@inlined
def _smallest_piece(table: Table, moves: Moves, goal: int) -> int:
    smallest = SIDES
    for index in range(moves.designs.size):
        smallest = min(smallest, table.poses[pose_of(moves.designs.items[index], 0)].smallest[goal])
    return smallest


@compiled
def best_capture(table: Table, moves: Moves, dice: Dice, seat: int) -> tuple[int, int, int]:
    """After a `survey`: the best gain with `moves.designs`, and if it is above 0, a move that has it."""
    best, best_gain, move = rank(0, True, _BEST_LUCK), 0, (0, 0)
    own, partners = _goal(table, seat, 0), _goal(table, seat, table.teams)
    smallest = min(_smallest_piece(table, moves, own), _smallest_piece(table, moves, partners))
    for alone in range(2):  # sets of one card come last, since anything better spares trying them
        for index in range(moves.place_count if not alone or best_gain <= 1 else 0):
            place = moves.places[index]
            if alone != (place.worth == 0) or place.worth + 1 < best_gain:
                continue
            safe = _safe_sides(table, place, 0, own) | _safe_sides(table, place, table.teams, partners)
            for option in range(option_count(moves) if not alone or BIT_COUNT[safe] >= smallest else 0):
                pose = option_pose(moves, place.way, option)
                if not fits(table, place, pose):
                    continue
                touches, luck = place.covered != 0, roll(dice)
                if rank(_most_gain(table, place, pose, seat), touches, luck) > best:
                    gain = preview(table, place.square, pose, seat)
                    if rank(gain, touches, luck) > best:
                        best, best_gain, move = rank(gain, touches, luck), gain, (place.square, pose)
    return best_gain, move[0], move[1]


@compiled
def greedy_move(table: Table, moves: Moves, dice: Dice, seat: int) -> Move:
    """A move with one of `moves.designs`."""
    survey(table, moves, seat)
    gain, square, pose = best_capture(table, moves, dice, seat)
    return (square, pose) if gain else random_move(table, moves, dice, seat)
