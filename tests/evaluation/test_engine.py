from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from sdmqc.evaluation.design import auc_rows, fit_rows
from sdmqc.evaluation.engine import Trial, Workshop, fit_replicates
from sdmqc.science.collinearity import Predictors
from sdmqc.settings import Compute

rng = np.random.default_rng(0)
SITES = rng.normal(size=(200, 2))
FOUND = SITES[:, 0] + rng.normal(size=200) > 0
TRIAL = Trial(
    presences=[rng.normal([1.5, 0], size=(50, 2))],
    pool=rng.normal(size=(400, 2)),
    predictors=Predictors(np.zeros(2), np.eye(2), []),
    models=("glm", "svm"),
    replicates=12,
    draws=4,
    max_presences=2000,
    seed=1,
    probes=SITES,
    sites=SITES,
    tests={"half": (np.arange(100), FOUND[:100])},
    training_share=0.7,
)


def test_external_aucs_agree_with_scikit_learn_and_the_ensemble_is_the_median():
    outcome = fit_replicates(replace(TRIAL, models=("glm", "svm", "forest")), range(2))
    for aucs, predictions in zip(outcome.aucs, outcome.predictions, strict=True):
        assert aucs[:, 1] == pytest.approx([roc_auc_score(FOUND[:100], row[:100]) for row in predictions], abs=2e-3)
        assert np.array_equal(predictions[3], np.median(predictions[:3], axis=0))


def test_the_internal_test_is_not_trained_on():
    noise = replace(TRIAL, presences=[rng.normal(size=(200, 2))], models=("forest",))
    assert fit_replicates(noise, range(4)).aucs[:, 0, 0].mean() == pytest.approx(0.5, abs=0.08)


def test_pseudo_absences_follow_their_chances():
    east = TRIAL.pool[:, 1] > 0.5
    mapped = fit_replicates(replace(TRIAL, chances=east / east.sum()), range(1)).predictions[0, -1]
    assert np.corrcoef(mapped, SITES[:, 1])[0, 1] < -0.5


def test_a_failed_fit_is_named_and_the_ensemble_does_without_it():
    # Its square is infinite, which stops the GLM but not the SVM's kernel.
    trial = replace(TRIAL, probes=np.array([[1e155, 0]]), sites=SITES[:0], tests={})
    outcome = fit_replicates(trial, range(1))
    assert outcome.errors[0, 0].startswith("ValueError")
    assert outcome.errors[0, 1] == ""
    assert fit_rows("both", trial.models, outcome).dropna()[["model", "fits"]].to_numpy().tolist() == [["glm", 1]]
    assert auc_rows("both", trial.models, ["internal"], outcome.aucs).model.tolist() == ["svm", "ensemble"]
    assert outcome.aucs[0, 2, 0] == outcome.aucs[0, 1, 0] > 0.6


def outcome_in(folder, trial, workers=1):
    workshop = Workshop(folder)
    workshop.run({"trial": trial}, Compute(workers=workers))
    workshop.sweep()
    return workshop.outcome("trial")


def stamps(folder):
    return {file.name: file.stat().st_mtime_ns for file in folder.iterdir()}


def test_results_do_not_depend_on_the_workers(tmp_path):
    alone, shared = (outcome_in(tmp_path / str(workers), TRIAL, workers) for workers in (1, 2))
    assert all(map(np.array_equal, alone, shared))
    assert len(np.unique(alone.aucs[:, 0, 1])) > 6


def test_only_unfinished_jobs_are_run_again(tmp_path):
    whole = outcome_in(tmp_path, TRIAL)
    first, second = sorted(tmp_path.iterdir())
    second.unlink()
    before = stamps(tmp_path)
    assert all(map(np.array_equal, whole, outcome_in(tmp_path, TRIAL)))
    assert len(outcome_in(tmp_path, replace(TRIAL, replicates=20)).aucs) == 20
    assert stamps(tmp_path)[first.name] == before[first.name]


@pytest.mark.parametrize("change", [{"pool": TRIAL.pool[1:]}, {"models": ("glm",)}])
def test_jobs_for_other_data_or_settings_are_not_reused(tmp_path, change):
    outcome_in(tmp_path, replace(TRIAL, replicates=1))
    before = stamps(tmp_path)
    outcome_in(tmp_path, replace(TRIAL, replicates=1, **change))
    assert stamps(tmp_path).keys().isdisjoint(before)


def test_a_quick_look_at_one_taxon_keeps_the_jobs_of_a_long_evaluation(tmp_path):
    outcome_in(tmp_path, replace(TRIAL, replicates=2))
    before = stamps(tmp_path)
    outcome_in(tmp_path, replace(TRIAL, replicates=1))
    outcome_in(tmp_path, replace(TRIAL, replicates=1, seed=TRIAL.seed + 1))
    assert len(stamps(tmp_path).items() - before.items()) == len(stamps(tmp_path)) - 1 == 2
