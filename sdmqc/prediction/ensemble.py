"""Networks, trees and the benchmark's Maxent model, averaged, and corrected for where people look."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from scipy.special import expit
from threadpoolctl import threadpool_limits

from sdmqc.errors import InputError
from sdmqc.plausibility.claims import Floats, Ints
from sdmqc.plausibility.habitat import ROWS_AT_ONCE, Lesson, lessons
from sdmqc.prediction.forest import Forest
from sdmqc.prediction.training import MIN_RECORDS, Training
from sdmqc.science.maxent import Features, Maxent, fit_maxent
from sdmqc.science.network import Encoding, Network, Singles
from sdmqc.settings import Settings
from sdmqc.workers import Failure, run_jobs, seed_for

NETWORKS = 3
# Maxent on the benchmark alone is the weakest member, and has the least say.
MAXENT_SAY, MAXENT_PENALTY, MAXENT_FLOOR = 0.15, 20, -8
# Other taxa show where people look. With fewer records than this, the next wider set has most of the say.
ENOUGH_EFFORT = 100


@dataclass(frozen=True)
class Ensemble:
    """The models of a block of taxa."""

    names: list[str]
    encoding: Encoding
    contrast: Singles
    """Turns the probabilities of the classes into each taxon's density, followed by the effort for each."""
    networks: list[Network]
    forest: Forest
    maxents: dict[int, tuple[Features, Maxent]]
    workers: int | None

    def suitability(self, place: Floats, values: Floats) -> Singles:
        """A column for each name; NaN where a value is missing.

        It is 0.5 where the taxon is recorded as often, for the effort, as it is on the whole.
        """
        suitability = np.full((len(place), len(self.names)), np.nan, np.float32)
        known = np.flatnonzero(np.isfinite(place).all(axis=1) & np.isfinite(values).all(axis=1))

        def fill(rows: Ints) -> None:
            suitability[rows] = expit(self._logits(place[rows], values[rows]))

        batches = (known[start : start + ROWS_AT_ONCE] for start in range(0, len(known), ROWS_AT_ONCE))
        with threadpool_limits(1):
            Parallel(self.workers or -1, require="sharedmem")(map(delayed(fill), batches))
        return suitability

    def _logits(self, place: Floats, values: Floats) -> Singles:
        inputs = self.encoding.transform(place, values)
        smooth = np.mean([_log_ratio(each.probabilities(inputs) @ self.contrast) for each in self.networks], axis=0)
        logits = (smooth + _log_ratio(self.forest.votes(np.hstack([place, values])))) / 2
        for column, (features, maxent) in self.maxents.items():
            logits[:, column] += MAXENT_SAY * maxent.log_likelihood(features.transform(values)).clip(MAXENT_FLOOR)
        return logits


def fit_ensembles(training: Training, settings: Settings) -> Iterator[Ensemble]:
    """One block of taxa at a time, so that memory stays bounded."""
    seed, background, correction = settings.seed, training.background, settings.plausibility.effort_correction
    weights = np.where(training.is_benchmark, settings.plausibility.benchmark_weight, 1)
    benchmark = training.records[training.is_benchmark]
    for lesson in lessons(training.modelled, training.records, weights, training.group_of, background, seed):
        if not len(taxa := np.intersect1d(lesson.taxa, training.wanted)):
            continue
        contrast = _contrast(lesson, lesson.class_of[taxa], correction)
        fits: list[Any] = [partial(Forest.grow, lesson, contrast, seed_for(seed, "forest"))]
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
        yield Ensemble(names, lesson.encoding, contrast, models[:NETWORKS], forest, maxents, settings.compute.workers)


def _contrast(lesson: Lesson, classes: Ints, correction: float) -> Singles:
    """Effort is the density of the other taxa: a target-group background (Phillips 2009)."""
    own, background = (np.eye(lesson.classes)[:, columns] for columns in (classes, [-1]))
    others = np.append(lesson.class_size, 0)[:, None] * (1 - own)
    same_group = np.append(lesson.class_group, -1)[:, None] == lesson.class_group[classes]

    def pooled(sizes: Floats, fallback: Floats) -> Floats:
        return (sizes + ENOUGH_EFFORT * fallback) / (sizes.sum(axis=0) + ENOUGH_EFFORT)

    anything = pooled(others, background)
    effort = correction * (anything + pooled(others * same_group, anything)) / 2 + (1 - correction) * background
    return (np.hstack([own, effort]) / lesson.seen[:, None]).astype(np.float32)


def _log_ratio(contrasted: Singles) -> Singles:
    density, effort = np.hsplit(contrasted, 2)
    return np.log(density / effort)


def _fit_maxent(presences: Floats, background: Floats, categorical: Any) -> tuple[Features, Maxent]:
    features = Features.fit(background, categorical, around=presences)
    return features, fit_maxent(features.transform(presences), features.transform(background), MAXENT_PENALTY)
