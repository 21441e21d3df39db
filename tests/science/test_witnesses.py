import numpy as np
import pytest
from scipy.spatial.distance import cdist

from sdmqc.science.witnesses import Witnesses


@pytest.mark.parametrize("seed", range(6))
def test_distances_match_brute_force(seed):
    random = np.random.default_rng(seed)
    count = [1, 20, 300, 1500, 1500, 1500][seed]
    # Whole numbers give ties, repeated places and distances that equal the limits.
    places = random.integers(0, [40, 40, 1 + seed], (count, 3)).astype(float)
    labels, observers = random.choice([0, 0, 0, 1, 3], count), random.integers(0, 4, count)
    asked_labels = random.integers(0, 4, count)

    found, stranger = Witnesses.of(labels, places, observers, 4).distances(asked_labels, places, observers, 5, 10, 2)

    apart = cdist(places, places)
    unknown = (observers[:, None] == 0) | (observers == 0)
    repeat = np.where(unknown, apart <= 2, (observers[:, None] == observers) & (apart <= 10))
    apart[repeat | (asked_labels[:, None] != labels)] = np.inf
    expected = np.sort(np.hstack([apart, np.full((count, 5), np.inf)]), axis=1)[:, :5]
    np.testing.assert_allclose(found, expected, rtol=1e-6)
    others = ~unknown & (observers[:, None] != observers)
    nearest_other = np.where(others, apart, np.inf).min(axis=1)
    np.testing.assert_allclose(
        np.minimum(stranger, found[:, -1]), np.minimum(nearest_other, expected[:, -1]), rtol=1e-6
    )
