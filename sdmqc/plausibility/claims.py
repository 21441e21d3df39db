"""Presences as arrays, and the background that they are set against."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdmqc.environment.tables import matrix, variables
from sdmqc.science.draws import Keys, keys_of, mixed
from sdmqc.science.sphere import in_space
from sdmqc.store import sql

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
FOLDS = 8
# Records of unknown observers that lie this close may be one person's, or copies of each other.
SAME_SPOT_M = 100


@dataclass(frozen=True)
class Claims:
    """Each row says that a taxon was seen at a place: a record, or a decoy made from one."""

    taxon: Ints
    place: Floats  # Metres from the Earth's centre, along three axes.
    values: Floats  # The environment; NaN outside it.
    observer: Ints  # 0 if unknown.
    spot: Keys  # Shared by an observer's repeats at one place.
    fold: Ints  # Shared by an observer's records in one district. Models judge a fold without having seen it.
    week: Ints  # -1 if unknown.
    octave: Ints  # The whole part of log2 of the count; -1 if unknown.

    def __len__(self) -> int:
        return len(self.taxon)

    def __getitem__(self, rows: Any) -> Self:
        if isinstance(rows, slice):
            return replace(self, **{name: column[rows] for name, column in vars(self).items()})
        # `take` is several times as fast as indexing, for the columns that have two dimensions.
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return replace(self, **{name: column.take(rows, axis=0) for name, column in vars(self).items()})

    def __add__(self, other: Self) -> Self:
        return replace(self, **{name: np.concatenate([own, vars(other)[name]]) for name, own in vars(self).items()})

    @property
    def has_environment(self) -> Mask:
        return np.isfinite(self.values[:, :1]).sum(axis=1) > 0


@dataclass(frozen=True)
class Background:
    place: Floats
    values: Floats
    categorical: Mask

    @classmethod
    def of(cls, db: sql.Database) -> "Background":
        points = "FROM background ORDER BY ALL"
        where = db.sql(points).fetchnumpy()
        return cls(in_space(where["decimalLongitude"], where["decimalLatitude"]), matrix(db, points), variables(db)[1])

    @cached_property
    def keys(self) -> Keys:
        return keys_of(self.place.round())

    @cached_property
    def fold(self) -> Ints:
        return (self.keys % FOLDS).astype(int)


def distinct(keys: Keys, *labels: Ints) -> NDArray[np.intp]:
    """The first row of each combination, in the rows' order."""
    for label in labels:
        keys = mixed(keys, label)
    return np.flatnonzero(~pd.Series(keys).duplicated())
