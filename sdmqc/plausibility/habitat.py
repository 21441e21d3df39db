"""Evidence from the environment: how dense are the taxon, its group, all records and the background there?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sdmqc.plausibility.claims import Background, Claims, Floats, Ints
from sdmqc.science.draws import Keys, mixed, uniform
from sdmqc.science.network import Encoding, Network, Singles, fit_network

TAXA_IN_BLOCK = 128
MAX_OF_BLOCK = 32_000
MAX_OF_REST = 5000
MIN_BACKGROUND = 1000
ROWS_AT_ONCE = 8192


@dataclass(frozen=True)
class Lesson:
    """What one model learns from. Its classes are a block of taxa, the rest of each group, and the background."""

    taxa: Ints
    encoding: Encoding
    place: Floats
    values: Floats
    labels: Ints
    weights: Floats
    keys: Keys
    fold: Ints
    class_of: Ints  # For each taxon.
    class_group: Ints  # For each class but the background.
    class_size: Floats  # Before sampling.

    @property
    def classes(self) -> int:
        return len(self.class_size) + 1

    @cached_property
    def seen(self) -> Singles:
        """The weight of each class in the sample."""
        return (np.bincount(self.labels, self.weights, self.classes) + 0.5).astype(np.float32)

    def without(self, fold: int) -> "Lesson":
        rows = self.fold != fold
        columns = "place", "values", "labels", "weights", "keys", "fold"
        return replace(self, **{column: getattr(self, column)[rows] for column in columns})

    def learn(self, seed: int) -> Network:
        inputs = self.encoding.transform(self.place, self.values)
        return fit_network(inputs, self.labels, self.weights, self.keys, self.classes, seed)

    def densities(self, probabilities: Singles) -> tuple[Singles, Singles, Singles]:
        """Up to a factor for each row: the density of each class, of each group, and of all records."""
        by_class = (probabilities / self.seen).astype(np.float32)
        in_group = self.class_group[:, None] == np.arange(self.class_group.max() + 1)
        members = np.column_stack([in_group, np.ones(len(in_group))]) * (self.class_size[:, None] + 1e-6)
        pooled = by_class[:, :-1] @ (members / members.sum(axis=0)).astype(np.float32)
        return by_class, pooled[:, :-1], pooled[:, -1]


def out_of_fold_evidence(lesson: Lesson, fold: int, claims: Claims, seed: int) -> Floats:
    """Log ratios: the taxon to its group, the group to all records, and all records to the background."""
    lesson = lesson.without(fold)
    network, evidence = lesson.learn(seed), np.empty((len(claims), 3))
    for start in range(0, len(claims), ROWS_AT_ONCE):
        some = claims[start : start + ROWS_AT_ONCE]
        inputs = lesson.encoding.transform(some.place, some.values)
        by_class, by_group, overall = lesson.densities(network.probabilities(inputs))
        rows, own = np.arange(len(some)), lesson.class_of[some.taxon]
        chain = by_class[rows, own], by_group[rows, lesson.class_group[own]], overall, by_class[:, -1]
        evidence[start : start + ROWS_AT_ONCE] = -np.diff(np.log(chain), axis=0).T
    return evidence


def lessons(
    taxa: Ints, witnesses: Claims, weights: Floats, group_of: Ints, background: Background, seed: int
) -> Iterator[Lesson]:
    """The taxa in blocks, each with a sample of bounded size. A witness counts as many times as its weight."""
    keys, groups = mixed(witnesses.spot, seed), np.arange(group_of.max() + 1)
    draws = uniform(keys, 0)
    some = draws * len(witnesses) < 2 * MAX_OF_REST
    everywhere = np.r_[witnesses.place[some], background.place], np.r_[witnesses.values[some], background.values]
    encoding = Encoding.fit(*everywhere, background.categorical, seed)
    wanted = np.clip(2 * len(witnesses), MIN_BACKGROUND, MAX_OF_REST)
    points = uniform(background.keys, seed) * len(background.keys) < wanted
    for block in np.array_split(taxa, -(-len(taxa) // TAXA_IN_BLOCK)):
        class_of = len(block) + group_of
        class_of[block] = np.arange(len(block))
        labels = class_of[witnesses.taxon]
        size = np.bincount(labels, minlength=len(block) + len(groups))
        own, rest = np.split(size, [len(block)])
        room = np.r_[MAX_OF_BLOCK / len(block) / own, np.full(len(groups), MAX_OF_REST / (rest.sum() + 1))]
        quota = np.minimum(room, 1)[labels] * weights
        rows = np.flatnonzero(draws < quota)
        yield Lesson(
            block,
            encoding,
            place=np.r_[witnesses.place[rows], background.place[points]],
            values=np.r_[witnesses.values[rows], background.values[points]],
            labels=np.r_[labels[rows], np.full(points.sum(), len(size))],
            weights=np.r_[np.maximum(quota[rows], 1), np.ones(points.sum())],
            keys=np.r_[mixed(keys[rows], 9), background.keys[points]],
            fold=np.r_[witnesses.fold[rows], background.fold[points]],
            class_of=class_of,
            class_group=np.r_[group_of[block], groups],
            class_size=size.astype(float),
        )
