"""The common test: every training set against one test set that took no part in selection."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from sdmqc.evaluation.design import ANNEALED, BACKGROUND_POINTS, RANDOM, Rows, Sources, auc_rows, trial
from sdmqc.evaluation.engine import Floats, Mask, Outcome, Trial
from sdmqc.evaluation.holdout import Fold
from sdmqc.evaluation.study import Records, Study
from sdmqc.science import metrics
from sdmqc.science.classifiers import MODELS
from sdmqc.workers import seed_for

# The test set's own sampling error dwarfs what further replicates would remove.
MAX_REPLICATES = 5


class CommonTest:
    """Tests on the surveys, or else on spatial blocks of the benchmark, each held out in turn."""

    name = "common"

    def __init__(self, study: Study, taxon: str, folds: list[Fold], curated: list[Records]) -> None:
        """`curated` has, for each fold, the records as judged without its test."""
        self.study, self.folds, self.seed = study, folds, seed_for(study.settings.seed, taxon, self.name)
        by_fold = [self._trials(index, fold, curated[index]) for index, fold in enumerate(folds)]
        self.trials = {
            (name, index): of_set
            for index, trials in enumerate(by_fold)
            for name, of_set in trials.items()
            if all(name in other for other in by_fold)
        }

    def _trials(self, index: int, fold: Fold, records: Records) -> dict[str, Trial]:
        settings, seed = self.study.settings.evaluation, seed_for(self.seed, index)
        # A taxon that has just enough cells must not lose its test to the holding out.
        least = (settings.min_presence_cells + 1) // 2
        replicates = min(settings.replicates, settings.pseudo_absence_draws, MAX_REPLICATES)
        sources = Sources.of(self.study, records)
        selection = sources.anneal(seed) if len(sources.benchmark) >= least and len(sources.candidates) else None
        design: dict[str, Any] = {"replicates": replicates, "min_absences": BACKGROUND_POINTS, "seed": seed}
        return {
            name: trial(self.study, presences, fold.background.values, list(MODELS), probes=fold.test.values, **design)
            for name, presences in sources.training_sets(selection, MAX_REPLICATES, seed).items()
            if len(presences[0]) >= least
        }

    def results(self, outcomes: Mapping[tuple[str, int], Outcome]) -> Rows:
        test_set = self.folds[0].test_set
        present = np.concatenate([fold.present for fold in self.folds])
        blocks = np.concatenate([fold.test.cells(fold.block_m) for fold in self.folds])
        rng, bootstraps = np.random.default_rng(self.seed), self.study.settings.evaluation.bootstraps
        # Neighbouring sites are alike, so whole blocks are resampled. All training sets meet the same samples.
        weights = np.vstack([np.ones(len(blocks)), metrics.resampled(blocks, bootstraps, rng)])

        samples = {}
        for name in dict.fromkeys(name for name, _ in outcomes):
            by_fold = [_placements(outcomes[name, index], fold.present) for index, fold in enumerate(self.folds)]
            scores = np.concatenate(by_fold, axis=-1)
            failed = np.isnan(scores.sum(axis=-1))
            aucs = np.where(failed, np.nan, np.apply_along_axis(metrics.auc, -1, scores, present))
            yield "aucs", auc_rows(name, self.trials[name, 0].models, [test_set], aucs[..., None])
            if len(ensembles := scores[~failed[:, -1], -1]):
                by_replicate = np.array([metrics.auc(ensemble, present, weights) for ensemble in ensembles])
                drawn = metrics.resampled(np.arange(len(ensembles)), bootstraps, np.random.default_rng(self.seed + 1))
                samples[name] = np.average(by_replicate.T, 1, np.vstack([np.ones(len(ensembles)), drawn]))

        test = {"test_set": test_set, "presences": present.sum(), "absences": (~present).sum()}
        yield "comparisons", pd.DataFrame([test | comparison for comparison in _comparisons(samples)])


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
