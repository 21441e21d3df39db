"""Maxent (Phillips, Anderson and Schapire 2006) with a squared penalty, which Newton's method fits in milliseconds."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Kind = Literal["linear", "quadratic", "product", "hinge"]
DEFAULT_KINDS: tuple[Kind, ...] = ("linear", "quadratic")
HINGE_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)
MAX_NEWTON_STEPS = 200
# As a share of the background's spread.
NARROWEST = 0.1
# Gives a class that holds an eighth of the places the spread of a scaled variable, and so a like penalty.
IN_CLASS = 3.0


@dataclass(frozen=True)
class Features:
    """Turns variables into features. Values are clamped to the background's range, so no model extrapolates.

    >>> features = Features.fit([[0, 7], [2, 8]], categorical=[False, True])
    >>> features.transform([[1, 7], [50, 9]])  # the scaled value, its square, and a feature for each class
    array([[0., 0., 3., 0.],
           [1., 1., 0., 0.]])
    """

    kinds: tuple[Kind, ...]
    continuous: NDArray[np.bool_]
    limits: Floats
    centre: Floats
    spread: Floats
    knots: Floats
    classes: dict[int, Floats]

    @classmethod
    def fit(
        cls,
        background: ArrayLike,
        categorical: ArrayLike | None = None,
        kinds: tuple[Kind, ...] = DEFAULT_KINDS,
        around: ArrayLike | None = None,
    ) -> "Features":
        """Scale by the background, or `around` a taxon's presences, so that the penalty spares a narrow niche."""
        values = np.asarray(background, float)
        continuous = np.ones(values.shape[1], bool) if categorical is None else ~np.asarray(categorical, bool)
        x = values[:, continuous]
        limits = np.array([x.min(axis=0), x.max(axis=0)])
        typical = x if around is None else np.asarray(around, float)[:, continuous].clip(*limits)
        centre = typical.mean(axis=0)
        spread = np.where(limits[1] > limits[0], np.maximum(typical.std(axis=0), NARROWEST * x.std(axis=0)), 1)
        knots = np.quantile((typical - centre) / spread, HINGE_QUANTILES, axis=0) if "hinge" in kinds else x[:0]
        classes = {int(column): np.unique(values[:, column]) for column in np.flatnonzero(~continuous)}
        return cls(kinds, continuous, limits, centre, spread, knots, classes)

    def transform(self, values: ArrayLike) -> Floats:
        values = np.asarray(values, float)
        z = (values[:, self.continuous].clip(*self.limits) - self.centre) / self.spread
        blocks = [z] if "linear" in self.kinds else []
        if "quadratic" in self.kinds:
            blocks.append(z * z)
        if "product" in self.kinds:
            blocks += [z[:, [column]] * z[:, :column] for column in range(z.shape[1])]
        blocks += [np.maximum(z - knot, 0) for knot in self.knots]
        blocks += [IN_CLASS * (values[:, [column]] == codes) for column, codes in self.classes.items()]
        return np.hstack(blocks, dtype=float)


@dataclass(frozen=True)
class Maxent:
    """The distribution q over the background, with the mean and covariance that the features have under it."""

    coefficients: Floats
    log_normaliser: float
    mean: Floats
    covariance: Floats

    @classmethod
    def over(cls, background: Floats, coefficients: Floats) -> "Maxent":
        scores = background @ coefficients
        peak = scores.max()
        weights = np.exp(scores - peak)
        q = weights / weights.sum()
        mean = q @ background
        deviations = _weighted_deviations(background, mean, q)
        return cls(coefficients, peak + np.log(weights.mean()), mean, deviations.T @ deviations)

    def log_likelihood(self, features: Floats) -> Floats:
        """log(q × background size): 0 where the taxon is as likely as if it had no preference."""
        return features @ self.coefficients - self.log_normaliser


@njit(cache=True, nogil=True)
def _weighted_deviations(background: Floats, mean: Floats, q: Floats) -> Floats:
    """Only of the places that have weight: a narrow niche leaves few, and the covariance is the costly part."""
    deviations, kept = np.empty(background.shape), 0
    for place in range(len(q)):
        if q[place] > 1e-6 / len(q):
            root = np.sqrt(q[place])
            for feature in range(len(mean)):
                deviations[kept, feature] = root * (background[place, feature] - mean[feature])
            kept += 1
    return deviations[:kept]


def fit_maxent(
    presences: Floats,
    background: Floats,
    penalty: float = 1.0,
    *,
    weights: Floats | None = None,
    start: Maxent | None = None,
) -> Maxent:
    """Maximise the presences' summed log-likelihood less penalty/2 × the squared coefficients. Both are features.

    Half of this background is forest, as are three of the four presences: forest is 1.5 times as likely as average.

    >>> forest, field = [1.0], [0.0]
    >>> model = fit_maxent(np.array([forest] * 3 + [field]), np.array([forest, field]), penalty=1e-9)
    >>> np.exp(model.log_likelihood(np.array([forest, field]))).round(3)
    array([1.5, 0.5])
    """
    count = len(presences) if weights is None else weights.sum()
    return fit_to_mean(np.average(presences, axis=0, weights=weights), background, penalty / count, start)


def fit_to_mean(target: Floats, background: Floats, ridge: float, start: Maxent | None = None) -> Maxent:
    """Maxent sees presences only through their mean features, `target`, and their count, which sets the `ridge`."""

    def gain(model: Maxent) -> float:
        return float(model.log_likelihood(target) - ridge / 2 * model.coefficients @ model.coefficients)

    model = start or Maxent.over(background, np.zeros(len(target)))
    for _ in range(MAX_NEWTON_STEPS):
        gradient = target - model.mean - ridge * model.coefficients
        step = np.linalg.solve(model.covariance + ridge * np.eye(len(target)), gradient)
        if gradient @ step < 1e-7:
            break
        while gain(trial := Maxent.over(background, model.coefficients + step)) < gain(model) - 1e-12:
            step /= 2
        model = trial
    return model
