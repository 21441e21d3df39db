import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

from sdmqc.science.collinearity import Predictors, inflation_factors, screen


def tangled(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(300, 4)) @ rng.normal(size=(4, 7)) + rng.normal(100, 0.5, (300, 7))


def test_inflation_factors_agree_with_regression():
    x = tangled(0)
    others = [np.delete(x, column, axis=1) for column in range(7)]
    explained = [LinearRegression().fit(rest, y).score(rest, y) for rest, y in zip(others, x.T, strict=True)]
    assert inflation_factors(x) == pytest.approx(1 / (1 - np.array(explained)))


@pytest.mark.parametrize("seed", range(10))
def test_the_screen_meets_both_limits(seed):
    kept = tangled(seed)[:, screen(tangled(seed), 0.6, 6)]
    assert np.abs(np.triu(np.corrcoef(kept.T), 1)).max() < 0.6
    assert inflation_factors(kept).max() < 6


def test_the_screen_finds_a_sum_that_no_pair_gives_away():
    parts = np.random.default_rng(0).normal(size=(500, 5))
    assert screen(np.column_stack([parts.sum(axis=1), parts]), 0.6, 6).tolist() == [False] + [True] * 5


def test_pca_agrees_with_scikit_learn_and_spares_other_variables():
    x = tangled(1)
    predictors = Predictors.fit(x, np.zeros(7, bool), np.arange(7) < 5, 2, None).transform(x)
    assert np.abs(predictors[:, :2]) == pytest.approx(np.abs(scale(PCA(2).fit_transform(scale(x[:, :5])))))
    assert predictors[:, 2:] == pytest.approx(scale(x[:, 5:]))


def test_constant_variables_and_unseen_classes_do_no_harm():
    x = np.array([[1.0, 5, 3], [3, 5, 4]])
    predictors = Predictors.fit(x, np.array([False, False, True]), np.zeros(3, bool), 0, (0.6, 6))
    assert predictors.used.tolist() == [True, False, True]
    assert predictors.transform(np.array([[4.0, 9, 7]])).tolist() == [[2, 0, 0]]
