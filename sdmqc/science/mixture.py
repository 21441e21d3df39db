"""How many records are wrong, and which, learnt by setting them against decoys that are known to be wrong.

This is the target-decoy method of proteomics (Käll et al. 2007). The records are a mixture of genuine ones and of two
kinds of error, which look like the two kinds of decoy. Each kind's density, relative to that of the genuine records,
is log-linear in the evidence, and is fitted together with its share.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
RIDGE = 2
# Where errors and genuine records look alike, the data leave the shares open. A gamma prior then keeps them small.
SHARE_SHAPE, SHARE_RATE = 0.2, 20
MAX_PLATEAU = 0.25
# A small set cannot show that it is clean. It is taken to have this share of each kind, up to this many errors.
ASSUMED_SHARE, ASSUMED_ERRORS = 0.01, 10
# The split between the kinds is less sure than their sum, so each unit of its log costs this much log likelihood.
TIE = 10
# Errors that blend in go uncounted: of those planted in three regions, the first fit finds about five in eight.
UNDERCOUNT = 1.6
RATES = 2.0 ** np.arange(-3, 3)


@dataclass(frozen=True)
class Mixture:
    bends: Floats
    intercepts: Floats
    slopes: Floats
    shares: Floats

    def odds(self, evidence: Floats, exposure: Floats) -> Floats:
        """For each record and kind of error, the odds of that error against a genuine record."""
        straight, bent = np.split(self.slopes, 2)
        logits = evidence @ straight + np.maximum(evidence, self.bends) @ bent + self.intercepts
        return _exp(logits) * self.shares * exposure / (1 - exposure @ self.shares)[:, None]


def fit_mixture(evidence: Floats, exposure: Floats, kinds: Ints, decoys_each: float, max_share: float) -> Mixture:
    """`kinds` is 0 for a record, 1 or 2 for a decoy. `exposure`, from 0 to 1, is how liable a row is to each kind.

    For each record there are, on average, `decoys_each` times its exposure of each kind of decoy. Straight lines pin
    the shares down; then the shares are held, and each line may bend once.

    >>> random = np.random.default_rng(0)
    >>> genuine, wrong, decoys = random.normal(0, 1, 950), random.normal(6, 1, 50), random.normal(6, 1, 1000)
    >>> evidence, exposure = np.r_[genuine, wrong, decoys][:, None], np.tile([1, 0], (2000, 1))
    >>> mixture = fit_mixture(evidence, exposure, np.repeat([0, 1], 1000), decoys_each=1, max_share=0.15)
    >>> (mixture.odds(np.array([[0], [6]]), exposure[:2])[:, 0] > 1).tolist()
    [False, True]
    """
    limits = np.tile([min(ASSUMED_SHARE, ASSUMED_ERRORS / np.sum(kinds == 0)), max_share], (2, 1))
    _, slopes, shares = _fit(evidence, exposure, kinds, decoys_each, limits)
    scores = evidence @ slopes
    plateaus = [_plateau(scores[kinds == 0, k], scores[kinds == k + 1, k], decoys_each) for k in range(2)]
    shares = np.maximum(np.minimum(UNDERCOUNT * shares, max_share), plateaus)
    bends = np.quantile(evidence, 0.4, axis=0)
    both = np.hstack([evidence, np.maximum(evidence, bends)])
    return Mixture(bends, *_fit(both, exposure, kinds, decoys_each, np.column_stack([shares, shares])))


def _plateau(records: Floats, decoys: Floats, decoys_each: float) -> float:
    """The ratio of records to decoys among the most suspect, as far as it has levelled off (after Storey 2002).

    Where errors stand well apart, a straight line fits them as well as a share does, and only this counts them.

    >>> round(_plateau(np.r_[np.full(90, -1), np.arange(10) / 10 + 0.05], np.arange(100) / 100, decoys_each=1), 2)
    0.1
    """
    if not len(decoys):
        return 0
    limits = np.quantile(decoys, [[0.8], [0.5]])
    ratios = decoys_each * (records > limits).sum(axis=1) / np.maximum((decoys > limits).sum(axis=1), 1)
    return float(ratios.min() - np.ptp(ratios)) if ratios.max() < MAX_PLATEAU else 0


def _fit(
    evidence: Floats, exposure: Floats, kinds: Ints, decoys_each: float, limits: Floats
) -> tuple[Floats, Floats, Floats]:
    """The intercepts, slopes and shares under which it is likeliest that each row is of the kind that it is."""
    centre, scale = evidence.mean(axis=0), np.maximum(evidence.std(axis=0), 0.1)
    standard = (evidence - centre) / scale
    # Uncorrelated columns let the optimiser converge in a few dozen steps.
    variances, axes = np.linalg.eigh(standard.T @ standard / len(standard))
    whiten = axes / np.sqrt(np.maximum(variances, 0) + 0.01)
    design = np.vstack([np.ones(len(standard)), whiten.T @ standard.T])
    ridge = RIDGE * np.r_[0, (whiten**2).sum(axis=0)]
    is_record, is_decoy, liable = 1.0 * (kinds == 0), 1.0 * (kinds == np.c_[1:3]), exposure.T.copy()

    def loss(parameters: Floats) -> tuple[float, Floats]:
        log_shares, weights = parameters[:2], parameters[2:].reshape(2, -1)
        shares, logits = np.exp(log_shares), weights @ design
        errors = _exp(logits) * liable
        records = 1 + shares @ (errors - liable)
        total = records + decoys_each * errors.sum(axis=0)
        fit = np.log(records) @ is_record + np.vdot(logits, is_decoy) - np.log(total).sum()
        split = log_shares - log_shares[::-1]
        unevenness = np.hypot(split[0], 0.1)
        prior = (SHARE_SHAPE * log_shares - SHARE_RATE * shares).sum() - TIE * unevenness - (ridge * weights**2).sum()
        pull = is_record / records - 1 / total
        by_share = ((errors - liable) @ pull - SHARE_RATE) * shares + SHARE_SHAPE - TIE * split / unevenness
        by_logit = is_decoy + errors * (shares[:, None] * pull - decoys_each / total)
        gradient = np.r_[by_share, (by_logit @ design.T - 2 * ridge * weights).ravel()]
        return -(fit + prior) / is_record.sum(), -gradient / is_record.sum()

    start = np.r_[np.log(np.clip(0.03, *limits.T)), np.zeros(2 * len(design))]
    bounds = [*np.log(limits), *[(None, None)] * 2 * len(design)]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 150}).x
    weights = best[2:].reshape(2, -1).T
    slopes = whiten @ weights[1:] / scale[:, None]
    return weights[0] - centre @ slopes, slopes, np.exp(best[:2])


def relative_rates(observed: Floats, expected: Floats) -> Floats:
    """Empirical Bayes ratios of Poisson counts to their expectations, under a prior fitted on a grid (Laird 1978).

    Counts that differ only by chance all get about 1. One that clearly differs gets about its own ratio.

    >>> relative_rates(np.array([46, 54, 50, 43, 57, 6]), np.full(6, 50)).round(1).tolist()
    [1.0, 1.0, 1.0, 1.0, 1.0, 0.1]
    """
    log_likelihood = np.outer(observed, np.log(RATES)) - np.outer(expected, RATES)
    likelihood = np.exp(log_likelihood - log_likelihood.max(axis=1, keepdims=True))
    weights = prior = np.where(RATES == 1, 3, 0.05)
    for _ in range(20):
        posterior = likelihood * weights
        posterior /= posterior.sum(axis=1, keepdims=True)
        weights = prior + posterior.sum(axis=0)
    return np.exp(posterior @ np.log(RATES))


def restraints(odds: Floats, labels: Ints, label_count: int, max_share: float) -> Floats:
    """For each label, the factor of at most 1 on its odds that keeps its mean probability within `max_share`.

    >>> restraints(np.array([9, 9, 0.1]), np.array([0, 0, 1]), 2, max_share=0.5).round(2).tolist()
    [0.11, 1.0]
    """
    allowed = max_share * np.bincount(labels, minlength=label_count)
    over = np.bincount(labels, odds / (1 + odds), label_count) > allowed
    odds, labels, logs = odds[over[labels]], labels[over[labels]], np.full(label_count, -16.0)
    for step in 8 / 2.0 ** np.arange(14):  # Bisection.
        scaled = odds * np.exp(logs)[labels]
        logs += np.where(np.bincount(labels, scaled / (1 + scaled), label_count) > allowed, -step, step)
    return np.where(over, np.exp(logs), 1)


def _exp(logits: Floats) -> Floats:
    return np.exp(np.clip(logits, -50, 50))
