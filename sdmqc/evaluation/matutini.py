"""The protocol of Matutini et al. (2021), sections 1.4 and 1.5: pseudo-absences and external tests."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from sdmqc.evaluation.design import Rows, auc_rows, map_rows, trial
from sdmqc.evaluation.engine import Floats, Mask, Outcome, Trial, median_of_fitted
from sdmqc.evaluation.study import Records, Study, Taxon
from sdmqc.science import metrics
from sdmqc.workers import seed_for

MODELS = ("gam", "forest")
TRAINING_SHARE = 0.7
SUITABILITY_BREAKS = (0.3, 0.5, 0.7)
CURVE_POINTS = 21
SHUFFLED_POINTS = 200
SPLIT, WHOLE = 0, 1


class Matutini:
    """The model set with each strategy of pseudo-absences: split for internal tests, and whole for the ensemble."""

    name = "matutini2021"

    def __init__(self, study: Study, taxon: Taxon) -> None:
        self.study, self.surveys, settings = study, taxon.surveys, study.settings.evaluation
        self.seed = seed_for(study.settings.seed, taxon.name, self.name)
        self.trials: dict[tuple[str, int], Trial] = {}
        records = taxon.records[~taxon.records.overlap_surveys] if taxon.surveys.sets else taxon.records
        presences = study.one_per_cell(records[records.model_ready]).values
        if len(presences) < settings.min_presence_cells:
            return

        self.curves = self._curves(presences)
        probes = np.vstack([study.map.values, self.surveys.sites.values, *self._shuffled(), *self.curves.values()])
        split = {"sites": self.surveys.sites.values, "tests": self.surveys.sets, "training_share": TRAINING_SHARE}
        designs: dict[int, dict[str, Any]] = {
            SPLIT: {"replicates": settings.replicates, **split},
            WHOLE: {"replicates": min(settings.replicates, settings.pseudo_absence_draws), "probes": probes},
        }
        for strategy, (pool, chances) in self._pools(records, taxon.target_group).items():
            for part, design in designs.items():
                self.trials[f"model_set+{strategy}", part] = trial(
                    study, [presences], pool, MODELS, chances=chances, seed=self.seed, **design
                )

    def _pools(self, records: Records, target_group: Records) -> dict[str, tuple[Floats, Floats | None]]:
        study, background = self.study, self.study.background
        occupied = records.cells(study.cell_m)
        empty = ~np.isin(background.cells(study.cell_m), occupied)
        pools: dict[str, tuple[Floats, Floats | None]] = {"s1": (background.values, None)}
        pools["s2"] = background.values[empty], None
        if study.effort is None:
            pools["s3"] = target_group.values[~np.isin(target_group.cells(study.cell_m), occupied)], None
        elif (visited := empty & (study.effort > 0)).any():
            pools["s3"] = background.values[visited], study.effort[visited] / study.effort[visited].sum()
        least = study.settings.evaluation.min_presence_cells
        return {strategy: pool for strategy, pool in pools.items() if len(pool[0]) >= least}

    def _curves(self, presences: Floats) -> dict[int, Floats]:
        """Evaluation strips (Elith et al. 2005): one variable runs through its range, the others stay typical."""
        commonest = pd.DataFrame(presences).mode().iloc[0]
        typical = np.where(self.study.categorical, commonest, np.median(presences, axis=0))
        strips = {}
        for column in np.flatnonzero(self.study.predictors.used).tolist():
            values = self.study.background.values[:, column]
            steps = np.linspace(np.percentile(values, 1), np.percentile(values, 99), CURVE_POINTS)
            steps = np.unique(values if self.study.categorical[column] else steps)
            strips[column] = np.where(np.arange(len(typical)) == column, steps[:, None], typical)
        return strips

    def _shuffled(self) -> list[Floats]:
        """The first points of the map, once for each variable, with that variable's values moved along by one."""
        points = self.study.map.values[:SHUFFLED_POINTS]
        moved, columns = np.roll(points, 1, axis=0), np.arange(points.shape[1])
        return [np.where(columns == column, moved, points) for column in self.curves]

    def results(self, outcomes: Mapping[tuple[str, int], Outcome]) -> Rows:
        scores = pd.concat(
            auc_rows(name, self.trials[name, part].models, ["internal", *self.surveys.sets], outcome.aucs)
            for (name, part), outcome in outcomes.items()
            if part == SPLIT
        )
        yield "aucs", scores
        medians = scores.groupby(["test_set", "model", "training_set"], as_index=False, sort=False).auc.median()
        yield "choices", medians.loc[medians.groupby(["test_set", "model"], sort=False).auc.idxmax()]
        for (name, part), outcome in outcomes.items():
            if part == WHOLE and not outcome.errors.astype(bool).all():
                yield from self._ensemble(name, median_of_fitted(np.concatenate(outcome.predictions[:, :-1])))

    def _ensemble(self, name: str, predicted: Floats) -> Rows:
        """What the median of all the models of the whole training set says."""
        study, count = self.study, min(SHUFFLED_POINTS, len(self.study.map))
        sizes = [len(study.map), len(self.surveys.sites), count * len(self.curves), *map(len, self.curves.values())]
        mapped, at_sites, shuffled, *responses = np.split(predicted, np.cumsum(sizes)[:-1])
        yield "maps", map_rows(study, name, mapped)
        for (column, strip), response, moved in zip(
            self.curves.items(), responses, shuffled.reshape(-1, count), strict=True
        ):
            labels = {"training_set": name, "variable": study.variables[column]}
            yield "responses", pd.DataFrame(labels | {"value": strip[:, column], "suitability": response})
            with np.errstate(invalid="ignore", divide="ignore"):
                yield (
                    "importance",
                    pd.DataFrame(labels | {"importance": [1 - np.corrcoef(mapped[:count], moved)[0, 1]]}),
                )

        for test_set, (rows, present) in self.surveys.sets.items():
            rng, scores = np.random.default_rng(seed_for(self.seed, test_set)), at_sites[rows]
            even = metrics.stratified(scores, SUITABILITY_BREAKS, rng)
            for stratified, sites in (False, np.arange(len(rows))), (True, even):
                if 0 < present[sites].sum() < len(sites):
                    labels = {"training_set": name, "test_set": test_set}
                    accuracy = self._accuracy(scores[sites], present[sites], rng)
                    yield "accuracy", pd.DataFrame([labels | {"stratified": stratified} | accuracy])

    def _accuracy(self, scores: Floats, present: Mask, rng: np.random.Generator) -> dict[str, Any]:
        bootstraps = metrics.resampled(np.arange(len(scores)), self.study.settings.evaluation.bootstraps, rng)
        weights = np.vstack([np.ones(len(scores)), bootstraps])
        figures = metrics.auc(scores, present, weights), *metrics.hit_rates(scores, present, weights)
        row = {"presences": present.sum(), "absences": (~present).sum()}
        for figure, values in zip(("auc", "sensitivity", "specificity"), figures, strict=True):
            low, high = metrics.interval(values[1:])
            row |= {figure: values[0], f"{figure}_low": low, f"{figure}_high": high}
        return row
