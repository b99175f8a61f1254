"""Small decks whose faults are known, made-up results, and a way to put a deck in a file."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from engine import Card, Deck, HouseRules
from engine.match import Match, goals_rotated
from engine.simulate.runs import play_games
from engine.simulate.tally import Tally
from tests.decks import random_deck

RULES = {"deal": 4, "hand": 3}
SYMMETRIC = random_deck(1, 16, symmetric=True, **RULES)
# Light pipes are all caps, which close at once. Dark pipes run on.
RIGGED = Deck(
    [Card.parse("rigged", light=["W", "E", "NW"], dark=["NE-SE-SW"], floors="light")] * 16,
    HouseRules(**RULES),
    "Rigged",
)


UNEVEN = random_deck(1, 16, **RULES)


@cache
def blank_logs(setting, deck):
    return play_games(Match(deck, setting[0], goals_rotated("random", *setting)), 0, 4800)


def made_up(setting, games, seat_edges, goal_edges, rng, deck=UNEVEN):
    """A tally whose scores are luck, plus these points for each seat and each goal."""
    logs, players = blank_logs(setting, deck), setting[1]
    logs = replace(logs, games=logs.games[:games].copy(), cards=logs.cards[:games], turns=logs.turns[:games])
    edges = np.array(seat_edges[:players]) + np.array(goal_edges)[logs.games["opening_goals"][:, :players]]
    logs.games["scores"][:, :players] = rng.integers(0, 100, (games, players)) + edges
    return Tally.of(logs)


def save(deck, name="deck.yaml"):
    cards = [{"id": card.id, **card.describe(), "count": count} for card, count in deck.counts.items()]
    rules = deck.rules.describe()
    Path(name).write_text(json.dumps({"name": deck.name or "Deck", "rules": rules, "cards": cards}), encoding="utf-8")
    return name
