import numpy as np
import pytest
from scipy.stats import norm

from sdmqc.science.mixture import UNDERCOUNT, fit_mixture


def fitted(first, second, apart, count=4000):
    """Genuine records lie around the origin, and each kind of error `apart` along an axis of its own."""
    random = np.random.default_rng(0)
    errors = [round(first * count), round(second * count)]
    truth = np.repeat([0, 1, 2, 1, 2], [count - sum(errors), *errors, count, count])
    evidence = random.normal(size=(3 * count, 2)) + apart * (truth[:, None] == [1, 2])
    mixture = fit_mixture(evidence, np.ones((3 * count, 2)), np.repeat([0, 1, 2], count), decoys_each=1, max_share=0.15)
    return mixture, evidence[:count], mixture.odds(evidence[:count], np.ones((count, 2)))


@pytest.mark.parametrize("shares", [(0.05, 0.05), (0.08, 0.01), (0, 0.06), (0, 0)])
def test_errors_that_stand_out_are_counted(shares):
    mixture, *_ = fitted(*shares, apart=4)
    assert (mixture.shares >= np.array(shares) - 0.01).all()
    assert (mixture.shares <= UNDERCOUNT * np.array(shares) + 0.01).all()


def test_odds_follow_bayes_rule():
    _, evidence, odds = fitted(0.05, 0.05, apart=2.5)
    exact = 0.05 / 0.9 * norm.pdf(evidence, 2.5) / norm.pdf(evidence)
    middling = (exact > 0.01) & (exact < 100)
    assert np.abs(np.log(odds / exact))[middling].mean() < 0.6


def test_nothing_is_suspect_where_decoys_look_like_records():
    *_, odds = fitted(0, 0, apart=0)
    assert odds.max() < 0.1
