"""The occupancy model against R's unmarked, against numerical integration, and against simulation."""

from itertools import product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.sparse import csc_array
from scipy.stats import norm

from sdmqc.science.occupancy import Belief, Repeats, chance_of_detection, fit_detection, fit_spread, rate_needed
from sdmqc.science.pooling import Community, pool
from sdmqc.science.presence import Habitats, chance_of_presence, fit_occupancy

# Simulated: how many of 200 sites have the histories 000, 001, ..., 111.
HISTORIES = np.repeat(np.array(list(product([False, True], repeat=3))), [120, 21, 9, 17, 6, 11, 5, 11], axis=0)


def flat(design):
    return Belief(np.zeros(design.shape[1]), np.eye(design.shape[1]) * 1e-8)


def repeats(histories, design):
    """`design` has a row for each visit to one site."""
    histories = histories[histories.any(axis=1)]
    site = np.repeat(np.arange(len(histories)), len(design))
    return Repeats(np.tile(design, (len(histories), 1)), histories.ravel(), site)


def fit(histories, design, spread):
    return fit_detection(repeats(histories, design), spread, flat(design), flat(design).mean)


def simulate(rng, sites, rates, spread):
    return rng.random((sites, len(rates))) < -np.expm1(-np.outer(np.exp(spread * rng.normal(size=sites)), rates))


# Recorded from unmarked 1.5.1: occu(~1 ~1) and occu(~visit - 1 ~1), through plogis().
@pytest.mark.parametrize(
    ("design", "detection", "occupancy"),
    [(np.ones((3, 1)), [0.4862063], 0.4627666), (np.eye(3), [0.3655778, 0.4652808, 0.6646869], 0.4513404)],
)
def test_the_plain_model_agrees_with_unmarked(design, detection, occupancy):
    effects = fit(HISTORIES, design, spread=0).mean
    assert chance_of_detection(np.exp(effects), 0) == pytest.approx(detection, abs=5e-4)
    chance = np.full(200, chance_of_detection(np.exp(design @ effects).sum(), 0))
    assert fit_occupancy(np.empty((200, 0)), HISTORIES.any(axis=1), chance) == pytest.approx(occupancy, abs=5e-4)


def test_errors_and_the_chance_of_presence_agree_with_unmarked():
    model = fit(HISTORIES, np.eye(3), spread=0)
    rates = np.exp(model.mean)
    on_logit_scale = np.sqrt(np.diag(np.linalg.inv(model.precision))) * rates / -np.expm1(-rates)
    assert on_logit_scale == pytest.approx([0.232538, 0.231103, 0.268869], abs=1e-3)
    assert chance_of_presence(0.4513404, chance_of_detection(rates.sum(), 0)) == pytest.approx(0.08556727, abs=5e-4)


@pytest.mark.parametrize(("rate", "spread"), list(product([0.1, 1, 3, 10], [0.3, 0.8, 1.5])))
def test_the_chance_of_detection_is_the_integral_over_sites(rate, spread):
    missed = quad(lambda e: np.exp(-rate * np.exp(spread * e)) * norm.pdf(e), -8, 8)[0]
    assert chance_of_detection(rate, spread) == pytest.approx(1 - missed, abs=3e-3)


def test_the_rate_needed_gives_the_confidence():
    spreads = np.random.default_rng(0).uniform(0, 2, 50)
    assert chance_of_detection(rate_needed(0.95, spreads), spreads) == pytest.approx(0.95, abs=1e-4)


def test_the_fit_recovers_simulated_effects_and_spread():
    design = np.column_stack([np.ones(6), np.linspace(-1, 1, 6)])
    histories = simulate(np.random.default_rng(1), 4000, np.exp(design @ [-0.5, 0.6]), spread=0.8)
    spread = fit_spread([repeats(histories, design)], flat(design), expected=0.3)
    assert [*fit(histories, design, spread).mean, spread] == pytest.approx([-0.5, 0.6, 0.8], abs=0.08)


def test_uneven_sites_break_the_plain_promise_but_not_this_one():
    rng, design = np.random.default_rng(2), np.ones((5, 1))
    histories, missed = simulate(rng, 4000, [0.6] * 5, spread=1), {}
    for name, spread in {"plain": 0, "uneven": fit_spread([repeats(histories, design)], flat(design), 0.5)}.items():
        visits = int(np.ceil(rate_needed(0.95, spread) / np.exp(fit(histories, design, spread).mean[0])))
        missed[name] = 1 - simulate(rng, 20_000, [0.6] * visits, spread=1).any(axis=1).mean()
    assert missed["plain"] > 0.12
    assert 0.03 < missed["uneven"] < 0.06


def test_pooling_beats_separate_estimates():
    rng, taxa = np.random.default_rng(3), 200
    trait = rng.normal(size=(taxa, 1))
    truth = 1 + 0.5 * trait[:, 0] + rng.normal(0, 0.3, taxa)
    measured = truth + rng.normal(0, 0.7, taxa)
    flat = [Belief(np.zeros(1), np.zeros((1, 1)))] * taxa
    fits = [Belief(np.array([value]), np.eye(1) / 0.7**2) for value in measured]
    priors = pool(Community(np.zeros(1), np.ones(1), np.full(1, 0.5), np.zeros(1, int)), trait, flat, fits)
    assert np.std([prior.mean[0] for prior in priors] - truth) == pytest.approx(0.3, abs=0.05)
    assert priors[0].precision[0, 0] ** -0.5 == pytest.approx(0.3, abs=0.15)


def test_a_lone_taxon_is_not_its_own_prior():
    community = Community(np.zeros(1), np.ones(1), np.ones(1), np.zeros(1, int))
    start, sure = Belief(np.zeros(1), np.eye(1) / 2), Belief(np.full(1, 2.0), np.eye(1) * 50)
    assert pool(community, np.empty((1, 0)), [start], [sure])[0].mean == pytest.approx(0, abs=1e-9)


def test_other_taxa_tell_where_a_taxon_is_likely():
    rng = np.random.default_rng(4)
    wood = np.arange(400) < 200
    found = rng.random((400, 20)) < np.where(wood[:, None] == (np.arange(20) < 10), 0.72, 0.04)
    found[:, 19] = rng.random(400) < 0.4
    habitats, chance = Habitats.of(csc_array(found * 1.0)), np.full(400, 0.8)
    woodland = fit_occupancy(habitats.without(0), found[:, 0], chance)
    assert (woodland[wood].mean(), woodland[~wood].mean()) == pytest.approx((0.9, 0.05), abs=0.07)
    indifferent = fit_occupancy(habitats.without(19), found[:, 19], chance)
    assert indifferent[found[:, 19]].mean() - indifferent[~found[:, 19]].mean() < 0.1
