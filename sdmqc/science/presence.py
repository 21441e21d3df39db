"""How likely a taxon is to live at a site where it was not found: the second stage of the occupancy model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csc_array
from scipy.special import expit, logit

from sdmqc.science.occupancy import Belief, Booleans, Floats, posterior

MAX_AXES = 6
TAXA_PER_AXIS = 5
MAX_INDICATORS = 300


@dataclass(frozen=True)
class Habitats:
    """The principal components of what was found where. They tell a wood from a marsh without any map."""

    found: csc_array
    loadings: Floats
    scores: Floats

    @classmethod
    def of(cls, found: csc_array) -> "Habitats":
        """From a matrix of sites by taxa."""
        share = found.mean(axis=0)
        common = np.argsort(-share, kind="stable")[:MAX_INDICATORS]
        together = (found[:, common].T @ found[:, common]).toarray() / found.shape[0]
        axes = np.linalg.eigh(together - np.outer(share[common], share[common]))[1][:, ::-1]
        loadings = np.zeros((len(share), min(MAX_AXES, len(share) // TAXA_PER_AXIS)))
        loadings[common] = axes[:, : loadings.shape[1]]
        return cls(found, loadings, found @ loadings)

    def without(self, taxon: int) -> Floats:
        """Each site's standardised scores from the other taxa, so that a detection does not predict itself."""
        scores = self.scores - self.found[:, [taxon]] @ self.loadings[[taxon]]
        return (scores - scores.mean(axis=0)) / np.maximum(scores.std(axis=0), 1e-6)


def fit_occupancy(features: Floats, found: Booleans, chance: Floats) -> Floats:
    """Each site's chance of being occupied, logistic in `features`, given its chance of detection.

    Found at 300 of 1,000 sites, where half of the occupied ones would show it:

    >>> print(fit_occupancy(np.empty((1000, 0)), np.arange(1000) < 300, np.full(1000, 0.5))[0].round(2))
    0.6
    """
    design = np.asfortranarray(np.column_stack([np.ones(len(found)), features]))

    def likelihood(effects: Floats) -> tuple[float, Floats, Floats]:
        share = expit((design @ effects).clip(-30, 30))
        shown = share * chance
        value = np.log(np.where(found, share, 1 - shown)).sum()
        occupied = np.where(found, 1, (share - shown) / (1 - shown))
        return value, (occupied - share) @ design, design.T * (share * (1 - share) - occupied * (1 - occupied)) @ design

    deviations = np.append(3, np.full(features.shape[1], 1.5))
    prior = Belief(np.zeros(len(deviations)), np.diag(deviations**-2))
    start = np.append(logit((found.sum() + 1) / (len(found) + 2)), prior.mean[1:])
    return expit((design @ posterior(likelihood, prior, start).mean).clip(-30, 30))


def chance_of_presence(occupancy: ArrayLike, chance: ArrayLike) -> Floats:
    """Bayes' rule for a site without a detection.

    >>> print(chance_of_presence(occupancy=0.5, chance=0.75))
    0.2
    """
    overlooked = np.multiply(occupancy, np.subtract(1, chance))
    return overlooked / (overlooked + np.subtract(1, occupancy))
