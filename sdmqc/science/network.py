"""One small neural network for many taxa, which share what its hidden layer learns about habitats and regions.

It tells classes of points apart, so the ratio of two outputs is the ratio of two densities. With the background as a
class, that is Maxent's model (Fithian and Hastie 2013) on learnt features.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sdmqc.science.draws import Keys, uniform

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
RAMPS = 6
WAVES = 16
UNITS = 128
BATCH = 512
EPOCHS = 24
STEPS = (160, 500)
RATE = 0.006
PENALTY = 22


@dataclass(frozen=True)
class Encoding:
    """Inputs of like scale. A variable gives its value and ramps over its ranks; a place gives itself and waves."""

    quantiles: Floats
    categories: dict[int, Floats]
    centre: Floats
    scale: Floats
    frequencies: Floats

    @classmethod
    def fit(cls, places: Floats, values: Floats, categorical: NDArray[np.bool_], seed: int) -> "Encoding":
        reach = np.sqrt(places.var(axis=0).sum() / 2)
        scale = np.r_[np.full(3, reach), values.std(axis=0)]
        return cls(
            np.quantile(values, (np.arange(64) + 0.5) / 64, axis=0).T,
            {int(column): np.unique(values[:, column]) for column in np.flatnonzero(categorical)},
            np.r_[places.mean(axis=0), values.mean(axis=0)],
            np.where(scale > 1e-9, scale, np.inf),
            np.random.default_rng(seed).normal(0, 5, (3, WAVES)),
        )

    def transform(self, places: Floats, values: Floats) -> Singles:
        standard = ((np.hstack([places, values]) - self.centre) / self.scale).clip(-4, 4).astype(np.float32)
        phases = standard[:, :3] @ self.frequencies.astype(np.float32)
        inputs = [1.5 * standard[:, :3], 0.3 * np.sin(phases), 0.3 * np.cos(phases)]
        for column, (value, knots) in enumerate(zip(values.T, self.quantiles, strict=True)):
            if column in self.categories:
                inputs.append(value[:, None] == self.categories[column])
                continue
            distinct, first, ties = np.unique(knots, return_index=True, return_counts=True)
            rank = np.interp(value, distinct, (first + ties / 2) / len(knots))
            inputs += [standard[:, [3 + column]], (RAMPS * rank[:, None] - np.arange(RAMPS)).clip(0, 1) - 0.5]
        return np.hstack(inputs, dtype=np.float32)


@dataclass(frozen=True)
class Network:
    hidden: Singles
    hidden_bias: Singles
    output: Singles
    output_bias: Singles

    def units(self, inputs: Singles) -> Singles:
        sums = inputs @ self.hidden
        sums += self.hidden_bias
        return np.maximum(sums, 0, out=sums)

    def probabilities(self, inputs: Singles) -> Singles:
        return _softmax(self.units(inputs) @ self.output + self.output_bias)


def fit_network(
    inputs: Singles, labels: NDArray[np.int64], weights: Floats, keys: Keys, classes: int, seed: int
) -> Network:
    """Minimise the weighted cross-entropy and a ridge penalty with Adam (Kingma and Ba 2015).

    A row's key decides its batches, so nearly the same rows give nearly the same network.

    >>> inputs, labels = np.float32([[-1], [1]] * 500), np.array([0, 1] * 500)
    >>> network = fit_network(inputs, labels, np.ones(1000), np.arange(1000, dtype=np.uint64), 2, seed=0)
    >>> network.probabilities(np.float32([[-1], [1]])).round(1).tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    random, width = np.random.default_rng(seed), inputs.shape[1]
    bias = random.normal(0, 0.5, UNITS)
    start = random.normal(0, width**-0.5, (width, UNITS)), bias, np.zeros((UNITS, classes))
    parts = [part.astype(np.float32) for part in (*start, np.log(np.bincount(labels, weights, classes) + 0.5))]
    network, decay = Network(*parts), PENALTY / len(inputs)
    means, squares = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    batches = _batches(keys, seed)
    for step, rows in enumerate(batches, start=1):
        batch = inputs[rows]
        units = network.units(batch)
        error = _softmax(units @ network.output + network.output_bias)
        error[np.arange(len(rows)), labels[rows]] -= 1
        error *= (weights[rows] / len(rows)).astype(np.float32)[:, None]
        blame = (error @ network.output.T) * (units > 0)
        gradients = (
            batch.T @ blame + decay * network.hidden,
            blame.sum(axis=0),
            units.T @ error + decay * network.output,
            error.sum(axis=0),
        )
        rate = RATE * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5
        for part, gradient, mean, square in zip(parts, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-4)
    return network


def _batches(keys: Keys, seed: int) -> list[NDArray[np.intp]]:
    # A power of two, which a few more rows seldom change.
    in_epoch = 2 ** round(np.log2(max(len(keys) / BATCH, 1)))
    steps = int(np.clip(EPOCHS * in_epoch, *STEPS))
    batches: list[NDArray[np.intp]] = []
    while len(batches) < steps:
        batch = (uniform(keys, seed + len(batches)) * in_epoch).astype(np.uint16)
        batches += np.split(np.argsort(batch, kind="stable"), np.bincount(batch).cumsum()[:-1])
    return batches[:steps]


def _softmax(logits: Singles) -> Singles:
    # The floor keeps ratios finite, and clear of the slow arithmetic of denormal numbers.
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
    return odds / odds.sum(axis=1, keepdims=True)
