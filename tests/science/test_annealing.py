from itertools import product

import numpy as np
import pytest

import sdmqc
from sdmqc.science.maxent import Features, fit_maxent


def simulated(seed, candidates, variables=3):
    """A benchmark from a niche, and candidates of which the last third lie anywhere."""
    random = np.random.default_rng(seed)
    background = random.normal(size=(200, variables))
    niche = np.exp(-((background[:, :2] - random.normal(size=2) * 0.7) ** 2).sum(axis=1))
    true = background[random.choice(200, 16 + candidates - candidates // 3, p=niche / niche.sum())]
    offered = np.vstack([true[16:], background[: candidates // 3]]) + random.normal(0, 0.05, (candidates, variables))
    return true[:16], offered, background


def objective_of(benchmark, candidates, background):
    known, offered, available = map(
        Features.fit(background, around=benchmark).transform, (benchmark, candidates, background)
    )

    def objective(chosen):
        presences = np.vstack([known, offered[np.array(chosen, bool)]])
        return fit_maxent(presences, available, 10).log_likelihood(presences).mean()

    return objective


@pytest.mark.parametrize(("seed", "cooling_rate"), list(enumerate([0.3, 0.4, 0.5] * 3)))
def test_it_finds_the_exhaustive_optimum(seed, cooling_rate):
    case = simulated(seed, candidates=8)
    objective = objective_of(*case)
    best = max(product([False, True], repeat=8), key=objective)
    selection = sdmqc.anneal(*case, cooling_rate=cooling_rate)
    assert tuple(selection.selected) == best
    assert selection.objective == pytest.approx(objective(best), abs=1e-3)


def test_the_walk_alone_reaches_a_subset_that_no_single_move_improves():
    case = simulated(0, candidates=60)
    objective, selection = objective_of(*case), sdmqc.anneal(*case)
    assert selection.trace[-2][2] == selection.objective
    assert max(objective(selection.selected ^ move) for move in np.eye(60, dtype=bool)) < selection.objective + 1e-3


def test_a_refit_never_lands_on_a_worse_subset():
    # Long tails make a Newton step promise most where it is least right.
    random = np.random.default_rng(2)
    background = random.standard_t(2, size=(300, 5))
    central = background[np.argsort(np.abs(background).max(axis=1))[:60]]
    objectives = [point[2] for point in sdmqc.anneal([*central[:14], *background[:2]], central[14:], background).trace]
    assert objectives == sorted(objectives)


def test_the_temperature_falls_by_the_cooling_rate_and_the_best_subset_is_returned():
    selection = sdmqc.anneal(*simulated(1, candidates=90), cooling_rate=0.3, steps=2400)
    steps, temperatures, objectives, sizes = np.array(selection.trace).T
    assert temperatures[3:-1:2] / temperatures[1:-3:2] == pytest.approx([0.3] * 11)
    assert steps.tolist() == [*range(0, 2401, 100), 2400]
    assert selection.objective == objectives.max() > selection.benchmark_objective
    assert sizes[-1] == selection.selected.sum()


def test_it_stops_once_the_objective_passes_the_stop_value():
    case = simulated(2, candidates=90)
    full = sdmqc.anneal(*case)
    goal = (full.benchmark_objective + full.objective) / 2
    early = sdmqc.anneal(*case, stop_at=goal)
    assert early.steps < full.steps == 100_000
    assert goal < early.objective < full.objective


def test_the_seed_fixes_the_walk():
    case = simulated(3, candidates=200)
    first, again, other = (sdmqc.anneal(*case, seed=seed, steps=3000).trace for seed in (1, 1, 2))
    assert first == again != other


def test_the_likelihood_is_the_benchmarks_own():
    benchmark, candidates, background = simulated(4, candidates=30)
    features = Features.fit(background, around=benchmark)
    model = fit_maxent(features.transform(benchmark), features.transform(background), 10)
    expected = np.exp(model.log_likelihood(features.transform(candidates)))
    assert sdmqc.anneal(benchmark, candidates, background).likelihood == pytest.approx(expected)


def test_no_candidates_leave_the_benchmark_as_it_is():
    benchmark, candidates, background = simulated(5, candidates=3)
    selection = sdmqc.anneal(benchmark, candidates[:0], background)
    assert (selection.selected.size, selection.steps) == (0, 0)
    assert selection.objective == selection.benchmark_objective


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"candidates": [[1, 2]]}, "same columns"),
        ({"candidates": [[1, 2, np.nan]]}, "NaN"),
        ({"benchmark": np.empty((0, 3))}, "at least one"),
        ({"cooling_rate": 1}, "cooling_rate"),
    ],
)
def test_unusable_arrays_are_refused(change, message):
    case = dict(zip(["benchmark", "candidates", "background"], simulated(6, candidates=3), strict=True))
    with pytest.raises(ValueError, match=message):
        sdmqc.anneal(**case | change)
