"""Networks, trees and the benchmark's Maxent model, averaged, and corrected for where people look."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.ensemble import ExtraTreesClassifier

from sdmqc.errors import InputError
from sdmqc.plausibility.claims import Floats, Ints
from sdmqc.plausibility.habitat import ROWS_AT_ONCE, Lesson, lessons
from sdmqc.prediction.training import MIN_RECORDS, Training
from sdmqc.science.maxent import Features, Maxent, fit_maxent
from sdmqc.science.network import Network, Singles
from sdmqc.settings import Settings
from sdmqc.workers import Failure, run_jobs, seed_for

NETWORKS = 3
# Maxent on the benchmark alone is the weakest member, and has the least say.
MAXENT_SAY, MAXENT_PENALTY, MAXENT_FLOOR = 0.15, 20, -8
# Other taxa show where people look. With fewer records than this, the next wider set has most of the say.
ENOUGH_EFFORT = 100
# A tree can find no record of a taxon among similar places. That makes the taxon rare there, not impossible.
TREE_FLOOR = 0.05


@dataclass(frozen=True)
class Ensemble:
    """The models of a block of taxa."""

    names: list[str]
    classes: Ints
    lesson: Lesson
    networks: list[Network]
    forest: ExtraTreesClassifier
    maxents: dict[int, tuple[Features, Maxent]]
    correction: float

    def suitability(self, place: Floats, values: Floats) -> Singles:
        """A column for each name; NaN where a value is missing.

        It is 0.5 where the taxon is recorded as often, for the effort, as it is on the whole.
        """
        suitability = np.full((len(place), len(self.names)), np.nan, np.float32)
        known = np.flatnonzero(np.isfinite(place).all(axis=1) & np.isfinite(values).all(axis=1))
        for start in range(0, len(known), ROWS_AT_ONCE):
            rows = known[start : start + ROWS_AT_ONCE]
            suitability[rows] = expit(self._logits(place[rows], values[rows]))
        return suitability

    def _logits(self, place: Floats, values: Floats) -> Floats:
        lesson = self.lesson
        inputs = lesson.encoding.transform(place, values)
        smooth = np.mean([self._for_effort(network.probabilities(inputs)) for network in self.networks], axis=0)
        votes = np.tile(TREE_FLOOR * lesson.seen / lesson.seen.sum(), (len(place), 1))
        votes[:, self.forest.classes_] += self.forest.predict_proba(np.hstack([place, values]))
        logits = (smooth + self._for_effort(votes)) / 2
        for column, (features, maxent) in self.maxents.items():
            logits[:, column] += MAXENT_SAY * maxent.log_likelihood(features.transform(values)).clip(MAXENT_FLOOR)
        return logits

    def _for_effort(self, probabilities: Singles) -> Floats:
        """The log of each taxon's density over that of the other taxa: a target-group background (Phillips 2009)."""
        lesson, classes = self.lesson, self.classes
        by_class, by_group, overall = lesson.densities(probabilities)
        own, background, group = by_class[:, classes], by_class[:, -1:], lesson.class_group[classes]

        def others(pooled: Singles, size: Any, fallback: Any) -> Floats:
            rest = np.maximum(size * pooled - lesson.class_size[classes] * own, 0)
            return (rest + ENOUGH_EFFORT * fallback) / (size - lesson.class_size[classes] + ENOUGH_EFFORT)

        anything = others(overall[:, None], lesson.class_size.sum(), background)
        akin = others(by_group[:, group], np.bincount(lesson.class_group, lesson.class_size)[group], anything)
        return np.log(own / (self.correction * (anything + akin) / 2 + (1 - self.correction) * background))


def fit_ensembles(training: Training, settings: Settings) -> Iterator[Ensemble]:
    """One block of taxa at a time, so that memory stays bounded."""
    seed, background, correction = settings.seed, training.background, settings.plausibility.effort_correction
    weights = np.where(training.is_benchmark, settings.plausibility.benchmark_weight, 1)
    benchmark = training.records[training.is_benchmark]
    for lesson in lessons(training.modelled, training.records, weights, training.group_of, background, seed):
        if not len(taxa := np.intersect1d(lesson.taxa, training.wanted)):
            continue
        fits: list[Any] = [partial(_grow_forest, lesson, seed_for(seed, "forest"))]
        fits += [partial(lesson.learn, seed_for(seed, member)) for member in range(NETWORKS)]
        trusted = {column: benchmark.values[benchmark.taxon == taxon] for column, taxon in enumerate(taxa)}
        trusted = {column: values for column, values in trusted.items() if len(values) >= MIN_RECORDS}
        fits += [partial(_fit_maxent, values, background.values, background.categorical) for values in trusted.values()]
        jobs = ((None, (fit,)) for fit in fits)
        done: Any = run_jobs(call, jobs, settings.compute, label="Models", total=len(fits))
        forest, *models = (model for _, model in done)
        for failure in (model for model in (forest, *models) if isinstance(model, Failure)):
            raise InputError(f"The models of {training.names[taxa[0]]} could not be fitted. {failure.reason}")
        names, maxents = [training.names[taxon] for taxon in taxa], dict(zip(trusted, models[NETWORKS:], strict=True))
        yield Ensemble(names, lesson.class_of[taxa], lesson, models[:NETWORKS], forest, maxents, correction)


def _grow_forest(lesson: Lesson, seed: int) -> ExtraTreesClassifier:
    forest = ExtraTreesClassifier(80, min_samples_leaf=4, max_features=2, max_leaf_nodes=2000, random_state=seed)
    return forest.fit(np.hstack([lesson.place, lesson.values]), lesson.labels, lesson.weights)


def _fit_maxent(presences: Floats, background: Floats, categorical: Any) -> tuple[Features, Maxent]:
    features = Features.fit(background, categorical, around=presences)
    return features, fit_maxent(features.transform(presences), features.transform(background), MAXENT_PENALTY)
