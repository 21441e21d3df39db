import shutil
import threading

import duckdb
import numpy as np
import pandas as pd
import pytest
import rasterio
from click.testing import CliRunner
from scipy import stats

import sdmqc
from sdmqc.cli import main
from sdmqc.errors import InputError
from sdmqc.evaluation.report import TRAINING_SETS
from sdmqc.evaluation.tables import DECLARATIONS, open_results, publish_results
from sdmqc.store.folder import Folder

TOAD = {"taxa": "Bufo calidus", "replicates": 1}


def table(result, name, where="taxon = 'Bufo calidus'"):
    with Folder(result.report.parents[1]).open_curated() as db:
        return db.sql(f"FROM {name} WHERE {where}").df()


def verdicts(result):
    return dict(table(result, "evaluation_taxa", "true")[["taxon", "verdict"]].to_numpy())


def test_surveys_tell_good_curation_from_bad(evaluated):
    assert verdicts(evaluated) == {"Bufo calidus": "helped", "Rana pluvialis": "harmed", "Hyla rara": "skipped"}
    assert "survey sites" in dict(evaluated.conclusions)["Rana pluvialis"]
    assert "fewer than 15 cells of the environment.\n  Hyla rara" in str(evaluated)


def test_so_do_held_out_blocks(out_without_surveys):
    result = sdmqc.evaluate(out_without_surveys, evaluation={"protocols": []})
    assert verdicts(result) == {"Bufo calidus": "helped", "Rana pluvialis": "harmed", "Hyla rara": "skipped"}
    assert set(table(result, "evaluation").test_set) == {"benchmark_blocks"}


def test_without_an_independent_test_nothing_is_concluded(tmp_path, files):
    quick = {"plausibility": {"min_records": 1000}, "compute": {"workers": 1}}
    sdmqc.run(files["records"], environment=files["environment"], out=tmp_path, force=True, **quick)
    result = sdmqc.evaluate(tmp_path, **TOAD, evaluation={"models": "glm"})
    assert verdicts(result) == {"Bufo calidus": "untested"}
    assert set(table(result, "evaluation", "protocol = 'lin2017'").training_set) == {"opportunistic", "model_set"}


def test_surveys_alone_leave_nothing_to_learn_from(tmp_path, files):
    surveys = pd.read_csv(files["surveys"])
    surveys.loc[(surveys.scientificName == "Bufo calidus") & (surveys.index < 150), "individualCount"] = 0
    surveys.to_csv(tmp_path / "surveys.csv", index=False)
    quick = {"plausibility": {"min_records": 1000}, "compute": {"workers": 1}}
    sdmqc.run(surveys=tmp_path / "surveys.csv", environment=files["environment"], out=tmp_path / "out", **quick)
    ((taxon, conclusion),) = sdmqc.evaluate(tmp_path / "out", evaluation={"max_taxa": 1, "protocols": []}).conclusions
    assert taxon == "Rana pluvialis"
    assert "outside the surveys" in conclusion


def test_every_training_set_model_and_replicate_has_one_auc(evaluated):
    aucs = table(evaluated, "evaluation")
    assert set(aucs.training_set) == set(TRAINING_SETS)
    assert set(aucs.model) == {"glm", "svm", "ensemble"}
    assert set(aucs.groupby(["training_set", "model", "test_set"]).replicate.agg(tuple)) == {(1, 2, 3)}
    assert (evaluated.fits, evaluated.failed_fits) == (2 * (6 + 6 + 3 + 3) * 2 * 3, 0)
    assert all(len(table(evaluated, file.stem)) for file in DECLARATIONS)


def test_the_summaries_follow_from_the_aucs(evaluated):
    aucs = table(evaluated, "evaluation").set_index(["test_set", "model", "training_set"]).auc.sort_index()
    for row in table(evaluated, "evaluation_ks_tests").itertuples():
        test = stats.ks_2samp(aucs["internal", row.model, row.training_set], aucs["internal", row.model, row.other_set])
        assert (row.statistic, row.p) == (test.statistic, test.pvalue)
    for row in table(evaluated, "evaluation_comparisons").itertuples():
        means = aucs[row.test_set, "ensemble"].groupby("training_set").mean()
        assert row.gain == pytest.approx(means[row.training_set] - means[row.baseline])
        assert row.gain_low <= row.gain <= row.gain_high
    for row in table(evaluated, "evaluation_choices").itertuples():
        medians = aucs[row.test_set, row.model].groupby("training_set").median().filter(like="model_set+")
        assert medians[row.training_set] == medians.max() == row.auc


def test_the_niche_shows_in_curves_importance_and_rank_tests(evaluated):
    importance = table(evaluated, "evaluation_importance").groupby("variable").importance.mean()
    (kept,) = {"warmth", "heat"} & set(importance.index)
    assert importance[kept] > 3 * importance.min()
    curve = table(evaluated, "evaluation_responses").query("variable == @kept and training_set == 'model_set+s1'")
    assert curve.value.corr(curve.suitability) > 0.8
    warmth = table(evaluated, "evaluation_rank_tests").set_index("variable").loc["warmth"]
    assert warmth.opportunistic_mean < 0 < warmth.selected_mean
    assert warmth.benchmark_opportunistic_p < 0.001


def test_table_3_is_the_correlation_of_the_published_maps(evaluated):
    maps = table(evaluated, "evaluation_maps").pivot(index=["x_m", "y_m"], columns="training_set", values="suitability")
    for row in table(evaluated, "evaluation_agreement").query("model == 'ensemble'").itertuples():
        assert row.benchmark_correlation == pytest.approx(maps.benchmark.corr(maps[row.training_set]))


def test_the_command_publishes_beside_the_records_and_resumes(out, files, monkeypatch):
    """It finds the folder through sdmqc.yaml, as `sdmqc run` does, and the second time the environment has moved."""
    monkeypatch.chdir(out.parent)
    (out.parent / "sdmqc.yaml").write_text("out: out")
    arguments = ["evaluate", "--taxon", "Bufo calidus", "--replicates", "1"]
    first = CliRunner().invoke(main, arguments, catch_exceptions=False)
    jobs = {file: file.stat().st_mtime_ns for file in (out / "evaluation/jobs").iterdir()}
    moved = shutil.copy(files["environment"], out.parent)
    second = CliRunner().invoke(main, [*arguments, "--set", f"environment={moved}"], catch_exceptions=False)
    assert first.output == second.output
    assert first.output.startswith("Bufo calidus\n  Curation helped")
    assert jobs == {file: file.stat().st_mtime_ns for file in (out / "evaluation/jobs").iterdir()}
    assert (out / "curated.duckdb").stat().st_mode & 0o222 == 0
    with Folder(out).open_curated() as db:
        assert db.sql("SELECT DISTINCT taxon, replicate FROM evaluation").fetchall() == [("Bufo calidus", 1)]
        assert len(db.sql("FROM model_set")) > 100


def test_the_results_wait_for_a_night_that_is_under_way(out):
    with open_results() as results:
        results.execute("INSERT INTO evaluation_taxa (taxon) VALUES ('Bufo calidus')")
        publishing = threading.Thread(target=publish_results, args=(results, Folder(out)))
        with Folder(out).lock():
            publishing.start()
            publishing.join(0.2)
            assert publishing.is_alive()
        publishing.join()
    with Folder(out).open_curated() as db:
        assert db.sql("SELECT taxon FROM evaluation_taxa").fetchall() == [("Bufo calidus",)]


def test_another_environment_or_a_later_warehouse_is_refused(out, files, tmp_path):
    pd.read_csv(files["environment"]).eval("warmth = warmth * 10").to_csv(tmp_path / "warmer.csv", index=False)
    with pytest.raises(InputError, match="differ from those of the last run"):
        sdmqc.evaluate(out, **TOAD, environment=tmp_path / "warmer.csv")
    with duckdb.connect(Folder(out).warehouse) as db:
        db.execute("INSERT INTO runs SELECT * REPLACE (2 AS run_id) FROM runs")
    with pytest.raises(InputError, match="different runs"):
        sdmqc.evaluate(out, **TOAD)


def test_s3_follows_a_layer_of_effort(out, tmp_path):
    """With effort only where it is warm, a warm place no longer speaks for a presence."""
    longitudes = np.linspace(4.9, 7.1, 220)
    grid = {"width": 220, "height": 1, "transform": rasterio.Affine(0.01, 0, 4.9, 0, -2, 52.75), "crs": "EPSG:4326"}
    with rasterio.open(tmp_path / "effort.tif", "w", count=1, dtype="float32", **grid) as raster:
        raster.write((np.sin(6 * longitudes) > 0.7)[None, None].astype("float32"))
    result = sdmqc.evaluate(out, **TOAD, evaluation={"effort": tmp_path / "effort.tif", "protocols": "matutini2021"})
    aucs = table(result, "evaluation_accuracy").query("not stratified").groupby("training_set").auc.max()
    assert aucs["model_set+s3"] < 0.7 < 0.85 < aucs["model_set+s1"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"taxa": "Bufo calidis"}, "Did you mean 'Bufo calidus'"),
        ({"environment": "moved.csv"}, "moved.csv is gone"),
        ({"replicates": 0}, "evaluation.replicates"),
        ({"evaluation": {"pca_variables": "warmt", "pca_axes": 1}}, "Did you mean 'warmth'"),
        ({"evaluation": {"test_set": "best"}}, "no survey set 'best'. The sets are"),
        ({"evaluation": {"effort": "nowhere.tif"}}, "no file"),
    ],
)
def test_bad_settings_are_named(out, settings, message):
    with pytest.raises(InputError, match=message):
        sdmqc.evaluate(out, **settings)


def test_it_needs_an_environment(tmp_path, files):
    pd.read_csv(files["records"])[:5].to_csv(tmp_path / "few.csv", index=False)
    sdmqc.run(tmp_path / "few.csv", out=tmp_path / "out", force=True)
    with pytest.raises(InputError, match="--environment"):
        sdmqc.evaluate(tmp_path / "out")
