"""A site-occupancy model (MacKenzie et al. 2002) in which occupied sites differ in abundance (Royle 2006).

A visit finds a taxon that is there with chance 1 - exp(-rate), where log(rate) = design @ effects + spread * e, and e
is the site's own standard normal draw. The rates of several visits add up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.interpolate import CubicSpline
from scipy.sparse import csr_array
from scipy.special import softmax

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
Booleans = NDArray[np.bool_]
# From parameters to the log likelihood, its slope and its negative curvature.
Likelihood = Callable[[Floats], tuple[float, Floats, Floats]]


@cache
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


@dataclass(frozen=True)
class Repeats:
    """One taxon's visits to the sites where it was detected, in order of site."""

    design: Floats
    detected: Booleans
    site: Integers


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


def fit_detection(repeats: Repeats, spread: float, prior: Belief, start: Floats) -> Belief:
    """The posterior of the effects.

    The likelihood is conditional on a detection at the site (Huggins 1989), so it does not depend on occupancy: a
    taxon that is missing from the mountains, which are visited late, does not seem hard to find late in the season.

    Found on three of four visits to each of two sites:

    >>> repeats = Repeats(np.ones((8, 1)), np.array([1, 1, 1, 0] * 2, bool), np.arange(8) // 4)
    >>> fit = fit_detection(repeats, 0, Belief(np.zeros(1), np.zeros((1, 1))), np.zeros(1))
    >>> chance_of_detection(np.exp(fit.mean), 0).round(2)
    array([0.75])
    """
    return posterior(_likelihood(repeats, spread), prior, start)


def fit_spread(taxa: list[Repeats], prior: Belief, expected: float, doubt: float = 0.3) -> float:
    """The posterior mean of one spread for all taxa, with their effects integrated out by Laplace's method.

    It takes three visits to a site, and one taxon's data seldom settle it (Link 2003).

    >>> round(fit_spread([], Belief(np.zeros(1), np.eye(1)), expected=0.6, doubt=0.1), 2)
    0.6
    """
    tried = np.linspace(0, 1.5, 7)
    support = -(((tried - expected) / doubt) ** 2) / 2
    for repeats in taxa:
        fit = prior
        for position, spread in enumerate(tried):
            fit = fit_detection(repeats, spread, prior, fit.mean)
            departure = fit.mean - prior.mean
            penalty = departure @ prior.precision @ departure + np.linalg.slogdet(fit.precision)[1]
            support[position] += _likelihood(repeats, spread)(fit.mean)[0] - penalty / 2
    between = np.linspace(0, 1.5, 151)
    return float(softmax(CubicSpline(tried, support)(between)) @ between)


def posterior(likelihood: Likelihood, prior: Belief, start: Floats) -> Belief:
    """Newton's climb to the mode.

    One measurement of 2, as precise as a prior of 0:

    >>> posterior(lambda x: (-(x[0] - 2) ** 2 / 2, 2 - x, np.eye(1)), Belief(np.zeros(1), np.eye(1)), np.zeros(1))
    Belief(mean=array([1.]), precision=array([[2.]]))
    """

    def with_prior(parameters: Floats) -> tuple[float, Floats, Floats]:
        value, slope, information = likelihood(parameters)
        pull = prior.precision @ (parameters - prior.mean)
        penalty = float(pull @ (parameters - prior.mean)) / 2
        return value - penalty, slope - pull, _positive(information) + prior.precision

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


def _likelihood(repeats: Repeats, spread: float) -> Likelihood:
    """Each site adds log P(its history) - log P(any detection). Both chances are sums over the nodes."""
    design, hits = repeats.design, np.flatnonzero(repeats.detected)
    nodes, weights = (NODES, WEIGHTS) if spread else _quadrature(1)
    _, starts, site = np.unique(repeats.site, return_index=True, return_inverse=True)
    scales, size = np.exp(spread * nodes), len(site)
    # The layout of a sparse matrix with a row for each node and site, and a column for each visit.
    columns = np.tile(np.arange(size), len(nodes))
    rows = np.append(np.add.outer(np.arange(len(nodes)) * size, starts), len(columns))

    def history(rate: Floats) -> tuple[float, Floats, Floats, Floats]:
        """The log chance, its two derivatives in each visit's log rate, and the scores' covariance over the nodes."""
        missed = -np.outer(scales, rate)
        log_chance, first, second, hit = missed.copy(), missed.copy(), missed, -missed[:, hits]
        log_chance[:, hits] = log_hit = np.log(-np.expm1(-hit))
        first[:, hits] = gain = hit * np.exp(-hit - log_hit)
        second[:, hits] = gain * (1 - hit - gain)
        joint = np.add.reduceat(log_chance, starts, axis=1) + np.log(weights)[:, None]
        shares = softmax(joint, axis=0)
        value, shares = np.sum(joint.max(axis=0) - np.log(shares.max(axis=0))), shares[:, site]
        mean = np.sum(shares * first, axis=0)
        deviations = ((first - mean) * np.sqrt(shares)).ravel()
        scores = csr_array((deviations, columns, rows)) @ design
        return value, mean, np.sum(shares * second, axis=0), scores.T @ scores

    def likelihood(effects: Floats) -> tuple[float, Floats, Floats]:
        rate = np.exp(np.clip(design @ effects, -25, 10))
        value, first, second, covariance = history(rate)
        # The chance of any detection depends on a site's summed rate alone.
        exposure = np.outer(scales, np.add.reduceat(rate, starts))
        totals = np.add.reduceat(design * rate[:, None], starts)
        found, silence = weights @ -np.expm1(-exposure), np.exp(-exposure)
        rise = weights * scales @ silence / found
        bend = weights * scales**2 @ silence / found + rise**2
        curvature = design.T * (second - rate * rise[site]) @ design + covariance + totals.T * bend @ totals
        return value - np.log(found).sum(), first @ design - rise @ totals, -curvature

    return likelihood


def _positive(matrix: Floats) -> Floats:
    values, vectors = np.linalg.eigh(matrix)
    return vectors * values.clip(0) @ vectors.T
