"""The protocol of Lin et al. (2017), sections 2.3 and 2.4, which gives their tables 1 to 5."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from sdmqc.evaluation.design import BACKGROUND_POINTS, Rows, Sources, auc_rows, map_rows, trial
from sdmqc.evaluation.engine import Mask, Outcome
from sdmqc.evaluation.study import Study, Taxon
from sdmqc.science.maxent import Features, fit_maxent
from sdmqc.science.metrics import first_component_share, rank_tests
from sdmqc.workers import seed_for

MODELS = ("gam", "glm", "maxent", "svm")
TRAINING_SHARE = 0.8


class Lin:
    """Each training set is tested on a fifth of its own records."""

    name = "lin2017"

    def __init__(self, study: Study, taxon: Taxon) -> None:
        settings, seed = study.settings.evaluation, seed_for(study.settings.seed, taxon.name, self.name)
        self.study, self.sources = study, Sources.of(study, taxon.records)
        usual = study.settings.annealing.cooling_rate
        selectable = len(self.sources.benchmark) >= settings.min_presence_cells and len(self.sources.candidates)
        rates = sorted({usual, *settings.cooling_rates}) if selectable else []
        self.selections = {rate: self.sources.anneal(seed, rate) for rate in rates}
        self.selection = self.selections.get(usual)
        self.trials = {
            (name, 0): trial(
                study,
                presences,
                study.background.values,
                MODELS,
                probes=study.map.values,
                replicates=settings.replicates,
                training_share=TRAINING_SHARE,
                min_absences=BACKGROUND_POINTS,
                seed=seed,
            )
            for name, presences in self.sources.training_sets(self.selection, 1, seed).items()
            if len(presences[0]) >= settings.min_presence_cells
        }

    def results(self, outcomes: Mapping[tuple[str, int], Outcome]) -> Rows:
        by_set = {name: outcome for (name, _), outcome in outcomes.items()}
        models = next(iter(self.trials.values())).models
        scores = pd.concat(auc_rows(name, models, ["internal"], outcome.aucs) for name, outcome in by_set.items())
        yield "aucs", scores
        yield "ks_tests", _ks_tests(scores)
        yield from self._agreement(by_set, [*models, "ensemble"])
        yield from self._selected()

    def _agreement(self, by_set: dict[str, Outcome], models: list[str]) -> Rows:
        """Tables 2, 3 and 5: the mean maps, their likeness to the benchmark's, and the consensus of the replicates."""
        means, rows = {}, []
        for name, outcome in by_set.items():
            for index, model in enumerate(models):
                maps = outcome.predictions[~np.isnan(outcome.predictions[:, index, 0]), index]
                if not len(maps):
                    continue
                means[name, model] = mean = maps.mean(axis=0, dtype=float)
                with np.errstate(invalid="ignore", divide="ignore"):
                    likeness = np.corrcoef(mean, means.get(("benchmark", model), mean * np.nan))[0, 1]
                rows.append(
                    {
                        "training_set": name,
                        "model": model,
                        "presence_cells": len(self.trials[name, 0].presences[0]),
                        "benchmark_correlation": likeness,
                        "first_component_share": first_component_share(maps) if len(maps) > 1 else np.nan,
                    }
                )
                if model == "ensemble":
                    yield "maps", map_rows(self.study, name, mean)
        yield "agreement", pd.DataFrame(rows)

    def _selected(self) -> Rows:
        """Table 1, and the points of table 2."""
        benchmark, candidates = self.sources.benchmark, self.sources.candidates
        selected = self.selection.selected if self.selection else np.zeros(len(candidates), bool)
        groups = {"benchmark": benchmark, "selected": candidates[selected], "unselected": candidates[~selected]}
        for kind, records in groups.items():
            yield "cells", pd.DataFrame(records.xy_m, columns=["x_m", "y_m"]).assign(kind=kind)
        counts = {"benchmark_cells": len(benchmark), "candidate_cells": len(candidates)}
        rows = [
            counts
            | {"cooling_rate": rate, "selected_cells": selection.selected.sum()}
            | {"first_objective": selection.trace[0][2], "objective": selection.objective}
            for rate, selection in self.selections.items()
        ]
        yield "selection", pd.DataFrame(rows)
        if selected.any():
            yield "rank_tests", self._rank_tests(selected)

    def _rank_tests(self, selected: Mask) -> pd.DataFrame:
        """Kruskal-Wallis tests on each continuous variable, and on suitability under the benchmark's Maxent."""
        study, benchmark, candidates = self.study, self.sources.benchmark.values, self.sources.candidates.values
        settings, background = study.settings.annealing, study.background.values
        features = Features.fit(background, study.categorical, settings.features, around=benchmark).transform
        model = fit_maxent(features(benchmark), features(background), settings.penalty)
        # Maxent's usual output: complementary log-log, with the likelihood taken relative to a typical presence's.
        typical = model.log_likelihood(model.mean)
        tables = [
            np.column_stack([values, -np.expm1(-np.exp(model.log_likelihood(features(values)) - typical))])
            for values in (benchmark, candidates, candidates[selected])
        ]
        rows = []
        for column in np.flatnonzero([*~study.categorical, True]):
            samples = [table[:, column] for table in tables]
            overall, pairs = rank_tests(samples)
            rows.append([[*study.variables, None][column], *map(np.mean, samples), overall, *pairs])
        means = ["benchmark_mean", "opportunistic_mean", "selected_mean"]
        pairs_p = ["benchmark_opportunistic_p", "benchmark_selected_p", "opportunistic_selected_p"]
        return pd.DataFrame(rows, columns=["variable", *means, "p", *pairs_p])


def _ks_tests(scores: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for model, of_model in scores.groupby("model", sort=False):
        for (first, ours), (second, theirs) in combinations(of_model.groupby("training_set", sort=False).auc, 2):
            test = stats.ks_2samp(ours, theirs)
            rows.append((model, first, second, test.statistic, test.pvalue))
    return pd.DataFrame(rows, columns=["model", "training_set", "other_set", "statistic", "p"])
