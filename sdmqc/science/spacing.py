"""Spatial thinning as a maximum independent set: least conflicts first, then swaps.

The swaps are the (1,2)-swaps of Andrade, Resende and Werneck (2012). Every choice is made among neighbours and all at
once, as in Luby (1986), so it runs on whole arrays and a new record disturbs only its own surroundings.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from sdmqc.science.sphere import MEAN_RADIUS_M, Floats, chord_m, in_space, kd_tree

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
SWAP_ROUNDS = 3
SMALL_SET = 20_000


def thin(longitude: ArrayLike, latitude: ArrayLike, min_distance_m: float) -> Mask:
    """Keep as many points as can be found with no two closer than `min_distance_m` over the WGS84 ellipsoid.

    These lie 1.1 km apart on the equator, across the date line. Dropping the middle one saves both the others:

    >>> thin([179.99, 180, -179.99], [0, 0, 0], min_distance_m=2000)
    array([ True, False,  True])
    """
    east, north = np.asarray(longitude, float), np.asarray(latitude, float)
    if east.ndim != 1 or east.shape != north.shape:
        raise ValueError("longitude and latitude must be two sequences of the same length.")
    if not (np.isfinite(east).all() and (np.abs(north) <= 90).all()):
        raise ValueError("Some points are missing or have a latitude beyond 90 degrees. Are the two axes swapped?")
    if not min_distance_m >= 0:
        raise ValueError(f"min_distance_m must be 0 or more, not {min_distance_m}.")
    # Ties fall by the places themselves, whatever order they come in.
    order, kept = np.argsort(_hashed(east, north), kind="stable"), np.empty(len(east), bool)
    keeper = space(in_space(east, north)[order], min_distance_m, contenders=64 if len(order) < SMALL_SET else 12)
    kept[order] = keeper == np.arange(len(order))
    return kept


def space(
    points: Floats,
    min_distance_m: float,
    *,
    group: Integers | None = None,
    cell: Integers | None = None,
    merit: Integers | None = None,
    tier: Integers | None = None,
    contenders: int = 12,
) -> Integers:
    """For each point in space, its own index if it is kept, or else that of a kept point that it conflicts with.

    Points of one `group` conflict if they are too close or share a `cell`. Points of a lower `tier` are placed
    first. Between points of which either could stay, the higher `merit` does, and then the earlier point.
    Only so many `contenders` of one neighbourhood compete at a time, which bounds the work in the densest cluster.
    """
    indices, zeros = np.arange(len(points)), np.zeros(len(points), np.int64)
    group, merit = zeros if group is None else group, zeros if merit is None else merit
    # A fourth dimension keeps groups apart, so that one tree serves them all. With no distance, it parts every point.
    points = np.column_stack([points, (group if min_distance_m else indices) * 4 * MEAN_RADIUS_M])
    cells = indices if cell is None else pd.factorize(_hashed(group, cell))[0]
    reach = chord_m(min_distance_m) or 1

    keeper, undecided = zeros - 1, np.argsort(-merit, kind="stable")
    while len(undecided):
        first = undecided if tier is None else undecided[tier[undecided] == tier[undecided].min()]
        rivals = _contenders(first, points, cells, reach, contenders)
        kept = rivals[_independent(_conflicts(points[rivals], cells[rivals], reach), len(rivals))]
        rest = undecided[~np.isin(undecided, kept, kind="table")]
        keeper[kept], keeper[rest] = kept, _displacers(rest, kept, points, cells, reach)
        undecided = rest[keeper[rest] < 0]
    return keeper


def _contenders(queue: Integers, points: Floats, cells: Integers, reach: float, few: int) -> Integers:
    """The first at each spot, and of those the first few in each neighbourhood and each cell."""
    queue = queue[_turns(_hashed(*np.floor(points[queue].T * (16 / reach)))) == 0]
    queue = queue[_turns(_hashed(*np.floor(points[queue].T / reach))) < few]
    return queue[_turns(cells[queue]) < few]


def _conflicts(points: Floats, cells: Integers, reach: float) -> Integers:
    """Two rows, with a column for each pair in conflict. The earlier point is in the first row."""
    near = kd_tree(points).query_pairs(np.nextafter(reach, 0), output_type="ndarray").T.astype(np.int32, order="C")
    pairs = [near.compress(cells.take(near[0]) != cells.take(near[1]), axis=1)]
    by_cell = np.argsort(cells, kind="stable")
    for gap in range(1, np.bincount(cells).max()):
        shared = np.flatnonzero(cells[by_cell[gap:]] == cells[by_cell[:-gap]])
        pairs.append(by_cell[[shared, shared + gap]])
    return np.hstack(pairs, dtype=np.int32)


def _displacers(others: Integers, kept: Integers, points: Floats, cells: Integers, reach: float) -> Integers:
    """The kept point in the same cell, or else the nearest within reach, or else -1."""
    holder = np.full(len(points), -1)
    holder[cells[kept]] = kept
    found = holder[cells[others]]
    nearest = kd_tree(points[kept]).query(points[others[found < 0]], distance_upper_bound=reach)[1]
    found[found < 0] = np.append(kept, -1)[nearest]
    return found


def _independent(pairs: Integers, size: int) -> Mask:
    """The points come best first. Ending on swaps for better ones undoes choices that hung on a count of conflicts."""
    kept = _filled(np.zeros(size, bool), pairs)
    for _ in range(SWAP_ROUNDS):
        kept = _filled(_swapped(kept, pairs, for_room=True), pairs)
    while ((better := _swapped(kept, pairs, for_room=False)) != kept).any():
        kept = _filled(better, pairs)
    return kept


def _filled(kept: Mask, pairs: Integers) -> Mask:
    """Keep every free point that has fewer conflicts left than its neighbours have, until none is free."""
    free = ~kept
    while True:
        free[_blockings(kept, pairs)[0]] = False
        if not free.any():
            return kept
        pairs = _among(free, pairs)
        conflicts = np.bincount(pairs.ravel(), minlength=len(kept))
        winners = free.copy()
        winners[np.where(conflicts.take(pairs[0]) > conflicts.take(pairs[1]), *pairs)] = False
        kept, free = kept | winners, free & ~winners


def _swapped(kept: Mask, pairs: Integers, *, for_room: bool) -> Mask:
    """Let a point replace its only kept neighbour, if it is the better or if that makes room for a second point."""
    blocked, blocker = _blockings(kept, pairs)
    single = np.bincount(blocked, minlength=len(kept)) == 1
    owner = np.arange(len(kept))
    owner[blocked] = blocker
    gains = single & (np.arange(len(kept)) < owner)
    if for_room:
        pairs = _among(single, pairs)
        siblings = np.bincount(owner[single], minlength=len(kept))[owner] - 1
        clashes = np.bincount(pairs[:, owner[pairs[0]] == owner[pairs[1]]].ravel(), minlength=len(kept))
        gains = single & (clashes < siblings)
    entering = np.flatnonzero(gains)
    gains[entering[_turns(owner[entering]) > 0]] = False
    gains[_among(gains, pairs)[1]] = False
    kept = kept | gains
    kept[owner[gains]] = False
    return kept


def _among(members: Mask, pairs: Integers) -> Integers:
    pairs = pairs.compress(members.take(pairs[0]), axis=1)
    return pairs.compress(members.take(pairs[1]), axis=1)


def _blockings(kept: Mask, pairs: Integers) -> Integers:
    """The pairs that hold a kept point, with that point in the second row."""
    return np.hstack([pairs.compress(kept.take(pairs[1]), axis=1), pairs.compress(kept.take(pairs[0]), axis=1)[::-1]])


def _turns(keys: NDArray[np.integer]) -> Integers:
    """How many earlier items have the same key."""
    return pd.Series(keys).groupby(keys, sort=False).cumcount().to_numpy()


def _hashed(*columns: NDArray[np.number]) -> NDArray[np.uint64]:
    keys = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        keys = pd.util.hash_array(keys ^ column.view(np.uint64))
    return keys
