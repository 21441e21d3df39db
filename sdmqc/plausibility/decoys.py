"""Records made wrong on purpose, in the two ways in which real ones most often are."""

from dataclasses import replace

import numpy as np

from sdmqc.plausibility.claims import FOLDS, Background, Claims, Floats, Ints, distinct
from sdmqc.science.draws import Keys, keys_of, uniform
from sdmqc.science.sphere import in_space

MIN_CUBE_M = 2000
EARTH_AXES_M = in_space([0, 90, 0], [0, 0, 90]).diagonal()


def exposure_to_misnaming(pool: Claims, group_of: Ints) -> Floats:
    """For each taxon, 1; or less where the rest of its group has fewer records to be mistaken for it."""
    own = np.bincount(pool.taxon, minlength=len(group_of))
    return np.minimum((np.bincount(group_of, own)[group_of] - own) / np.maximum(own, 1), 1)


def misnamed(taxon: Ints, keys: Keys, pool: Claims, group_of: Ints) -> Claims:
    """Records of the rest of each taxon's group, under that taxon's name. The pool is in order of group and taxon."""
    own = np.bincount(pool.taxon, minlength=len(group_of))
    in_group, group = np.bincount(group_of, own).astype(int), group_of[taxon]
    rows = (in_group.cumsum() - in_group)[group] + (uniform(keys, 1) * (in_group[group] - own[taxon])).astype(int)
    rows += own[taxon] * (rows >= (own.cumsum() - own)[taxon])
    return replace(pool[rows], taxon=taxon)


def misplaced(claims: Claims, keys: Keys, background: Background) -> Claims:
    """The claims, each moved to a background point that the model of its fold has not seen."""
    order, sizes = np.argsort(background.fold, kind="stable"), np.bincount(background.fold, minlength=FOLDS)
    ranks = (sizes.cumsum() - sizes)[claims.fold] + (uniform(keys, 2) * sizes[claims.fold]).astype(int)
    rows = order[np.minimum(ranks, len(order) - 1)]
    return replace(claims, place=background.place[rows], values=background.values[rows])


def scattered(claims: Claims, keys: Keys, pool: Claims) -> Claims:
    """The claims, each moved to a random place among the coarse cubes that hold records, for want of a background."""
    reach_m = np.median(np.linalg.norm(claims.place - np.median(claims.place, axis=0), axis=1))
    # A power of two, which a few more records seldom change.
    side_m = 2 ** np.round(np.log2(max(reach_m / 3, MIN_CUBE_M)))
    corners = np.floor(pool.place / side_m)
    corners = np.unique(corners[distinct(keys_of(corners))], axis=0)
    within = np.column_stack([uniform(keys, salt) for salt in (3, 4, 5)])
    moved = side_m * (corners[(uniform(keys, 2) * len(corners)).astype(int)] + within)
    return replace(claims, place=moved / np.linalg.norm(moved / EARTH_AXES_M, axis=1, keepdims=True))
