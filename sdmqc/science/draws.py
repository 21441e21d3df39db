"""Random numbers that belong to a key, so that adding or removing one record leaves the others' draws as they were."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Keys = NDArray[np.uint64]


def mixed(keys: Keys, salt: ArrayLike) -> Keys:
    """New keys, unrelated to the old ones: SplitMix64 (Steele, Lea and Flood 2014), `salt` steps on.

    >>> hex(mixed(np.zeros(1, np.uint64), 1)[0])
    '0xe220a8397b1dcdaf'
    """
    bits = keys + np.atleast_1d(salt).astype(np.uint64) * 0x9E3779B97F4A7C15
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    return (bits ^ bits >> 31).view(np.uint64)


def uniform(keys: Keys, salt: ArrayLike) -> NDArray[np.float64]:
    """A number in [0, 1) for each key. Each salt gives an independent draw."""
    return (mixed(keys, salt) >> 11) / 2.0**53


def keys_of(rows: NDArray[np.float64]) -> Keys:
    """A key for each row, from its values."""
    keys = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        keys = mixed(keys, np.ascontiguousarray(column).view(np.uint64))
    return keys
