"""How rare a date or a count is for its taxon: kernel estimates on bins, each made without the record's own fold."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
WEEKS = 52
OCTAVES = 24
_week, _octave = np.arange(WEEKS), np.arange(OCTAVES)
# Both are indexed [bin of a witness, bin asked about].
WEEKS_AFTER = (_week - _week[:, None] + WEEKS // 2) % WEEKS - WEEKS // 2
# Tails that fall slowly: a season ends by degrees, and a flock can be several times the largest yet seen.
SEASON_KERNEL = np.exp(-np.abs(WEEKS_AFTER)) / np.exp(-np.abs(WEEKS_AFTER[0])).mean()
AS_LARGE_KERNEL = np.minimum(4.0 ** (_octave[:, None] - _octave), 1)


def out_of_fold_counts(labels: Ints, folds: Ints, bins: Ints, shape: tuple[int, int, int]) -> NDArray[np.float32]:
    """For each label and fold, the histogram of the label's other folds.

    >>> out_of_fold_counts(np.array([0, 0, 0]), np.array([0, 0, 1]), np.array([0, 1, 1]), (1, 2, 2)).tolist()
    [[[0.0, 1.0], [1.0, 1.0]]]
    """
    cells = np.ravel_multi_index((labels, folds, bins), shape)
    counts = np.bincount(cells, minlength=np.prod(shape)).astype(np.float32).reshape(shape)
    return counts.sum(axis=1, keepdims=True) - counts


def trimmed(counts: NDArray[np.float32], usualness: NDArray[np.number], share: float) -> NDArray[np.float32]:
    """Each histogram without a share of its total, taken from its least usual bins.

    >>> trimmed(np.float32([90, 9, 1]), np.array([3, 2, 1]), share=0.02).tolist()
    [90.0, 8.0, 0.0]
    """
    order = np.broadcast_to(usualness.argsort(kind="stable"), counts.shape)
    ranked, kept = np.take_along_axis(counts, order, axis=-1), np.empty_like(counts)
    so_far = ranked.cumsum(axis=-1)
    np.put_along_axis(kept, order, (so_far - share * so_far[..., -1:]).clip(0, ranked), axis=-1)
    return kept


def smoothed(counts: NDArray[np.float32], kernel: Floats, prior: float) -> NDArray[np.float32]:
    """The mean of the kernel over each histogram, drawn toward 1 with the weight of `prior` witnesses.

    >>> smoothed(np.float32([0, 3]), np.eye(2), prior=1).tolist()
    [0.25, 1.0]
    """
    sums = (counts.reshape(-1, len(kernel)) @ kernel.astype(np.float32)).reshape(counts.shape)
    return (sums + prior) / (counts.sum(axis=-1, keepdims=True) + prior)
