"""Nothing that a training set is tested on may shape it."""

from dataclasses import replace

import numpy as np
from scipy.spatial.distance import cdist

from sdmqc.cli.options import latest_settings
from sdmqc.evaluation.common import CommonTest
from sdmqc.evaluation.design import TRAINING_SETS
from sdmqc.evaluation.matutini import Matutini
from sdmqc.evaluation.study import read_study, read_survey_sites, read_taxon
from sdmqc.store.folder import Folder


def toad(out):
    with Folder(out).open_curated() as db:
        study = read_study(db, latest_settings(out))
        return study, read_taxon(db, study, "Bufo calidus", read_survey_sites(db, study))


def test_each_benchmark_cell_is_held_out_once_with_its_whole_block(without_surveys):
    study, taxon = toad(without_surveys)
    test = CommonTest(study, taxon)
    held_out = np.concatenate([fold.test[fold.present].cells(study.cell_m) for fold in test.folds])
    assert sorted(held_out) == sorted(set(taxon.records[taxon.records.role == "benchmark"].cells(study.cell_m)))
    for fold in test.folds:
        learnt = {*fold.records.cells(test.block_m), *fold.background.cells(test.block_m)}
        assert learnt.isdisjoint(fold.test.cells(test.block_m))


def test_held_out_records_take_no_part_in_selection(without_surveys):
    study, taxon = toad(without_surveys)
    before = CommonTest(study, taxon)
    held_out = np.isin(taxon.records.cells(before.block_m), before.folds[0].test.cells(before.block_m))
    values = np.where(held_out[:, None], -taxon.records.values, taxon.records.values)
    after = CommonTest(study, replace(taxon, records=replace(taxon.records, values=values)))
    for name in TRAINING_SETS:
        assert np.array_equal(before.trials[name, 0].presences, after.trials[name, 0].presences)
        assert not np.array_equal(before.trials[name, 1].presences, after.trials[name, 1].presences)


def test_no_training_record_shares_a_cell_with_a_survey_site(with_surveys):
    study, taxon = toad(with_surveys)
    (fold,) = CommonTest(study, taxon).folds
    tested = fold.test.cells(study.cell_m)
    assert np.isin(taxon.records[taxon.records.role == "opportunistic"].cells(study.cell_m), tested).any()
    assert not np.isin(fold.records.cells(study.cell_m), tested).any()
    trained = Matutini(study, taxon).trials["model_set+s1", 0].presences[0]
    assert cdist(trained, study.predictors.transform(fold.records.values)).min(axis=1).max() < 1e-9


def test_the_random_set_is_as_large_as_the_annealed_one(with_surveys):
    trials = CommonTest(*toad(with_surveys)).trials
    (annealed,), lotteries = trials["benchmark+annealed", 0].presences, trials["benchmark+random", 0].presences
    assert len(annealed) > len(trials["benchmark", 0].presences[0])
    assert {len(drawn) for drawn in lotteries} == {len(annealed)}
    assert not np.array_equal(*lotteries[:2])


def test_s2_avoids_the_taxon_and_s3_follows_the_other_taxa(with_surveys):
    study, taxon = toad(with_surveys)
    pools = {name: trial.pool for (name, _), trial in Matutini(study, taxon).trials.items()}
    assert len(pools["model_set+s2"]) < len(pools["model_set+s1"]) == len(study.background)
    assert cdist(pools["model_set+s3"], study.predictors.transform(taxon.target_group.values)).min(axis=1).max() < 1e-9
