"""The one engine behind every protocol: training sets × models × replicates × test sets."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import joblib
import numpy as np
from numpy.typing import NDArray

from sdmqc import __version__
from sdmqc.errors import InputError
from sdmqc.science.classifiers import Floats, Mask, suitability
from sdmqc.science.collinearity import Predictors
from sdmqc.science.metrics import auc
from sdmqc.settings import Compute
from sdmqc.workers import Failure, run_jobs, seed_for

REPLICATES_IN_JOB = 10


@dataclass(frozen=True)
class Trial:
    """One training set, and how it is to be fitted and tested. All tables hold the environment's own variables."""

    presences: list[Floats]
    """Usually one table. Of several, each draw takes the next."""
    pool: Floats
    """Where pseudo-absences come from: as many as presences, and at least `min_absences`."""
    predictors: Predictors
    models: tuple[str, ...]
    replicates: int
    draws: int
    max_presences: int
    seed: int
    probes: Floats
    """Places whose predictions are kept."""
    sites: Floats
    tests: Mapping[str, tuple[NDArray[np.intp], Mask]] = field(default_factory=dict)
    """External test sets: their rows of `sites`, and where the taxon was found."""
    training_share: float = 1
    """The rest of the presences and pseudo-absences is the internal test set."""
    chances: Floats | None = None
    min_absences: int = 0


class Outcome(NamedTuple):
    """Indexed by replicate, then by model. The median ensemble follows the models, and a failed fit leaves NaN."""

    aucs: Floats
    """Last indexed by test set, the internal one first."""
    predictions: NDArray[np.float16]
    """Last indexed by probe."""
    errors: NDArray[np.str_]


def fit_replicates(trial: Trial, replicates: range) -> Outcome:
    return Outcome(*map(np.array, zip(*(_replicate(trial, replicate) for replicate in replicates), strict=True)))


def _replicate(trial: Trial, replicate: int) -> tuple[Floats, NDArray[np.float16], list[str]]:
    x, present = _drawn(trial, replicate % trial.draws)
    seed = seed_for(trial.seed, "split", replicate)
    rng, train = np.random.default_rng(seed), np.zeros(len(x), bool)
    for rows in np.flatnonzero(present), np.flatnonzero(~present):
        train[rng.permutation(rows)[: round(trial.training_share * len(rows))]] = True

    places = trial.predictors.transform(np.vstack([x[~train], trial.sites, trial.probes]))
    learnt = trial.predictors.transform(x[train])
    predicted, errors = np.full((len(trial.models), len(places)), np.nan), [""] * len(trial.models)
    for index, model in enumerate(trial.models):
        try:
            predicted[index] = suitability(model, learnt, present[train], places, seed)
        except (ArithmeticError, ValueError) as error:
            errors[index] = " ".join(f"{type(error).__name__}: {error}".split())
    predicted = np.vstack([predicted, median_of_fitted(predicted)])

    held_out, at_sites, at_probes = np.split(predicted, np.cumsum([(~train).sum(), len(trial.sites)]), axis=1)
    tests = [(held_out, present[~train]), *((at_sites[:, rows], found) for rows, found in trial.tests.values())]
    aucs = np.array([[auc(scores, found) for scores in by_model] for by_model, found in tests]).T
    aucs[np.isnan(predicted[:, 0])] = np.nan
    return aucs, at_probes.astype(np.float16), errors


def _drawn(trial: Trial, draw: int) -> tuple[Floats, Mask]:
    """Presences, then pseudo-absences. Trials that share a seed, a pool and a size share their pseudo-absences."""
    rng = np.random.default_rng(seed_for(trial.seed, "draw", draw))
    presences = trial.presences[draw % len(trial.presences)]
    count = min(len(presences), trial.max_presences)
    wanted = max(count, trial.min_absences)
    available = len(trial.pool) if trial.chances is None else np.count_nonzero(trial.chances)
    absences = rng.choice(trial.pool, wanted, replace=bool(wanted > available), p=trial.chances)
    return np.vstack([rng.choice(presences, count, replace=False), absences]), np.arange(count + wanted) < count


def median_of_fitted(predictions: NDArray[np.floating[Any]]) -> Floats:
    """The median over the rows that did not fail; NaN if all did."""
    fitted = predictions[~np.isnan(predictions).any(axis=1)].astype(float)
    return np.median(fitted, axis=0) if len(fitted) else np.full(predictions.shape[1], np.nan)


class Workshop:
    """Runs trials in jobs of a few replicates. Each finished job is a file, named after all that decides its result."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[object, list[Path]] = defaultdict(list)

    def run(self, trials: Mapping[Any, Trial], compute: Compute) -> None:
        self.folder.mkdir(exist_ok=True)
        waiting = list(self._unfinished(trials))
        for file, outcome in run_jobs(
            fit_replicates, waiting, compute, label="Fitting models", total=len(waiting), processes=True
        ):
            if isinstance(outcome, Failure):
                raise InputError(f"The fitting stopped ({outcome.reason}). Run it again to resume.")
            np.savez(partial := self.folder / "partial.npz", *outcome)
            partial.replace(file)

    def outcome(self, key: object) -> Outcome:
        parts = []
        for file in self.files[key]:
            with np.load(file) as stored:
                parts.append(list(stored.values()))
        return Outcome(*map(np.concatenate, zip(*parts, strict=True)))

    def sweep(self) -> None:
        """Delete the jobs that new records or settings have outdated. Other taxa's have other seeds, and stay."""
        current = {tuple(file.name.split("-")[:2]) for files in self.files.values() for file in files}
        for seed in {seed for seed, _ in current}:
            for file in self.folder.glob(f"{seed}-*.npz"):
                if tuple(file.name.split("-")[:2]) not in current:
                    file.unlink()

    def _unfinished(self, trials: Mapping[Any, Trial]) -> Iterator[tuple[Path, tuple[Trial, range]]]:
        for key, trial in trials.items():
            # Without the count, so that asking for more replicates builds on those already fitted.
            digest = joblib.hash([__version__, vars(trial) | {"replicates": None}])
            for start in range(0, trial.replicates, REPLICATES_IN_JOB):
                replicates = range(trial.replicates)[start : start + REPLICATES_IN_JOB]
                self.files[key].append(file := self.folder / f"{trial.seed}-{digest}-{start}-{len(replicates)}.npz")
                if not file.exists():
                    yield file, (trial, replicates)
