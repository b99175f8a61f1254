"""Who can sit at a game, and a new game as the page's form describes it."""

import random
from collections import Counter
from collections.abc import Sequence

from cardgen.studio.cards import goal_in_words
from cardgen.studio.play.scene import team_name
from cardgen.studio.play.session import Player, Session
from cardgen.studio.web.endpoints import Json
from cardgen.studio.web.fields import Fields
from engine import Deck, Variant
from engine.bots.registry import make_bot

PERSON = "person"
_LONGEST_NAME = 24
_PLAYERS = {
    PERSON: "A person",
    "random": "Random bot: easy",
    "greedy": "Greedy bot: medium",
    "search": "Search bot: hard",
}
_VARIANTS = {
    Variant.PIPES: "The basic game, for two",
    Variant.FLOORS: "Two collect floors instead",
    Variant.OPEN: "Two to four pick their goals",
    Variant.TEAMS: "Four, with partners opposite",
}


def describe_options(own_bots: Sequence[str]) -> Json:
    players = _PLAYERS | {name: name for name in own_bots if name not in _PLAYERS}
    return {
        "players": [{"name": name, "label": label} for name, label in players.items()],
        "variants": [
            {
                "name": variant,
                "label": variant.capitalize(),
                "note": note,
                "player_counts": variant.player_counts,
                "seat_notes": [_seat_note(variant, seat) for seat in range(max(variant.player_counts))],
            }
            for variant, note in _VARIANTS.items()
        ],
    }


def new_session(deck: Deck, fields: Fields, own_bots: Sequence[str], seed: int) -> Session:
    """Only bots that the command line named can be chosen, since naming one runs its code."""
    variant, seats = fields.word("variant", Variant), fields.each("seats")
    deck.require_playable(variant, len(seats))
    kinds = [seat.word("player", [*_PLAYERS, *own_bots]) for seat in seats]
    names = _told_apart([_name(seat, kind, index) for index, (seat, kind) in enumerate(zip(seats, kinds, strict=True))])
    bots = [None if kind == PERSON else make_bot(kind, random.Random(f"{seed} {n}")) for n, kind in enumerate(kinds)]
    return Session(deck, variant, list(map(Player, names, bots)), seed)


def _seat_note(variant: Variant, seat: int) -> str:
    note = team_name(variant, seat) if variant.chooses_goals else goal_in_words(variant.goals[seat])
    return f", {note}" if note else ""


def _name(seat: Fields, kind: str, index: int) -> str:
    if kind != PERSON:
        return f"{kind.capitalize()} bot" if kind in _PLAYERS else kind.rpartition(":")[2]
    typed = " ".join(seat.text("name").split())[:_LONGEST_NAME] if "name" in seat else ""
    return typed or f"Player {index + 1}"


def _told_apart(names: list[str]) -> list[str]:
    uses = Counter(names)
    return [f"{name} {seat + 1}" if uses[name] > 1 else name for seat, name in enumerate(names)]
