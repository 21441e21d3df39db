import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp
from scipy.stats import spearmanr

from sdmqc.science.maxent import Features, fit_maxent


def simulated(seed, presences=80):
    random = np.random.default_rng(seed)
    background = random.normal(size=(2000, 3)) * [1, 50, 0.01] + [0, 1000, 0]
    suitability = np.exp(-((background[:, 0] - 0.7) ** 2) + (background[:, 1] - 1000) / 80)
    return background[random.choice(2000, presences, p=suitability / suitability.sum())], background


@pytest.mark.parametrize("kinds", [("linear",), ("linear", "quadratic"), ("linear", "product", "hinge")])
def test_newton_reaches_the_optimum_that_a_general_optimiser_finds(kinds):
    presences, background = simulated(0)
    features = Features.fit(background, kinds=kinds)
    seen, available = features.transform(presences), features.transform(background)

    def loss(weights):
        return len(seen) * logsumexp(available @ weights) - (seen @ weights).sum() + weights @ weights

    expected = minimize(loss, np.zeros(seen.shape[1])).x
    assert fit_maxent(seen, available, penalty=2).coefficients == pytest.approx(expected, abs=5e-3)


def test_the_fit_agrees_with_elapid_on_the_same_features():
    from elapid import MaxentModel

    presences, background = simulated(1, presences=200)
    theirs = MaxentModel(["linear", "quadratic"], transform="raw", use_sklearn=True, class_weights=1, random_state=0)
    theirs.fit(np.vstack([presences, background]), np.repeat([1, 0], [200, 2000]))
    seen, available = (np.asarray(theirs.transformer.transform(rows)) for rows in (presences, background))
    ours = fit_maxent((seen - available.mean(0)) * 10, (available - available.mean(0)) * 10, penalty=0.1)

    q = np.exp(ours.log_likelihood((available - available.mean(0)) * 10)) / len(background)
    their_q = theirs.predict(background) / theirs.predict(background).sum()
    assert spearmanr(q, their_q).statistic > 0.99
    assert np.minimum(q, their_q).sum() > 0.93  # Schoener's D


def test_q_sums_to_one_and_matches_the_presences_means():
    presences, background = simulated(2)
    seen, available = map(Features.fit(background).transform, (presences, background))
    q = np.exp(fit_maxent(seen, available, penalty=1e-6).log_likelihood(available)) / len(available)
    assert q.sum() == pytest.approx(1)
    assert q @ available == pytest.approx(seen.mean(axis=0), abs=1e-3)


def test_a_weight_counts_as_repeats():
    presences, background = simulated(3, presences=4)
    seen, available = map(Features.fit(background).transform, (presences, background))
    weighted = fit_maxent(seen, available, weights=np.array([3.0, 1, 1, 1]))
    assert weighted.coefficients == pytest.approx(fit_maxent(seen[[0, 0, 0, 1, 2, 3]], available).coefficients)


def test_awkward_variables_still_give_a_model():
    """A constant, a copy, a lone extreme, and many presences beyond the background and in a class that it lacks."""
    x = np.random.default_rng(0).normal(size=500)
    background = np.column_stack([x, x, np.full(500, 0.1), np.arange(500) == 0, np.arange(500) % 3])
    features = Features.fit(background, [False] * 4 + [True])
    seen = features.transform([[99, 99, 5, 1, 7]] * 5000)
    model = fit_maxent(seen, features.transform(background))
    assert np.isfinite(model.log_likelihood(seen)).all()
    assert np.exp(model.log_likelihood(features.transform(background))).mean() == pytest.approx(1)


def test_scaled_around_the_presences_a_narrow_niche_keeps_its_place_and_width():
    degrees = np.linspace(0, 100, 1001)[:, None]
    presences = np.linspace(22, 37, 16)[:, None]
    transform = Features.fit(degrees, around=presences).transform
    q = np.exp(fit_maxent(transform(presences), transform(degrees), 10).log_likelihood(transform(degrees)))
    assert degrees[q.argmax()] == pytest.approx(29.5, abs=0.5)
    assert q[abs(degrees.ravel() - 29.5) < 10].sum() > 0.85 * q.sum()
