import numpy as np
import pytest
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.metrics import recall_score, roc_auc_score

from sdmqc.science import metrics


@pytest.fixture(params=range(5))
def case(request):
    """Scores with many ties, what was found, and bootstrap weights."""
    rng = np.random.default_rng(request.param)
    scores = rng.random(80).round(1)
    return scores, rng.random(80) < scores, metrics.resampled(np.arange(80), 3, rng)


def test_auc_agrees_with_scikit_learn(case):
    scores, present, weights = case
    assert metrics.auc(scores, present) == pytest.approx(roc_auc_score(present, scores))
    expected = [roc_auc_score(present, scores, sample_weight=row) for row in weights]
    assert metrics.auc(scores, present, weights) == pytest.approx(expected)


@pytest.mark.parametrize("present", [[], [True, True], [False, False]])
def test_auc_needs_both_classes(present):
    assert np.isnan(metrics.auc(np.arange(len(present)), present))


def test_placements_keep_the_auc(case):
    scores, present, _ = case
    placed = metrics.placements(scores, present)
    assert placed[present].mean() == pytest.approx(roc_auc_score(present, scores))
    assert metrics.auc(placed, present) == pytest.approx(roc_auc_score(present, scores))


def test_hit_rates_agree_with_scikit_learn(case):
    scores, present, weights = case
    for side, rates in zip((True, False), metrics.hit_rates(scores, present, weights), strict=True):
        expected = [recall_score(present, scores >= 0.5, pos_label=side, sample_weight=row) for row in weights]
        assert rates == pytest.approx(expected)


def test_the_bootstrap_interval_agrees_with_scipy():
    rng = np.random.default_rng(0)
    scores = rng.random(200)
    present = rng.random(200) < scores

    def from_ranks(scores, present, axis):
        found = present.sum(axis)
        return (
            ((stats.rankdata(scores, axis=axis) * present).sum(axis) - found * (found + 1) / 2) / found / (200 - found)
        )

    theirs = stats.bootstrap((scores, present), from_ranks, paired=True, method="percentile", n_resamples=4000, rng=1)
    ours = metrics.interval(metrics.auc(scores, present, metrics.resampled(np.arange(200), 4000, rng)))
    assert ours == pytest.approx(tuple(theirs.confidence_interval), abs=0.006)


def test_a_group_is_resampled_whole():
    counts = metrics.resampled([5, 9, 5, 2], 50, np.random.default_rng(0))
    assert (counts[:, 0] == counts[:, 2]).all()
    assert (counts[:, 1:].sum(axis=1) == 3).all()


def test_stratified_takes_as_many_from_each_class_that_is_large_enough():
    scores = np.repeat([0.1, 0.3, 0.6, 0.7], [40, 9, 2, 6])
    sites = metrics.stratified(scores, [0.3, 0.5, 0.7], np.random.default_rng(0))
    assert scores[sites].tolist() == [0.1] * 6 + [0.3] * 6 + [0.7] * 6
    assert len(set(sites)) == 18
    assert not len(metrics.stratified(scores[:40], [0.3, 0.5, 0.7], np.random.default_rng(0)))


def test_first_component_share_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    maps = rng.random(300) + rng.random((12, 300))
    assert metrics.first_component_share(maps) == pytest.approx(PCA().fit(maps.T).explained_variance_ratio_[0])


def test_rank_tests_on_a_worked_case():
    # The rank sums are 6, 15 and 24, so H = 12 / 90 × (36 + 225 + 576) / 3 - 30 = 7.2, on two degrees of freedom.
    overall, pairs = metrics.rank_tests([np.array([1.0, 2, 3]) + shift for shift in (0, 3, 6)])
    assert overall == pytest.approx(np.exp(-7.2 / 2))
    assert pairs == pytest.approx([3 * 2 / 20] * 3)
    assert metrics.rank_tests([np.ones(3)] * 3) == (1, [1, 1, 1])
