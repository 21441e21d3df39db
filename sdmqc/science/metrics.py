"""How well a model tells presences from absences, and how far samples and replicates differ."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

Floats = NDArray[np.float64]


def auc(scores: ArrayLike, present: ArrayLike, weights: ArrayLike = 1) -> Floats:
    """The chance that a presence outscores an absence, a tie counting half. NaN without both.

    A matrix of weights gives one AUC for each of its rows, from a single sort.

    >>> float(auc([0.9, 0.4, 0.4, 0.1], [1, 1, 0, 0]))
    0.875
    >>> auc([0.9, 0.4, 0.4, 0.1], [1, 1, 0, 0], [[1, 0, 1, 1], [0, 1, 1, 0]])
    array([1. , 0.5])
    """
    scores, present = np.asarray(scores), np.asarray(present, bool)
    weights = np.asarray(weights) * np.ones(len(scores))
    absences = np.flatnonzero(~present)[np.argsort(scores[~present])]
    below = np.cumulative_sum(weights[..., absences], axis=-1, include_initial=True)
    lower, upper = (np.searchsorted(scores[absences], scores[present], side) for side in ("left", "right"))
    won = (weights[..., present] * (below[..., lower] + below[..., upper])).sum(axis=-1) / 2
    with np.errstate(invalid="ignore"):
        return won / (weights[..., present].sum(axis=-1) * below[..., -1])


def placements(scores: Floats, present: NDArray[np.bool_]) -> Floats:
    """The share of the absences that each site outscores. The presences' mean is the AUC (DeLong et al. 1988).

    >>> placements(np.array([0.9, 0.4, 0.4, 0.1]), np.array([True, True, False, False]))
    array([1.  , 0.75, 0.75, 0.25])
    """
    absences = np.sort(scores[~present])
    outscored = np.searchsorted(absences, scores, "left") + np.searchsorted(absences, scores, "right")
    return np.where(np.isnan(scores), np.nan, outscored / 2 / len(absences))


def hit_rates(scores: ArrayLike, present: ArrayLike, weights: ArrayLike = 1, threshold: float = 0.5) -> list[Floats]:
    """Sensitivity and specificity, where a score at or over the threshold predicts a presence.

    >>> np.array(hit_rates([0.9, 0.4, 0.4, 0.1], [1, 1, 0, 0]))
    array([0.5, 1. ])
    """
    present = np.asarray(present, bool)
    right = (np.asarray(scores) >= threshold) == present
    weights = np.asarray(weights) * np.ones(len(present))
    with np.errstate(invalid="ignore"):
        return [
            weights[..., side & right].sum(axis=-1) / weights[..., side].sum(axis=-1) for side in (present, ~present)
        ]


def resampled(groups: ArrayLike, bootstraps: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """How often each item occurs in each bootstrap sample, when the items of a group are drawn together."""
    names, group = np.unique(groups, return_inverse=True)
    return rng.multinomial(len(names), np.full(len(names), 1 / len(names)), bootstraps)[:, group]


def interval(samples: ArrayLike) -> tuple[float, float]:
    """The central 95% of bootstrap samples, leaving out those in which the statistic was undefined.

    >>> interval(range(201))
    (5.0, 195.0)
    """
    low, high = np.nanpercentile(np.asarray(samples), [2.5, 97.5]).tolist()
    return low, high


def stratified(scores: ArrayLike, breaks: ArrayLike, rng: np.random.Generator, smallest: int = 5) -> NDArray[np.intp]:
    """As many sites from each class of predicted suitability (Matutini et al. 2021, section 1.2.2, filter 4).

    A class with fewer than `smallest` sites is left out, as it would shrink all the others to its size.
    With fewer than two classes left there is no sample.

    >>> stratified([0.1, 0.3, 0.9], [0.3, 0.5, 0.7], np.random.default_rng(0), smallest=1)
    array([0, 1, 2])
    """
    strata = np.digitize(np.asarray(scores), np.asarray(breaks))
    classes = [np.flatnonzero(strata == stratum) for stratum in np.flatnonzero(np.bincount(strata) >= smallest)]
    if len(classes) < 2:
        return np.array([], np.intp)
    return np.concatenate([rng.choice(sites, min(map(len, classes)), replace=False) for sites in classes])


def first_component_share(maps: ArrayLike) -> float:
    """The share of variance among maps, one to a row, on their first principal axis (Lin et al. 2017, section 2.4).

    >>> round(first_component_share([[0, 1, 2], [1, 2, 3]]), 6)
    1.0
    >>> round(first_component_share([[1, -1, 0, 0], [0, 0, 1, -1]]), 6)
    0.5
    """
    variances = np.linalg.eigvalsh(np.cov(np.asarray(maps, float)))
    return float(variances[-1] / variances.sum()) if variances.sum() else np.nan


def rank_tests(samples: list[Floats]) -> tuple[float, list[float]]:
    """The p of a Kruskal-Wallis test, then of Mann-Whitney tests on each pair, with Bonferroni's correction.

    >>> overall, pairs = rank_tests([np.arange(4.0), np.arange(4.0) + 10, np.arange(4.0)])
    >>> round(overall, 3), np.round(pairs, 3).tolist()  # Two of the 70 orders of a pair are as extreme: 3 x 2/70.
    (0.024, [0.086, 1.0, 0.086])
    """
    pairs = list(combinations(samples, 2))
    if np.ptp(np.concatenate(samples)) == 0:
        return 1.0, [1.0] * len(pairs)
    corrected = [min(1.0, len(pairs) * float(stats.mannwhitneyu(*pair).pvalue)) for pair in pairs]
    return float(stats.kruskal(*samples).pvalue), corrected
