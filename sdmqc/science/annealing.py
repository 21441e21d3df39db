"""Lin et al.'s (2017, section 2.2) choice of the opportunistic records that make Maxent's likelihood greatest."""

from dataclasses import dataclass
from operator import attrgetter

import numba
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from sdmqc.science.maxent import DEFAULT_KINDS, Features, Floats, Kind, Maxent, fit_to_mean

Mask = NDArray[np.bool_]
STAGES = 12
ROUNDS_IN_STAGE = 2
MAX_SWEEPS = 50
TINY_SET = 16
OBJECTIVE = attrgetter("objective")


@dataclass(frozen=True)
class Selection:
    selected: Mask
    """For each candidate, whether it is in the best subset seen."""
    likelihood: Floats
    """For each candidate, q × background size under the benchmark's own model."""
    objective: float
    """The mean of log(q × background size) over the benchmark and the subset, under the model fitted to both."""
    benchmark_objective: float
    """The same for the benchmark alone."""
    benchmark_model: Maxent
    steps: int
    trace: list[tuple[int, float, float, int]]
    """The step, temperature, objective and size of the subset at each exact refit."""


def anneal(
    benchmark: ArrayLike,
    candidates: ArrayLike,
    background: ArrayLike,
    *,
    categorical: ArrayLike | None = None,
    kinds: tuple[Kind, ...] = DEFAULT_KINDS,
    cooling_rate: float = 0.5,
    steps: int = 100_000,
    stop_at: float | None = None,
    penalty: float = 10.0,
    seed: int = 0,
) -> Selection:
    """Select among `candidates`. The three tables have a row for each place and a column for each variable.

    The benchmark lies at about 20 degrees, so the candidates at 3 and 29 degrees are left out:

    >>> degrees = np.linspace(0, 30, 61)[:, None]
    >>> anneal([[18], [19], [20], [21], [22]], [[3], [20], [20.5], [29]], degrees).selected
    array([False,  True,  True, False])
    """
    tables = [np.asarray(table, float) for table in (benchmark, candidates, background)]
    if any(table.ndim != 2 or table.shape[1] != tables[0].shape[1] for table in tables):
        raise ValueError("benchmark, candidates and background need a row for each place and the same columns.")
    if not all(np.isfinite(table).all() for table in tables):
        raise ValueError("Some places lack a value. Leave out the rows that hold NaN.")
    if not len(tables[0]) or not len(tables[2]):
        raise ValueError("The benchmark and the background each need at least one place.")
    if not 0 < cooling_rate < 1 or steps < 1 or penalty <= 0:
        raise ValueError("cooling_rate must lie between 0 and 1, and steps and penalty must be above 0.")
    known, offered, available = map(Features.fit(tables[2], categorical, kinds, around=tables[0]).transform, tables)
    return Search(known, offered, available, penalty).run(cooling_rate, steps, stop_at, seed)


@dataclass(frozen=True)
class _Subset:
    """Some of the candidates, and the model fitted to them and the benchmark."""

    chosen: Mask
    count: int
    mean: Floats
    model: Maxent

    @property
    def objective(self) -> float:
        return float(self.model.log_likelihood(self.mean))


@dataclass(frozen=True)
class Search:
    """One taxon's problem, in features."""

    benchmark: Floats
    candidates: Floats
    background: Floats
    penalty: float

    def run(self, cooling_rate: float, steps: int, stop_at: float | None, seed: int) -> Selection:
        random, goal = np.random.default_rng(seed), np.inf if stop_at is None else stop_at
        alone = self._fitted(np.zeros(len(self.candidates), bool), None)
        now = self._fitted(random.random(len(self.candidates)) < 0.5, alone.model)
        best = max(alone, now, key=OBJECTIVE)
        first_temperature, taken, damping = self._first_temperature(now), 0, 1.0
        trace = [(0, first_temperature, now.objective, int(now.chosen.sum()))]

        for index, end in enumerate(np.linspace(0, steps, STAGES * ROUNDS_IN_STAGE + 1, dtype=int)[1:].tolist()):
            if best.objective > goal or not len(self.candidates):
                break
            temperature = first_temperature * cooling_rate ** (index // ROUNDS_IN_STAGE)
            found, taken = self._round(now, end - taken, temperature, damping, random), end
            # Far from the last fit, a Newton step promises too much. If the refit shows a loss, trust it less.
            now, damping = (found, max(damping / 2, 1)) if found.objective >= now.objective else (now, damping * 4)
            best = max(best, now, key=OBJECTIVE)
            trace.append((taken, temperature, now.objective, int(now.chosen.sum())))

        if best.objective <= goal:
            best = self._settled(best)
        trace.append((taken, 0.0, best.objective, int(best.chosen.sum())))
        likelihood = np.exp(alone.model.log_likelihood(self.candidates))
        return Selection(best.chosen, likelihood, best.objective, alone.objective, alone.model, taken, trace)

    def _fitted(self, chosen: Mask, start: Maxent | None) -> _Subset:
        count = len(self.benchmark) + int(chosen.sum())
        mean = (self.benchmark.sum(axis=0) + chosen.astype(float) @ self.candidates) / count
        return _Subset(chosen, count, mean, fit_to_mean(mean, self.background, self.penalty / count, start))

    def _first_temperature(self, subset: _Subset) -> float:
        """The paper gives temperature no scale. At this one, a move of median harm is accepted four times in five."""
        changes = np.abs(subset.model.log_likelihood(self.candidates) - subset.objective) / subset.count
        return float(np.median(changes) / -np.log(0.8)) if len(changes) else 0.0

    def _round(self, start: _Subset, steps: int, temperature: float, damping: float, random: Generator) -> _Subset:
        """Walk, and refit exactly to the best subset on the way."""
        model = start.model
        variances, axes = np.linalg.eigh(model.covariance)
        toggled = _walk(
            np.argsort(~start.chosen, kind="stable"),
            int(start.chosen.sum()),
            start.count,
            model.log_likelihood(self.candidates),
            start.objective * start.count,
            self.candidates @ axes - model.mean @ axes,
            (start.mean - model.mean) @ axes * start.count,
            model.coefficients @ axes * self.penalty,
            variances.clip(0) * damping,
            float(self.penalty),
            random.uniform(-1, 1, steps),
            # Accepting a loss under T × an exponential draw is accepting it with probability exp(-loss / T).
            temperature * random.standard_exponential(steps),
        )
        changed = np.bincount(toggled, minlength=len(self.candidates)) % 2 == 1
        return self._fitted(start.chosen ^ changed, model) if changed.any() else start

    def _settled(self, subset: _Subset) -> _Subset:
        """Mend what the walk cannot do: reach every candidate of a large set, and price the moves of a tiny one well.

        A sweep takes just the candidates above the mean likelihood. In a tiny set each single move is also refitted.
        """
        size = len(self.candidates)
        singles = np.eye(size if size <= TINY_SET else 0, size, dtype=bool)
        for _ in range(MAX_SWEEPS):
            options = [subset.model.log_likelihood(self.candidates) > subset.objective, *(subset.chosen ^ singles)]
            better = max((self._fitted(chosen, subset.model) for chosen in options), key=OBJECTIVE)
            if better.objective <= subset.objective + 1e-6:
                break
            subset = better
        return subset


@numba.njit(cache=True, nogil=True, fastmath={"reassoc"}, error_model="numpy")
def _walk(
    order: NDArray[np.intp],
    size: int,
    count: int,
    scores: Floats,
    total: float,
    deviations: Floats,
    excess: Floats,
    pull: Floats,
    variances: Floats,
    penalty: float,
    draws: Floats,
    tolerances: Floats,
) -> NDArray[np.intp]:
    """Steps 3 to 5 of the paper. Returns the candidates that were added or removed on the way to the best subset.

    The first `size` of `order` are in the subset. Each move is priced after the Newton step that would refit Maxent
    to it. Along the axes of the model's covariance, that step takes one division for each feature.
    """
    toggled = np.empty(len(draws), np.intp)
    objective = best = total / count
    moves = moves_to_best = 0
    for step in range(len(draws)):
        sign, edge, room = (1, size, len(order) - size) if draws[step] > 0 else (-1, size - 1, size)
        place = edge + sign * int(abs(draws[step]) * room)
        if room == 0 or place < 0:
            continue
        candidate = order[place]
        refitted = total + sign * scores[candidate]
        for axis in range(len(excess)):
            surplus, curvature = excess[axis] + sign * deviations[candidate, axis], (count + sign) * variances[axis]
            shift = (surplus - pull[axis]) / (curvature + penalty)
            refitted += shift * (surplus - curvature * shift / 2)
        if refitted / (count + sign) < objective - tolerances[step]:
            continue
        for axis in range(len(excess)):
            excess[axis] += sign * deviations[candidate, axis]
        order[place], order[edge] = order[edge], candidate
        size, count, total = size + sign, count + sign, total + sign * scores[candidate]
        objective, toggled[moves] = refitted / count, candidate
        moves += 1
        if objective > best:
            best, moves_to_best = objective, moves
    return toggled[:moves_to_best]
