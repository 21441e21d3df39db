"""A site-occupancy model (MacKenzie et al. 2002) in which occupied sites differ in abundance (Royle 2006).

A visit finds a taxon that is there with chance 1 - exp(-rate), where log(rate) = design @ effects + spread * e, and e
is the site's own standard normal draw. The rates of several visits add up. A parameter vector is the effects, then the
spread.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
Booleans = NDArray[np.bool_]


def _quadrature(size: int) -> tuple[Floats, Floats]:
    nodes, weights = np.polynomial.hermite_e.hermegauss(size)
    return nodes, weights / weights.sum()


NODES, WEIGHTS = _quadrature(11)
SPREADS = np.linspace(0, 4, 401)


@dataclass(frozen=True)
class Belief:
    """A normal distribution of the parameters."""

    mean: Floats
    precision: Floats


def chance_of_detection(rate: ArrayLike, spread: ArrayLike) -> Floats:
    """The chance of at least one detection at an occupied site, from the summed rate of its visits.

    Two visits that each succeed half of the time; less is gained if some sites are much harder than others:

    >>> chance_of_detection(2 * np.log(2), [0, 1]).round(2)
    array([0.75, 0.7 ])
    """
    rates = np.asarray(rate, float)[..., None] * np.exp(np.multiply.outer(spread, NODES))
    return -np.expm1(-rates) @ WEIGHTS


def rate_needed(confidence: float, spread: ArrayLike) -> Floats:
    """The summed rate at which the chance of detection reaches `confidence`.

    >>> print((rate_needed(0.75, 0) / np.log(2)).round(6))
    2.0
    """
    return np.exp(np.interp(np.asarray(spread, float), SPREADS, _log_rates_needed(confidence)))


def fit_detection(design: Floats, detected: Booleans, site: Integers, prior: Belief, start: Floats) -> Belief:
    """The posterior's mode and curvature, from the visits to sites with a detection, in order of `site`.

    The likelihood is conditional on that detection (Huggins 1989), so it does not depend on occupancy: a taxon that
    is missing from the mountains, which are visited late, does not seem hard to find late in the season.

    Found on 3 of 4 visits to each site, where 1 / (1 - (1 - p)^4) is near 1:

    >>> flat = Belief(np.zeros(2), np.diag([1e-6, 1e9]))
    >>> fit = fit_detection(np.ones((8, 1)), np.array([1, 1, 1, 0] * 2, bool), np.arange(8) // 4, flat, np.zeros(2))
    >>> print(chance_of_detection(np.exp(fit.mean[0]), 0).round(2))
    0.75
    """
    starts = np.flatnonzero(np.diff(site, prepend=-1))
    return posterior(lambda parameters: _conditional_likelihood(parameters, design, detected, starts), prior, start)


def posterior(likelihood: Callable[[Floats], tuple[float, Floats, Floats]], prior: Belief, start: Floats) -> Belief:
    """Newton's climb to the mode, given the log likelihood with its slope and its negative curvature.

    One measurement of 2, as precise as a prior of 0:

    >>> posterior(lambda x: (-(x[0] - 2) ** 2 / 2, 2 - x, np.eye(1)), Belief(np.zeros(1), np.eye(1)), np.zeros(1))
    Belief(mean=array([1.]), precision=array([[2.]]))
    """

    def with_prior(parameters: Floats) -> tuple[float, Floats, Floats]:
        value, slope, information = likelihood(parameters)
        pull = prior.precision @ (parameters - prior.mean)
        return value - pull @ (parameters - prior.mean) / 2, slope - pull, _positive(information) + prior.precision

    parameters = start
    value, slope, precision = with_prior(parameters)
    step = np.linalg.solve(precision, slope)
    for _ in range(100):
        if step @ slope < 1e-4:
            break
        trial = with_prior(parameters + step)
        if trial[0] > value:
            parameters, (value, slope, precision) = parameters + step, trial
            step = np.linalg.solve(precision, slope)
        else:
            step = step / 2
    return Belief(parameters, precision)


@cache
def _log_rates_needed(confidence: float) -> Floats:
    low, high = np.full_like(SPREADS, -5), np.full_like(SPREADS, 25)
    for _ in range(45):
        middle = (low + high) / 2
        enough = chance_of_detection(np.exp(middle), SPREADS) >= confidence
        low, high = np.where(enough, low, middle), np.where(enough, middle, high)
    return high


def _conditional_likelihood(
    parameters: Floats, design: Floats, detected: Booleans, starts: Integers
) -> tuple[float, Floats, Floats]:
    """The log likelihood, its slope and its negative curvature."""
    rate = np.exp(np.clip((design @ parameters[:-1])[:, None] + parameters[-1] * NODES, -30, 5))
    log_chance, first, second = -rate, -rate, -rate
    hit = rate[detected]
    log_chance[detected] = np.log(-np.expm1(-hit))
    first[detected] = hit / np.expm1(hit)
    second[detected] = first[detected] * (1 - hit - first[detected])
    histories = np.add.reduceat(log_chance, starts) + np.log(WEIGHTS)
    silences = np.add.reduceat(-rate, starts)

    # Each site contributes log P(history) - log P(any detection); both are sums over the nodes.
    best = histories.max(axis=1, keepdims=True)
    total = np.exp(histories - best).sum(axis=1, keepdims=True)
    found = -np.expm1(silences) @ WEIGHTS[:, None]
    slope, curvature = _derivatives(np.exp(histories - best) / total, first, second, design, starts)
    slope_found, curvature_found = _derivatives(-np.exp(silences) * WEIGHTS / found, -rate, -rate, design, starts)
    return float(np.sum(best + np.log(total / found))), slope - slope_found, curvature_found - curvature


def _derivatives(
    shares: Floats, first: Floats, second: Floats, design: Floats, starts: Integers
) -> tuple[Floats, Floats]:
    """Of the log of a sum over nodes, from each node's share of it and each visit's derivatives in the log rate."""
    effects = np.add.reduceat(first[:, :, None] * design[:, None, :], starts)
    scores = np.dstack([effects, np.add.reduceat(first, starts) * NODES])
    weighted = scores * shares[:, :, None]
    slopes = weighted.sum(axis=1)
    bends = second * np.repeat(shares, np.diff(starts, append=len(design)), axis=0)
    cross = design.T @ (bends @ NODES)
    direct = np.block([[design.T * bends.sum(axis=1) @ design, cross[:, None]], [cross, np.sum(bends @ NODES**2)]])
    return slopes.sum(axis=0), direct + np.tensordot(weighted, scores, ([0, 1], [0, 1])) - slopes.T @ slopes


def _positive(matrix: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return vectors * values.clip(0) @ vectors.T
