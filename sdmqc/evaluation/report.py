"""The evaluation as HTML: an index of conclusions, and a page of figures for each taxon."""

import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from sdmqc.evaluation.conclusions import verdict_on
from sdmqc.evaluation.design import ANNEALED, RANDOM
from sdmqc.evaluation.study import Study
from sdmqc.evaluation.surfaces import RAMP, Surface
from sdmqc.evaluation.tables import DECLARATIONS
from sdmqc.report.pages import environment
from sdmqc.store import sql

TRAINING_SETS = {
    "benchmark": "Benchmark",
    "opportunistic": "Opportunistic",
    "both": "All the records",
    ANNEALED: "Benchmark + annealed",
    RANDOM: "Benchmark + random",
    "model_set": "Model set",
    "model_set+s1": "s1: anywhere",
    "model_set+s2": "s2: unoccupied",
    "model_set+s3": "s3: by effort",
}
MODELS = {"glm": "GLM", "gam": "GAM", "maxent": "Maxent", "svm": "SVM", "forest": "Forest", "ensemble": "Ensemble"}
SURVEY_SETS = {
    "unfiltered": "All surveys",
    "repeat_visits": "Revisited sites",
    "spaced": "Spaced sites",
    "effort": "Sites with enough effort",
    "target_species": "Sites with a target species",
    "completed": "Completed surveys",
}
LABELS = TRAINING_SETS | MODELS | SURVEY_SETS | {"internal": "Own held-out records"}


def write_report(results: sql.Database, study: Study, folder: Path) -> Path:
    pages = environment(Path(__file__).with_name("templates"))
    pages.globals.update(study=study, surface=Surface(study.map.xy_m), ramp=RAMP, pivot=_pivot, verdict_on=verdict_on)
    pages.filters.update(shown=_shown, quartiles=lambda values: np.percentile(values, [0, 25, 50, 75, 100]).tolist())
    pages.globals["labels"], pages.filters["label"] = LABELS, LABELS.__getitem__
    tables = {file.stem.partition("_")[2] or "aucs": results.table(file.stem).df() for file in DECLARATIONS}
    taxa = tables.pop("taxa")
    evaluated = taxa[taxa.verdict != "skipped"]

    shutil.rmtree(folder / "taxa", ignore_errors=True)
    (folder / "taxa").mkdir()
    for number, taxon in enumerate(evaluated.itertuples(), start=1):
        own = {topic: table[table.taxon == taxon.taxon] for topic, table in tables.items()}
        pages.get_template("taxon.html").stream(taxon=taxon, **own).dump(str(folder / f"taxa/{number}.html"), "utf-8")
    overview = {"taxa": evaluated, "skipped": taxa[taxa.verdict == "skipped"], "verdicts": Counter(evaluated.verdict)}
    pages.get_template("index.html").stream(overview | tables).dump(str(folder / "index.html"), "utf-8")
    return folder / "index.html"


def _pivot(table: pd.DataFrame, rows: str, columns: str, values: str) -> pd.DataFrame:
    """The mean of `values`, with rows and columns in the order in which they first occur."""
    means = table.groupby([rows, columns])[values].mean().unstack()
    return means.reindex(index=table[rows].unique(), columns=table[columns].unique()).dropna(how="all")


def _shown(value: float, form: str = ".3f") -> str:
    return "" if pd.isna(value) else format(value, form)
