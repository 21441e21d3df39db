"""A simulated scheme: a warm-loving and a rain-loving taxon, each with planted errors where it cannot live."""

import shutil

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import sdmqc

NICHES = {"Bufo calidus": "warmth", "Rana pluvialis": "rain"}
RAIN = "rain <b>'mm'</b>"


def scattered(rng, count):
    longitude, latitude = rng.uniform(5, 7, count).round(5), rng.uniform(51, 52.5, count).round(5)
    warmth, rain = np.sin(6 * longitude), np.cos(9 * latitude)
    places = {"decimalLongitude": longitude, "decimalLatitude": latitude}
    return pd.DataFrame(places | {"warmth": warmth, "rain": rain, "heat": 2 * warmth + rng.normal(0, 0.3, count)})


def records(rng, taxon, count, remark):
    places = scattered(rng, 30 * count)
    suitability = expit((6 if remark == "true" else -6) * places[NICHES[taxon]] - 3)
    found = places[rng.random(len(places)) < suitability][:count]
    return found.assign(scientificName=taxon, occurrenceRemarks=remark, eventDate="2020-05-17")


def surveys(rng):
    sites = scattered(rng, 300).assign(locationID=[f"site {n}" for n in range(300)], eventDate="2021-05-17")
    return pd.concat(
        sites.assign(scientificName=taxon, individualCount=(rng.random(300) < expit(6 * sites[niche] - 3)).astype(int))
        for taxon, niche in NICHES.items()
    )


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("simulated"), np.random.default_rng(0)
    seen = [records(rng, taxon, count, kind) for taxon in NICHES for kind, count in (("true", 60), ("planted", 130))]
    tables = {
        "records": pd.concat([*seen, seen[0][:4].assign(scientificName="Hyla rara")]),
        "benchmark": pd.concat(records(rng, taxon, 40, "true") for taxon in NICHES),
        "surveys": surveys(rng),
        "environment": scattered(rng, 1200),
    }
    for name, table in tables.items():
        table.rename(columns={"rain": RAIN}).to_csv(folder / f"{name}.csv", index=False)
    return {name: folder / f"{name}.csv" for name in tables}


def curated(folder, files, *kinds):
    """A check holds back the toad's planted errors, but the frog's true records."""
    remark = "CASE taxon WHEN 'Bufo calidus' THEN 'planted' ELSE 'true' END"
    when = f"role = 'opportunistic' AND occurrenceRemarks = {remark}"
    sdmqc.run(
        out=folder,
        checks={"doubted": {"effect": "review", "when": when, "reason": "Doubted.", "explanation": "A test's check."}},
        annealing={"steps": 2000, "surveys_as_benchmark": False},
        evaluation={"models": ["glm"], "replicates": 3, "bootstraps": 50},
        plausibility={"min_records": 1000},  # The slowest stage, and the check above does its work.
        compute={"workers": 1},
        force=True,
        **{kind: files[kind] for kind in kinds},
    )
    return folder


@pytest.fixture(scope="session")
def with_surveys(tmp_path_factory, files):
    return curated(tmp_path_factory.mktemp("surveyed"), files, *files)


@pytest.fixture(scope="session")
def without_surveys(tmp_path_factory, files):
    return curated(tmp_path_factory.mktemp("unsurveyed"), files, "records", "benchmark", "environment")


@pytest.fixture
def out(tmp_path, with_surveys):
    """A publication of the test's own."""
    return shutil.copytree(with_surveys, tmp_path / "out")


@pytest.fixture(scope="session")
def evaluated(tmp_path_factory, with_surveys):
    folder = shutil.copytree(with_surveys, tmp_path_factory.mktemp("evaluated") / "out")
    return sdmqc.evaluate(folder, evaluation={"models": ["glm", "svm"]})


@pytest.fixture
def out_without_surveys(tmp_path, without_surveys):
    return shutil.copytree(without_surveys, tmp_path / "out")
