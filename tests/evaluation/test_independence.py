"""Nothing that a training set is tested on may shape it."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import sdmqc
from sdmqc.evaluation.common import CommonTest
from sdmqc.evaluation.holdout import curate_without, hold_out
from sdmqc.evaluation.matutini import Matutini
from sdmqc.evaluation.study import read_records, read_study, read_survey_sites, read_taxon
from sdmqc.settings.loading import load_settings
from sdmqc.store.folder import Folder

TOAD = "Bufo calidus"


def read(out):
    with Folder(out).open_curated() as db:
        study = read_study(db, load_settings(stored=Folder(out).latest_settings()))
        return study, read_taxon(db, study, TOAD, read_survey_sites(db, study))


@pytest.fixture(scope="module")
def surveyed(with_surveys, tmp_path_factory):
    study, taxon = read(with_surveys)
    folds = hold_out(study, taxon)
    return study, taxon, folds, curate_without({TOAD: folds}, study, tmp_path_factory.mktemp("night"))[TOAD]


def test_each_benchmark_cell_is_held_out_once_with_its_whole_block(without_surveys):
    study, taxon = read(without_surveys)
    folds = hold_out(study, taxon)
    held_out = np.concatenate([fold.test[fold.present].cells(study.cell_m) for fold in folds])
    assert sorted(held_out) == sorted(set(taxon.records[taxon.records.role == "benchmark"].cells(study.cell_m)))
    for fold in folds:
        kept = taxon.records[~np.isin(taxon.records.cells(study.cell_m), fold.hidden.cells(study.cell_m))]
        learnt = {*kept.cells(fold.block_m), *fold.background.cells(fold.block_m)}
        assert learnt.isdisjoint(fold.test.cells(fold.block_m))


def test_a_fold_is_curated_as_if_its_test_had_never_been_delivered(out_without_surveys, files, tmp_path):
    out, selecting = out_without_surveys, {"unselected": {"stage": "selection", "effect": "exclude"}}
    selecting["unselected"] |= {"when": "NOT benchmark_selected", "reason": "Unselected.", "explanation": "A test's."}
    settings = {"environment": files["environment"], "checks": selecting, "force": True, "out": out}
    sdmqc.run(files["records"], **settings)
    study, taxon = read(out)
    fold = hold_out(study, taxon)[0]
    (replayed,) = curate_without({TOAD: [fold]}, study, tmp_path / "night")[TOAD]

    with Folder(out).open_curated() as db:
        query = "SELECT decimalLongitude, decimalLatitude FROM records WHERE taxon = ? AND list_contains(?, cell)"
        hidden = db.execute(query, [TOAD, fold.hidden.cells(study.cell_m).tolist()]).fetchall()
    for kind in "records", "benchmark":
        rows = pd.read_csv(files[kind], dtype=str)
        gone = rows[["decimalLongitude", "decimalLatitude"]].astype(float).apply(tuple, axis=1).isin(hidden)
        rows[~(gone & (rows.scientificName == TOAD))].to_csv(tmp_path / f"{kind}.csv", index=False)
    sdmqc.run(tmp_path / "records.csv", benchmark=tmp_path / "benchmark.csv", **settings)
    with Folder(out).open_curated() as db:
        fresh = read_records(db, "records", TOAD)

    def model_set(records):
        return set(records[records.model_ready].cells(study.cell_m))

    assert model_set(replayed) == model_set(fresh)
    assert model_set(replayed) != model_set(taxon.records) - set(fold.hidden.cells(study.cell_m))


def test_no_training_record_shares_a_cell_with_a_survey_site(surveyed):
    study, taxon, (fold,), (curated,) = surveyed
    tested = fold.test.cells(study.cell_m)
    assert np.isin(taxon.records[taxon.records.role == "opportunistic"].cells(study.cell_m), tested).any()
    assert not np.isin(curated.cells(study.cell_m), tested).any()
    trained = Matutini(study, taxon).trials["model_set+s1", 0].presences[0]
    assert cdist(trained, curated.values).min(axis=1).max() < 1e-9


def test_the_random_set_is_as_large_as_the_annealed_one(surveyed):
    study, _, folds, curated = surveyed
    trials = CommonTest(study, TOAD, folds, curated).trials
    (annealed,), lotteries = trials["benchmark+annealed", 0].presences, trials["benchmark+random", 0].presences
    assert len(annealed) > len(trials["benchmark", 0].presences[0])
    assert {len(drawn) for drawn in lotteries} == {len(annealed)}
    assert not np.array_equal(*lotteries[:2])


def test_s2_avoids_the_taxon_and_s3_follows_the_other_taxa(surveyed):
    study, taxon, *_ = surveyed
    pools = {name: trial.pool for (name, _), trial in Matutini(study, taxon).trials.items()}
    assert len(pools["model_set+s2"]) < len(pools["model_set+s1"]) == len(study.background)
    assert cdist(pools["model_set+s3"], taxon.target_group.values).min(axis=1).max() < 1e-9
