"""Taxa borrow strength from each other: a normal hierarchy, fitted by empirical Bayes (Efron and Morris 1975)."""

from dataclasses import dataclass

import numpy as np

from sdmqc.science.occupancy import Belief, Floats, Integers

ROUNDS = 30
# The assumed differences between taxa weigh as much as this many observed ones.
ASSUMED_TAXA = 4
SLOPE_DOUBT = 0.5


@dataclass(frozen=True)
class Community:
    """What is assumed of each parameter before any data."""

    mean: Floats
    doubt: Floats
    """The standard deviation of that mean."""
    variety: Floats
    """The standard deviation between taxa."""
    family: Integers
    """Parameters of one family share their variety."""


def pool(community: Community, traits: Floats, priors: list[Belief], fits: list[Belief]) -> list[Belief]:
    """A prior for each taxon from the other taxa alone, so that its own data count once.

    Each fit, less the prior it was made with, is a taxon's evidence. The first parameter's mean is linear in `traits`.

    A taxon without evidence follows twenty that agree on 3:

    >>> vague, sure = Belief(np.zeros(1), np.eye(1) / 100), Belief(np.full(1, 3.0), np.eye(1) * 100)
    >>> community = Community(np.zeros(1), np.full(1, 10.0), np.ones(1), np.zeros(1, int))
    >>> pool(community, np.zeros((21, 0)), [vague] * 21, [sure] * 20 + [vague])[-1].mean.round(1)
    array([3.])
    """
    size, slopes = len(community.mean), np.zeros(traits.shape[1])
    information = np.array([fit.precision - prior.precision for prior, fit in zip(priors, fits, strict=True)])
    shift = np.array([f.precision @ f.mean - p.precision @ p.mean for p, f in zip(priors, fits, strict=True)])
    shift = shift[..., None]
    loadings = np.tile(np.eye(size, size + len(slopes)), (len(fits), 1, 1))
    loadings[:, 0, size:] = traits
    assumed_precision = np.diag(np.append(community.doubt, slopes + SLOPE_DOUBT) ** -2)
    assumed_shift = assumed_precision @ np.append(community.mean, slopes)[:, None]

    variance = community.variety**2
    for _ in range(ROUNDS):
        covariance = np.linalg.inv(information + np.diag(1 / variance))
        passed_on = loadings.mT @ (covariance / variance[:, None])
        own_precision, own_shift = passed_on @ information @ loadings, passed_on @ shift
        precision, total_shift = assumed_precision + own_precision.sum(axis=0), assumed_shift + own_shift.sum(axis=0)
        departure = covariance @ (shift - information @ loadings @ np.linalg.solve(precision, total_shift))
        # Squared departures, over the number of parameters that the data determine.
        determined = 1 - np.diagonal(covariance, axis1=1, axis2=2) / variance
        squares = np.bincount(community.family, (departure[..., 0] ** 2).sum(axis=0))[community.family]
        count = np.bincount(community.family, determined.sum(axis=0))[community.family]
        variance = (squares + ASSUMED_TAXA * community.variety**2) / (count + ASSUMED_TAXA)

    others = loadings @ np.linalg.inv(precision - own_precision)
    means, precisions = others @ (total_shift - own_shift), np.linalg.inv(others @ loadings.mT + np.diag(variance))
    return [Belief(*belief) for belief in zip(means[..., 0], precisions, strict=True)]
