"""What speaks against the doubtful records, as figures for `plausibility.sql` to put into words."""

import numpy as np
import pyarrow as pa

from sdmqc.plausibility.claims import Claims, Floats, Ints, Mask
from sdmqc.plausibility.weighing import Weighing

USUAL_RANGE = (0.05, 0.95)
# A value is worth a mention this far outside the usual range, as a share of that range.
BEYOND = 0.15
RARE_CLASS = 0.02
MAX_WITNESSES = 2000


def describe_oddities(weighing: Weighing, rows: Ints, variables: list[str]) -> pa.Table:
    """The rows are in order of taxon."""
    presences, witnesses = weighing.presences, weighing.presences.witnesses
    claims = presences.claims[rows]
    variable, figures = np.full(len(rows), -1), np.full((len(rows), 3), np.nan)
    for taxon in np.unique(claims.taxon[claims.has_environment]):
        own = _stretch(claims, taxon)
        usual = witnesses[_stretch(witnesses, taxon)]
        usual = usual[usual.has_environment]
        if len(usual):
            values = usual.values[:: 1 + len(usual) // MAX_WITNESSES]
            variable[own], figures[own] = _oddest(claims.values[own], values, weighing.background.categorical)
    return pa.table(
        {
            "row_id": presences.row_id[rows],
            "weeks_late": weighing.habits.weeks_late(claims),
            "variable": pa.array(variables, pa.string()).take(pa.array(variable, mask=variable < 0)),
            **dict(zip(("value", "low", "high"), figures.T, strict=True)),
        }
    )


def _stretch(claims: Claims, taxon: int) -> slice:
    return slice(*np.searchsorted(claims.taxon, [taxon, taxon + 1]))


def _oddest(values: Floats, usual: Floats, categorical: Mask) -> tuple[Ints, Floats]:
    """For each row, the variable that lies farthest out, or -1; and its value and usual range."""
    low, high = np.quantile(usual, USUAL_RANGE, axis=0)
    beyond = np.maximum(low - values, values - high) / np.maximum(high - low, 1e-9)
    for column in np.flatnonzero(categorical):
        classes, counts = np.unique(usual[:, column], return_counts=True)
        beyond[:, column] = 2 * BEYOND * ~np.isin(values[:, column], classes[counts > max(RARE_CLASS * len(usual), 1)])
    rows, oddest = np.arange(len(values)), beyond.argmax(axis=1)
    figures = np.column_stack([values[rows, oddest], low[oddest], high[oddest]])
    return np.where(beyond[rows, oddest] > BEYOND, oddest, -1), figures
