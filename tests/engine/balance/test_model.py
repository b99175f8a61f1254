import csv

import numpy as np

from engine import Card
from engine.balance.model import PRIOR_FILE, Model, shipped_priors, traits
from engine.balance.trials import Evaluator, Trial
from engine.simulate.pool import Pool
from engine.simulate.targets import topics_of
from tests.decks import random_deck


def test_the_prior_has_every_trait_and_every_figure_of_greedy_and_expert():
    deck = random_deck(1, symmetric=True)
    with Pool() as pool:
        evaluator = Evaluator([*topics_of("greedy"), *topics_of("expert")], pool)
        (reading,) = evaluator.play([Trial(deck, 0, dict.fromkeys(evaluator.seatings(deck), 8))])
    assert {figure.key for figure in reading.figures} == set(shipped_priors())
    header = Model([], [], 48, {}).as_priors()
    assert next(csv.reader([header])) == next(csv.reader(PRIOR_FILE.read_text().splitlines()))


def test_the_prior_knows_that_caps_and_small_patches_empty_the_table():
    broad = Card.parse("broad", light=["W-NW", "E-SE"], dark=["NE-SW"], floors=["light", "dark"])
    small = Card.parse("small", light=["W", "NW", "E-SE"], dark=["NE", "SW"], floors=["dark", "light", "light"] * 2)
    change = {key: (traits(small) - traits(broad)) @ prior.effects for key, prior in shipped_priors().items()}
    keys = ("table_size.pipes", "table_size.floors", "expert_collected.pipes", "expert_collected.floors")
    assert np.sign([change[key] for key in keys]).tolist() == [-1, -1, 1, 1]
