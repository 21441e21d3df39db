"""Nearest neighbours that leave out a record's own repeats: a k-d tree (Bentley 1975) for each taxon or group."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
LEAF = 24
UNKNOWN = 0


class Witnesses(NamedTuple):
    """Places sorted by label. Each label's stretch is a tree: its middle place splits it along that place's axis."""

    starts: Ints
    places: Floats
    observers: Ints
    axes: NDArray[np.int8]

    @classmethod
    def of(cls, labels: Ints, places: Floats, observers: Ints, label_count: int) -> "Witnesses":
        order = np.argsort(labels, kind="stable")
        starts = np.searchsorted(labels[order], np.arange(label_count + 1))
        witnesses = cls(starts, places[order], observers[order], np.zeros(len(order), np.int8))
        _arrange(*witnesses)
        return witnesses

    def distances(
        self, labels: Ints, places: Floats, observers: Ints, count: int, own_m: float, unknown_m: float
    ) -> tuple[Singles, Singles]:
        """From each place to the `count` nearest witnesses with its label; infinite where there are fewer.

        Witnesses are passed over within `own_m` if the observer is the same, and within `unknown_m` if it may be.
        Also gives the distance to the nearest of those whose observer is known to be another.

        >>> line = np.array([[0.0, 0, 0], [5, 0, 0], [7, 0, 0], [30, 0, 0]])
        >>> labels, observers = np.zeros(4, int), np.array([1, 1, 2, 1])
        >>> found, stranger = Witnesses.of(labels, line, observers, 1).distances(labels, line, observers, 3, 10, 1)
        >>> found[0].tolist(), stranger.tolist()
        ([7.0, 30.0, inf], [7.0, 2.0, 2.0, 23.0])
        """
        return _search(*self, labels, places, observers, count, float(own_m) ** 2, float(unknown_m) ** 2)


@njit(cache=True, nogil=True)
def _arrange(starts: Ints, places: Floats, observers: Ints, axes: NDArray[np.int8]) -> None:
    pending = [(starts[label], starts[label + 1]) for label in range(len(starts) - 1)]
    while pending:
        first, end = pending.pop()
        if end - first > LEAF:
            middle = (first + end) // 2
            axes[middle] = _widest(places[first : end : 1 + (end - first) // 32])
            _select(places, observers, first, end - 1, middle, axes[middle])
            pending.append((first, middle))
            pending.append((middle + 1, end))


@njit(cache=True, nogil=True)
def _widest(places: Floats) -> int:
    return int(np.array([np.ptp(places[:, axis]) for axis in range(3)]).argmax())


@njit(cache=True, nogil=True)
def _select(places: Floats, observers: Ints, first: int, last: int, middle: int, axis: int) -> None:
    """Hoare's FIND: no place before the middle lies beyond it on this axis, and none after it falls short."""
    while first < last:
        pivot, left, right = places[middle, axis], first, last
        while left <= right:
            while places[left, axis] < pivot:
                left += 1
            while places[right, axis] > pivot:
                right -= 1
            if left <= right:
                for each in range(3):
                    places[left, each], places[right, each] = places[right, each], places[left, each]
                observers[left], observers[right] = observers[right], observers[left]
                left, right = left + 1, right - 1
        if right < middle:
            first = left
        if middle < left:
            last = right


@njit(cache=True, nogil=True)
def _search(
    starts: Ints,
    places: Floats,
    observers: Ints,
    axes: NDArray[np.int8],
    asked_labels: Ints,
    asked_places: Floats,
    asked_observers: Ints,
    count: int,
    own_m2: float,
    unknown_m2: float,
) -> tuple[Singles, Singles]:
    found, strangers = np.empty((len(asked_labels), count), np.float32), np.empty(len(asked_labels), np.float32)
    best, firsts, ends, gaps = np.empty(count), np.empty(64, np.int64), np.empty(64, np.int64), np.empty(64)
    for row, label in enumerate(asked_labels):
        x, y, z = asked_places[row, 0], asked_places[row, 1], asked_places[row, 2]
        observer, depth, stranger = asked_observers[row], 1, np.inf
        best[:] = np.inf
        firsts[0], ends[0], gaps[0] = starts[label], starts[label + 1], 0
        while depth:
            depth -= 1
            first, end, gap = firsts[depth], ends[depth], gaps[depth]
            if gap >= best[count - 1]:
                continue
            while end - first > LEAF:
                middle = (first + end) // 2
                offset = asked_places[row, axes[middle]] - places[middle, axes[middle]]
                # The middle place lies on the dividing plane, so it waits with the far side, as a stretch of its own.
                firsts[depth], ends[depth] = (middle + 1, end) if offset < 0 else (first, middle)
                firsts[depth + 1], ends[depth + 1] = middle, middle + 1
                gaps[depth] = gaps[depth + 1] = max(gap, offset * offset)
                first, end = (first, middle) if offset < 0 else (middle + 1, end)
                depth += 2
            for other in range(first, end):
                squared = (places[other, 0] - x) ** 2 + (places[other, 1] - y) ** 2 + (places[other, 2] - z) ** 2
                if squared >= best[count - 1]:
                    continue
                unknown = observer == UNKNOWN or observers[other] == UNKNOWN
                if squared <= unknown_m2 if unknown else observers[other] == observer and squared <= own_m2:
                    continue
                if not unknown and observers[other] != observer:
                    stranger = min(stranger, squared)
                rank = count - 1
                while rank and best[rank - 1] > squared:
                    best[rank] = best[rank - 1]
                    rank -= 1
                best[rank] = squared
        for rank in range(count):
            found[row, rank] = np.sqrt(best[rank])
        strangers[row] = np.sqrt(stranger) if stranger <= best[count - 1] else np.inf
    return found, strangers
