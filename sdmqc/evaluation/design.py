"""What the protocols share: Lin et al.'s training sets, and the way from a trial to rows of results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sdmqc.evaluation.engine import Floats, Outcome, Trial
from sdmqc.evaluation.study import Records, Study
from sdmqc.science.annealing import Selection, anneal
from sdmqc.workers import seed_for

Rows = Iterator[tuple[str, pd.DataFrame]]
"""Tables of `warehouse/evaluation/`, without their prefix, each with some of its rows."""

ANNEALED, RANDOM = "benchmark+annealed", "benchmark+random"
BACKGROUND_POINTS = 500


@dataclass(frozen=True)
class Sources:
    """A taxon's records by origin, one to a cell. Candidates are opportunistic cells without a benchmark record."""

    study: Study
    benchmark: Records
    opportunistic: Records
    candidates: Records
    model_set: Records

    @classmethod
    def of(cls, study: Study, records: Records) -> "Sources":
        # As in the nightly run, surveys can stand in for a benchmark. Where they are the test, none is passed here.
        trusted = ["benchmark", "survey"] if study.settings.annealing.surveys_as_benchmark else ["benchmark"]
        is_benchmark, is_opportunistic = np.isin(records.role, trusted), records.role == "opportunistic"
        kinds = is_benchmark, is_opportunistic, records.model_ready & (is_benchmark | is_opportunistic)
        benchmark, opportunistic, model_set = (study.one_per_cell(records[kind]) for kind in kinds)
        taken = np.isin(opportunistic.cells(study.cell_m), benchmark.cells(study.cell_m))
        return cls(study, benchmark, opportunistic, opportunistic[~taken], model_set)

    def anneal(self, seed: int, cooling_rate: float | None = None) -> Selection:
        study, settings = self.study, self.study.settings.annealing
        return anneal(
            self.benchmark.values,
            self.candidates.values,
            study.background.values,
            categorical=study.categorical,
            kinds=settings.features,
            cooling_rate=cooling_rate or settings.cooling_rate,
            steps=settings.steps,
            stop_at=settings.stop_at,
            penalty=settings.penalty,
            seed=seed,
        )

    def training_sets(self, selection: Selection | None, lotteries: int, seed: int) -> dict[str, list[Floats]]:
        """The environment of each set's presences. The random set is drawn `lotteries` times."""
        benchmark, candidates = self.benchmark.values, self.candidates.values
        sets = {"benchmark": [benchmark], "opportunistic": [self.opportunistic.values]}
        if len(benchmark) and len(self.opportunistic):
            sets["both"] = [np.vstack([benchmark, candidates])]
        if selection:
            rng = np.random.default_rng(seed_for(seed, RANDOM))
            sets[ANNEALED] = [np.vstack([benchmark, candidates[selection.selected]])]
            sets[RANDOM] = [
                np.vstack([benchmark, candidates[rng.permutation(selection.selected)]]) for _ in range(lotteries)
            ]
        return sets | {"model_set": [self.model_set.values]}


def trial(
    study: Study,
    presences: list[Floats],
    pool: Floats,
    models: Sequence[str],
    *,
    probes: Floats | None = None,
    sites: Floats | None = None,
    **design: Any,
) -> Trial:
    """A trial under the study's settings."""
    settings = study.settings.evaluation
    return Trial(
        presences=presences,
        pool=pool,
        predictors=study.predictors,
        models=tuple(dict.fromkeys(settings.models or models)),
        draws=settings.pseudo_absence_draws,
        max_presences=settings.max_presence_cells,
        probes=pool[:0] if probes is None else probes,
        sites=pool[:0] if sites is None else sites,
        **design,
    )


def auc_rows(training_set: str, models: Sequence[str], test_sets: Sequence[str], aucs: Floats) -> pd.DataFrame:
    """Rows of the table `evaluation` from an array indexed by replicate, model and test set."""
    levels = {"replicate": range(1, len(aucs) + 1), "model": [*models, "ensemble"], "test_set": test_sets}
    index = pd.MultiIndex.from_product(list(levels.values()), names=list(levels))
    return pd.DataFrame({"training_set": training_set, "auc": aucs.ravel()}, index).dropna().reset_index()


def fit_rows(training_set: str, models: Sequence[str], outcome: Outcome) -> pd.DataFrame:
    """Rows of `evaluation_fits`: how many fits of each model succeeded, and how many failed for each reason."""
    counts = Counter((model, error) for errors in outcome.errors for model, error in zip(models, errors, strict=True))
    rows = [(training_set, model, str(error) or None, fits) for (model, error), fits in counts.items()]
    return pd.DataFrame(rows, columns=["training_set", "model", "error", "fits"])


def map_rows(study: Study, training_set: str, suitability: Floats) -> pd.DataFrame:
    x_m, y_m = study.map.xy_m.T
    return pd.DataFrame({"training_set": training_set, "x_m": x_m, "y_m": y_m, "suitability": suitability}).dropna()
