"""What a picture of the table can point out. The engine says where each mark belongs."""

from dataclasses import dataclass

from engine.rules.cards import Port
from engine.rules.case import Case
from engine.rules.grid import Square
from engine.rules.sets import Group
from engine.rules.table import Laid


@dataclass(frozen=True)
class NewCard:
    """The card that was just laid."""

    laid: Laid


@dataclass(frozen=True)
class Attempt:
    """A card that isn't on the table, shown where it was tried. It is crossed out where it covers another."""

    laid: Laid


@dataclass(frozen=True)
class StandIn:
    """A card that isn't in the deck."""

    laid: Laid


@dataclass(frozen=True)
class Lifted:
    """A card that is picked up."""

    laid: Laid


@dataclass(frozen=True)
class Badge:
    """A number or a letter on a card, for a caption to refer to."""

    laid: Laid
    label: str


@dataclass(frozen=True)
class Traced:
    """Joined pipes or a region of floor, open or closed. Each seat has a `style` of its own."""

    group: Group
    style: int = 0


@dataclass(frozen=True)
class Leak:
    """A port at which a pipe or a floor is open."""

    laid: Laid
    port: Port


@dataclass(frozen=True)
class Clash:
    """A port whose pipe meets one of the other colour."""

    laid: Laid
    port: Port


@dataclass(frozen=True)
class Joint:
    """A port whose pipe meets one of its own colour."""

    laid: Laid
    port: Port


@dataclass(frozen=True)
class Column:
    """An empty square that is closed in."""

    square: Square


@dataclass(frozen=True)
class Hole:
    """Empty squares that a caption speaks of."""

    squares: tuple[Square, ...]


@dataclass(frozen=True)
class Corner:
    """The point at the top left of a square, where cards meet. A card lies on one of the four squares round it."""

    point: Square


Mark = NewCard | Attempt | StandIn | Lifted | Badge | Traced | Leak | Clash | Joint | Column | Hole | Corner


def marks_of(case: Case) -> tuple[Mark, ...]:
    """The card played, and either what forbids it or the columns and closed sets that follow."""
    play, table = case.play, case.table
    if not case.judge().legal:
        clashes = table.clashes(play.card, play.placement) if table.is_free(play.placement) else []
        return (Attempt(play), *(Clash(play, port) for port in clashes))
    turn = case.turn()
    sets = (Traced(closed, seat) for seat, own in enumerate(turn.sets) for closed in own)
    return (NewCard(play), *map(Column, turn.table.columns()), *sets)
