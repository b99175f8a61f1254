import math

import numpy as np
import pytest

from engine.simulate.estimates import mean, median, proportion, t_quantile

GROUPS = 256
TRIES = 1500


def grouped(by_deal):
    return np.bincount(np.arange(len(by_deal)) % GROUPS, by_deal, GROUPS).astype(np.int64)


def share_of(hits, chances=1):
    return proportion(grouped(hits), grouped(np.full(len(hits), chances)), len(hits))


def coverage(draw, truth):
    rng = np.random.default_rng(1)
    return sum(not draw(rng).differs_from(truth) for _ in range(TRIES)) / TRIES


@pytest.mark.parametrize(
    ("risk", "freedom", "published"), [(0.05, 1, 12.706), (0.05, 10, 2.228), (0.001, 60, 3.460), (0.01, 120, 2.617)]
)
def test_t_quantiles_match_the_tables(risk, freedom, published):
    assert t_quantile(risk, freedom) == pytest.approx(published, abs=0.001)


@pytest.mark.parametrize(("truth", "games"), [(0.5, 1000), (0.25, 100), (0.03, 1000)])
def test_intervals_cover_a_known_rate_95_times_in_100(truth, games):
    assert 0.935 < coverage(lambda rng: share_of(rng.random(games) < truth), truth) < 0.97


@pytest.mark.parametrize("deal_matters", [True, False])
def test_and_also_where_games_share_a_deal(deal_matters):
    def draw(rng):
        return share_of(rng.binomial(24, rng.beta(0.6, 1.4, 80) if deal_matters else 0.3, 80), 24)

    assert 0.93 < coverage(draw, 0.3) < 0.97


def test_intervals_cover_a_known_mean():
    ones = grouped(np.ones(300))
    assert 0.935 < coverage(lambda rng: mean(grouped(rng.poisson(3, 300)), ones, 300), 3) < 0.97


def median_of(values):
    """[deal, n]"""
    histogram = np.zeros((GROUPS, 40), np.int64)
    np.add.at(histogram, (np.arange(len(values))[:, None] % GROUPS, values), 1)
    return median(histogram, len(values))


@pytest.mark.parametrize(("top", "truth"), [(19, 9), (13, 6)])
def test_intervals_cover_a_known_median_where_a_deals_values_go_together(top, truth):
    def draw(rng):
        return median_of(rng.integers(0, top - 2, (40, 1)) + rng.integers(0, 3, (40, 10)))

    assert coverage(draw, truth) > 0.93
    assert coverage(draw, truth + 4) < 0.5


def test_a_median_that_tips_over_by_luck_is_no_change():
    seven, eight = (median_of(np.where(np.arange(400) < many, 7, 8)[:, None]) for many in (202, 198))
    assert (seven.value, eight.value, seven.interval()) == (7, 8, (7, 8))
    assert not (eight - seven).differs_from(0)


def test_luck_that_two_runs_share_cancels_in_their_difference():
    def draw(rng):
        luck = rng.random(1000)
        return share_of(luck < 0.56) - share_of(luck < 0.5)

    assert 0.93 < coverage(draw, 0.06) < 0.97
    change = draw(np.random.default_rng(0))
    assert change.high - change.low < 0.04  # it would be 0.09 for runs on different deals


def test_a_rate_never_seen_is_not_called_impossible():
    assert share_of(np.zeros(100)).interval() == pytest.approx((0, 0.037), abs=0.002)
    assert share_of(np.ones(100)).interval() == pytest.approx((0.963, 1), abs=0.002)


def test_a_handful_of_games_proves_nothing():
    assert share_of(np.ones(1)).interval() == (0, 1)
    assert mean(grouped([7]), grouped([1]), 1).interval() == (0, math.inf)
    assert not (share_of(np.ones(3)) - share_of(np.zeros(3))).differs_from(0)


def test_more_tests_ask_for_more_evidence():
    share = share_of(np.random.default_rng(4).permutation(1000) < 540)
    assert share.differs_from(0.5)
    assert not share.differs_from(0.5, tests=48)
