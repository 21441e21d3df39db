"""What each kind of evidence adds to plausibility, and what curation and the correction for effort add to prediction.

usage: plausibility.py TASK_DIR...

A task has records.csv with planted errors, benchmark.csv, environment.csv, sites.csv, and in answers/ errors.csv and
presence.csv.gz. Every figure is a mean over the tasks, for the species that were surveyed.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score, roc_curve

import sdmqc
from sdmqc.store.folder import Folder


class Task:
    def __init__(self, folder, scratch):
        self.folder, self.scratch, self.runs = folder, scratch, 0
        self.records = pd.read_csv(folder / "records.csv", dtype=str)
        self.kind = pd.read_csv(folder / "answers/errors.csv").set_index("occurrenceID").kind
        self.surveys = pd.read_csv(folder / "answers/presence.csv.gz", dtype={"locationID": str})

    def some(self, errors=1.0, genuine=1.0, without=None):
        """A random part of the records."""
        kind = self.records.occurrenceID.map(self.kind)
        share = np.where(kind == "genuine", genuine, errors) * (kind != without)
        return self.records[np.random.default_rng(0).random(len(kind)) < share]

    def curate(self, records=None, inputs=("benchmark", "environment"), **settings):
        self.runs += 1
        path, out = self.scratch / "records.csv", self.scratch / str(self.runs)
        (self.records if records is None else records).to_csv(path, index=False)
        sdmqc.run(path, out=out, **{name: self.folder / f"{name}.csv" for name in inputs}, **settings)
        return out

    def verdicts(self, out):
        with Folder(out).open_curated() as db:
            found = db.sql("SELECT occurrenceID, scientificName, status, plausibility FROM records").df()
        found = found[found.scientificName.isin(self.surveys.scientificName) & found.occurrenceID.isin(self.kind.index)]
        return found.set_index("occurrenceID").join(self.kind)

    def detection(self, out):
        found = self.verdicts(out)
        wrong, held = found.kind != "genuine", found.status != "accepted"
        figures = {"errors_held": held[wrong].mean(), "genuine_held": held[~wrong].mean()}
        if wrong.any():
            false_alarms, caught, _ = roc_curve(wrong, -found.plausibility.fillna(1))
            figures["found_at_5pct"] = np.interp(0.05, false_alarms, caught)
            figures |= {"share_wrong": wrong.mean(), "share_estimated": 1 - found.plausibility.mean()}
        return figures

    def auc(self, out, **settings):
        predicted = sdmqc.predict(self.folder / "sites.csv", out=out, plausibility=settings)
        sites = self.surveys.merge(predicted.rename(columns={"taxon": "scientificName"}), how="left").fillna(0)
        aucs = [roc_auc_score(each.present, each.suitability) for _, each in sites.groupby("scientificName")]
        return {"survey_auc": np.mean(aucs)}

    def changed(self, out, other):
        statuses = self.verdicts(out).join(self.verdicts(other).status.rename("then"), how="inner")
        return {"verdicts_changed": (statuses.status != statuses.then).mean()}


def measure(task):
    default, uncurated = task.curate(), task.curate(checks={"implausible_record": {"effect": "off"}})
    yield "default", task.detection(default) | task.auc(default)
    yield "no correction for effort", task.auc(default, effort_correction=0)
    yield "no curation", task.auc(uncurated)
    yield "neither", task.auc(uncurated, effort_correction=0)
    yield "position alone", task.detection(task.curate(inputs=()))
    yield "position and benchmark", task.detection(task.curate(inputs=["benchmark"]))
    yield "position and environment", task.detection(task.curate(inputs=["environment"]))
    yield "another seed", task.detection(task.curate(seed=1))
    yield "no errors", task.detection(task.curate(task.some(errors=0)))
    yield "a quarter of the errors", task.detection(task.curate(task.some(errors=0.25)))
    yield "no misplaced records", task.detection(task.curate(task.some(without="misplaced")))
    thinned = task.curate(task.some(errors=0.2, genuine=0.2))
    yield "a fifth of the records", task.detection(thinned) | task.auc(thinned)
    yield "1% of the records withdrawn", task.changed(default, task.curate(task.some(errors=0.99, genuine=0.99)))


if __name__ == "__main__":
    rows = []
    for folder in map(Path, sys.argv[1:]):
        with TemporaryDirectory() as scratch:
            rows += [{"case": case} | figures for case, figures in measure(Task(folder, Path(scratch)))]
    print(pd.DataFrame(rows).groupby("case", sort=False).mean().round(3).to_string(na_rep=""))
