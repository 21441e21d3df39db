"""Set the common test apart, and curate again without it, so that it takes no part in selection."""

import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdmqc import terminal
from sdmqc.errors import InputError
from sdmqc.evaluation.engine import Mask
from sdmqc.evaluation.study import Places, Records, Study, Taxon, read_records
from sdmqc.geography.grid import place_on_grid
from sdmqc.history.provenance import fingerprint
from sdmqc.history.runs import published_fingerprint
from sdmqc.night.opening import open_night
from sdmqc.pipeline import BELIEVING, READING, SELECTING
from sdmqc.settings import Settings
from sdmqc.settings.loading import without_deliveries
from sdmqc.store import sql
from sdmqc.store.folder import Folder
from sdmqc.workers import seed_for

BLOCKS = "benchmark_blocks"
FOLDS = 4
MIN_BLOCKS = 5
Blocks = NDArray[np.int64]


@dataclass(frozen=True)
class Fold:
    """A test, the records that are hidden for it, and the background that may be learnt from."""

    test_set: str
    test: Places
    present: Mask
    block_m: float
    hidden: Records
    background: Places


def hold_out(study: Study, taxon: Taxon) -> list[Fold]:
    """One fold for the surveys, or else several of the benchmark's spatial blocks, or else none."""
    sets, wanted = taxon.surveys.sets, study.settings.evaluation.test_set
    if not sets:
        return list(_benchmark_blocks(study, taxon))
    test_set = wanted if wanted and wanted in sets else list(sets)[-1]
    rows, present = sets[test_set]
    sites, hidden = taxon.surveys.sites[rows], taxon.records[taxon.records.overlap_surveys]
    return [Fold(test_set, sites, present, block_side_m(sites, study.cell_m), hidden, study.background)]


def _benchmark_blocks(study: Study, taxon: Taxon) -> Iterator[Fold]:
    settings, records = study.settings.evaluation, taxon.records
    benchmark = study.one_per_cell(records[records.role == "benchmark"])
    if len(benchmark) < max(settings.min_presence_cells, settings.min_test_presences):
        return
    block_m = block_side_m(benchmark, study.cell_m)
    if len(np.unique(benchmark.cells(block_m))) < MIN_BLOCKS:
        return
    rng = np.random.default_rng(seed_for(study.settings.seed, taxon.name, BLOCKS))
    folds = deal_blocks([places.cells(block_m) for places in (benchmark, study.map, records, study.background)], rng)
    for fold in range(FOLDS):
        found, unlabelled, hidden, around = (of_places == fold for of_places in folds)
        test = Places(
            np.vstack([benchmark.xy_m[found], study.map.xy_m[unlabelled]]),
            np.vstack([benchmark.values[found], study.map.values[unlabelled]]),
        )
        if unlabelled.any() and not around.all():
            present = np.arange(len(test)) < found.sum()
            yield Fold(BLOCKS, test, present, block_m, records[hidden], study.background[~around])


def block_side_m(places: Places, cell_m: float) -> float:
    """A whole number of cells that cuts evenly spread places into about 25 blocks."""
    return cell_m * max(3, round(np.sqrt(places.xy_m.var(axis=0).sum()) / 2 / cell_m))


def deal_blocks(blocks: list[Blocks], rng: np.random.Generator) -> list[Blocks]:
    """A fold for each place, by its block. The first array's places are shared out as evenly as their blocks allow.

    >>> np.bincount(deal_blocks([np.array([7, 7, 8, 8, 3, 4, 5, 6])], np.random.default_rng(0))[0])
    array([2, 2, 2, 2])
    """
    names = np.unique(np.concatenate(blocks))
    fold_of, loads = rng.permutation(len(names)) % FOLDS, np.zeros(FOLDS, int)
    counts = np.bincount(np.searchsorted(names, blocks[0]))
    for block in sorted(rng.permutation(np.flatnonzero(counts)), key=lambda block: -counts[block]):
        fold_of[block] = loads.argmin()
        loads[fold_of[block]] += counts[block]
    return [fold_of[np.searchsorted(names, of_places)] for of_places in blocks]


def curate_without(folds: Mapping[str, list[Fold]], study: Study, scratch: Path) -> dict[str, list[Records]]:
    """For each taxon and fold, the records as the latest run would have judged them had it never seen the test.

    The published model set will not do: the test's records vouched for their neighbours there.
    One night hides a fold of every taxon, and all the surveys.
    """
    out = Folder(study.settings.out)
    as_run = Settings.model_validate(without_deliveries(out.latest_settings()))
    where = {"out": scratch, "compute": study.settings.compute, "environment": study.settings.environment}
    settings = as_run.model_copy(update=where)
    curated: dict[str, list[Records]] = {taxon: [] for taxon in folds}
    nights = range(max(map(len, folds.values()), default=0))
    scratch.mkdir(mode=0o700, exist_ok=True)
    try:
        shutil.copyfile(out.warehouse, Folder(scratch).warehouse)
        _check_unchanged(study, Folder(scratch).warehouse)
        for index in terminal.tracked(nights, "Curating without the test", len(nights)):
            hidden = {taxon: own[index].hidden for taxon, own in folds.items() if index < len(own)}
            for taxon, records in _replay(settings, hidden, study.cell_m).items():
                curated[taxon].append(records)
    finally:
        shutil.rmtree(scratch)
    return curated


def _check_unchanged(study: Study, warehouse: Path) -> None:
    """The training sets come from the warehouse and the files, but the test and background from the publication."""
    with sql.connect() as db:
        db.execute(f"ATTACH {sql.text(warehouse)} AS warehouse (READ_ONLY)")
        run_id = sql.scalar(db, "SELECT max(run_id) FROM warehouse.runs WHERE outcome <> 'held'")
        digest = published_fingerprint(db)["environment"]
    if run_id != study.run_id:
        raise InputError("The publication and the warehouse are of different runs. Evaluate again after `sdmqc run`.")
    if digest != fingerprint(Settings(environment=study.settings.environment), {})["environment"]:
        raise InputError("The environment's files differ from those of the last run. Run `sdmqc run` again first.")


def _replay(settings: Settings, hidden: Mapping[str, Records], cell_m: float) -> dict[str, Records]:
    cells = [
        pd.DataFrame({"taxon": taxon, "cell": records.cells(cell_m), "role": records.role})
        for taxon, records in hidden.items()
    ]
    with open_night(settings) as night:
        night.store("hidden_cells", pd.concat(cells).astype({"taxon": "str", "role": "str"}))
        for stage in READING + BELIEVING + SELECTING:
            stage(night)
            if stage is place_on_grid:
                night.db.execute(
                    """DELETE FROM empty_visits;
                       DELETE FROM records WHERE role = 'survey' OR row_id IN (
                           SELECT row_id FROM measured SEMI JOIN hidden_cells USING (taxon, cell, role)
                       )"""
                )
            if stage is BELIEVING[-1]:  # From here on, each taxon is on its own.
                night.db.execute(
                    "DELETE FROM records WHERE taxon IS NULL OR NOT list_contains(?, taxon)", [list(hidden)]
                )
        return {taxon: read_records(night.db, "measured", taxon) for taxon in hidden}
