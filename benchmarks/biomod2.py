"""Time the GAM and the random forest against biomod2's, on the same records and the same 70/30 splits.

usage: python benchmarks/biomod2.py REGION_FOLDER [TAXON...]

The folder holds an NCEAS region's records.csv and environment.csv. `Rscript` must be on the PATH, with biomod2, mgcv
and randomForest. Times are CPU seconds for one fit and its scoring, without either side's imports.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from sdmqc.science.classifiers import suitability
from sdmqc.science.metrics import auc

SPLITS = 20
PLACE = ["decimalLongitude", "decimalLatitude"]


def ours(model: str, points: pd.DataFrame, splits: np.ndarray) -> tuple[float, float]:
    present, x = points.present.to_numpy(bool), points.drop(columns=["present", *PLACE]).to_numpy(float)
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    suitability(model, x, present, x, seed=0)
    started = time.process_time()
    # biomod2 predicts at its training points as well, so this does too.
    aucs = [
        auc(suitability(model, x[train], present[train], x, seed)[~train], present[~train])
        for seed, train in enumerate(splits)
    ]
    return (time.process_time() - started) / len(splits), float(np.mean(aucs))


def theirs(model: str, points: pd.DataFrame, splits: np.ndarray) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        points.to_csv(Path(folder, "points.csv"), index=False)
        pd.DataFrame(splits.T.astype(int)).to_csv(Path(folder, "splits.csv"), index=False)
        command = ["Rscript", str(Path(__file__).resolve().with_suffix(".R")), folder, model]
        seconds, mean_auc = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[-2:]
    return float(seconds), float(mean_auc)


def compare(region: Path, taxa: list[str]) -> pd.DataFrame:
    records, background = pd.read_csv(region / "records.csv"), pd.read_csv(region / "environment.csv")
    # biomod2's GAM fails on a variable with few distinct values.
    columns = PLACE + list(background.drop(columns=PLACE).nunique().nlargest(10).index)
    rows = []
    for taxon in taxa or records.scientificName.value_counts().index[:4]:
        presences = records.loc[records.scientificName == taxon, columns]
        absences = background[columns].sample(len(presences), random_state=0)
        points = pd.concat([presences.assign(present=1), absences.assign(present=0)])[["present", *columns]]
        splits = np.random.default_rng(0).random((SPLITS, len(points))) < 0.7
        for our_name, their_name in {"gam": "GAM", "forest": "RF"}.items():
            figures = *ours(our_name, points, splits), *theirs(their_name, points, splits)
            rows.append((taxon, len(presences), our_name, *figures))
    table = pd.DataFrame(rows, columns=["taxon", "presences", "model", "cpu_s", "auc", "biomod2_cpu_s", "biomod2_auc"])
    return table.assign(times_faster=table.biomod2_cpu_s / table.cpu_s, auc_gain=table.auc - table.biomod2_auc)


if __name__ == "__main__":
    with threadpool_limits(1):
        print(compare(Path(sys.argv[1]), sys.argv[2:]).round(3).to_string(index=False))
