"""The common test: every training set against one test set that took no part in selection."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdmqc.evaluation.design import (
    ANNEALED,
    BACKGROUND_POINTS,
    RANDOM,
    Rows,
    Sources,
    apart_from_surveys,
    auc_rows,
    trial,
)
from sdmqc.evaluation.engine import Floats, Mask, Outcome, Trial
from sdmqc.evaluation.study import Places, Records, Study, Taxon
from sdmqc.science import metrics
from sdmqc.science.classifiers import MODELS
from sdmqc.workers import seed_for

BLOCKS = "benchmark_blocks"
FOLDS = 4
MIN_BLOCKS = 5
# The test set's own sampling error dwarfs what further replicates would remove.
MAX_REPLICATES = 5
Blocks = NDArray[np.int64]


@dataclass(frozen=True)
class Fold:
    """What may be learnt from, and the test that is kept apart from it."""

    records: Records
    background: Places
    test: Places
    present: Mask


class CommonTest:
    """Tests on the surveys, or else on spatial blocks of the benchmark, each held out in turn."""

    name = "common"

    def __init__(self, study: Study, taxon: Taxon) -> None:
        self.study, self.seed = study, seed_for(study.settings.seed, taxon.name, self.name)
        sets, wanted = taxon.surveys.sets, study.settings.evaluation.test_set
        self.test_set = wanted if wanted and wanted in sets else next(reversed(sets), BLOCKS)
        if sets:
            rows, present = sets[self.test_set]
            self.block_m = block_side_m(taxon.surveys.sites[rows], study.cell_m)
            self.folds = [Fold(apart_from_surveys(taxon.records), study.background, taxon.surveys.sites[rows], present)]
        else:
            self.folds = list(self._held_out_blocks(taxon.records[taxon.records.role != "survey"]))

        by_fold = [self._trials(index, fold) for index, fold in enumerate(self.folds)]
        self.trials = {
            (name, index): of_set
            for index, trials in enumerate(by_fold)
            for name, of_set in trials.items()
            if all(name in other for other in by_fold)
        }

    def _held_out_blocks(self, records: Records) -> Iterator[Fold]:
        study, settings = self.study, self.study.settings.evaluation
        benchmark = study.one_per_cell(records[records.role == "benchmark"])
        if len(benchmark) < max(settings.min_presence_cells, settings.min_test_presences):
            return
        self.block_m = block_side_m(benchmark, study.cell_m)
        if len(np.unique(benchmark.cells(self.block_m))) < MIN_BLOCKS:
            return
        everything = [benchmark, study.map, records, study.background]
        folds = deal_blocks([places.cells(self.block_m) for places in everything], np.random.default_rng(self.seed))
        for fold in range(FOLDS):
            held_out, unlabelled, near, around = (of_places == fold for of_places in folds)
            test = Places(
                np.vstack([benchmark.xy_m[held_out], study.map.xy_m[unlabelled]]),
                np.vstack([benchmark.values[held_out], study.map.values[unlabelled]]),
            )
            if unlabelled.any() and not around.all():
                yield Fold(records[~near], study.background[~around], test, np.arange(len(test)) < held_out.sum())

    def _trials(self, index: int, fold: Fold) -> dict[str, Trial]:
        """The selection is annealed again, from what the fold may learn from."""
        settings, seed = self.study.settings.evaluation, seed_for(self.seed, index)
        # A taxon that has just enough cells must not lose its test to the holding out.
        least = (settings.min_presence_cells + 1) // 2
        replicates = min(settings.replicates, settings.pseudo_absence_draws, MAX_REPLICATES)
        sources = Sources.of(self.study, fold.records)
        selection = sources.anneal(seed) if len(sources.benchmark) >= least and len(sources.candidates) else None
        design: dict[str, Any] = {"replicates": replicates, "min_absences": BACKGROUND_POINTS, "seed": seed}
        return {
            name: trial(self.study, presences, fold.background.values, list(MODELS), probes=fold.test.values, **design)
            for name, presences in sources.training_sets(selection, MAX_REPLICATES, seed).items()
            if len(presences[0]) >= least
        }

    def results(self, outcomes: Mapping[tuple[str, int], Outcome]) -> Rows:
        present = np.concatenate([fold.present for fold in self.folds])
        blocks = np.concatenate([fold.test.cells(self.block_m) for fold in self.folds])
        rng, bootstraps = np.random.default_rng(self.seed), self.study.settings.evaluation.bootstraps
        # Neighbouring sites are alike, so whole blocks are resampled. All training sets meet the same samples.
        weights = np.vstack([np.ones(len(blocks)), metrics.resampled(blocks, bootstraps, rng)])

        samples = {}
        for name in dict.fromkeys(name for name, _ in outcomes):
            by_fold = [_placements(outcomes[name, index], fold.present) for index, fold in enumerate(self.folds)]
            scores = np.concatenate(by_fold, axis=-1)
            failed = np.isnan(scores.sum(axis=-1))
            aucs = np.where(failed, np.nan, np.apply_along_axis(metrics.auc, -1, scores, present))
            yield "aucs", auc_rows(name, self.trials[name, 0].models, [self.test_set], aucs[..., None])
            if len(ensembles := scores[~failed[:, -1], -1]):
                by_replicate = np.array([metrics.auc(ensemble, present, weights) for ensemble in ensembles])
                drawn = metrics.resampled(np.arange(len(ensembles)), bootstraps, np.random.default_rng(self.seed + 1))
                samples[name] = np.average(by_replicate.T, 1, np.vstack([np.ones(len(ensembles)), drawn]))

        test = {"test_set": self.test_set, "presences": present.sum(), "absences": (~present).sum()}
        yield "comparisons", pd.DataFrame([test | comparison for comparison in _comparisons(samples)])


def block_side_m(places: Places, cell_m: float) -> float:
    """A whole number of cells that cuts evenly spread places into about 25 blocks."""
    return cell_m * max(3, round(np.sqrt(places.xy_m.var(axis=0).sum()) / 2 / cell_m))


def deal_blocks(blocks: list[Blocks], rng: np.random.Generator) -> list[Blocks]:
    """A fold for each place, by its block. The first array's places are shared out as evenly as their blocks allow.

    >>> np.bincount(deal_blocks([np.array([7, 7, 8, 8, 3, 4, 5, 6])], np.random.default_rng(0))[0])
    array([2, 2, 2, 2])
    """
    names = np.unique(np.concatenate(blocks))
    fold_of, loads = rng.permutation(len(names)) % FOLDS, np.zeros(FOLDS, int)
    counts = np.bincount(np.searchsorted(names, blocks[0]))
    for block in sorted(rng.permutation(np.flatnonzero(counts)), key=lambda block: -counts[block]):
        fold_of[block] = loads.argmin()
        loads[fold_of[block]] += counts[block]
    return [fold_of[np.searchsorted(names, of_places)] for of_places in blocks]


def _placements(outcome: Outcome, present: Mask) -> Floats:
    """Each fold has models of its own. As ranks among the fold's absences, their predictions can be pooled."""
    return np.apply_along_axis(metrics.placements, -1, outcome.predictions.astype(float), present)


def _comparisons(samples: dict[str, Floats]) -> Iterator[dict[str, object]]:
    """Each training set against all the records, and the annealed one against chance. A sample starts with the AUC."""
    uncurated = next((name for name in ("both", "opportunistic", "benchmark") if name in samples), None)
    pairs = [(name, uncurated) for name in samples if name != uncurated] + [(ANNEALED, RANDOM)]
    for name, baseline in pairs:
        if name in samples and baseline in samples:
            gains = samples[name] - samples[baseline]
            low, high = metrics.interval(gains[1:])
            aucs = {"auc": samples[name][0], "baseline_auc": samples[baseline][0]}
            yield {
                "training_set": name,
                "baseline": baseline,
                **aucs,
                "gain": gains[0],
                "gain_low": low,
                "gain_high": high,
            }
