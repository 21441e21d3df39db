"""Write the simulated scheme's files, curate them twice, and compare the verdicts with the truth."""

import shutil

import pandas as pd
import yaml

from sdmqc.api import run
from sdmqc.demo.scheme import Scheme
from sdmqc.errors import InputError
from sdmqc.nightly.summary import Summary
from sdmqc.store import sql
from sdmqc.store.folder import Folder

SETTINGS = {
    "scheme": {"name": "Simulated amphibian atlas"},
    "records": "records.csv",
    "benchmark": "benchmark.csv",
    "surveys": "surveys.csv",
    "checklist": "checklist.csv",
    "environment": "environment",
}
NEW_ON_SECOND_NIGHT = 150


def run_demo(out: Folder, seed: int = 0) -> Summary:
    _clear(out)
    scheme, inputs = Scheme(seed), out.simulated
    scheme.landscape.write_rasters(inputs / "environment")
    planted = scheme.records()
    records = planted.drop(columns="planted")
    tables = {
        "records": _a_night_earlier(records),
        "benchmark": scheme.benchmark(),
        "surveys": scheme.surveys(),
        "checklist": scheme.checklist(),
        "planted_errors": planted.loc[planted.planted != "", ["occurrenceID", "planted"]],
    }
    for name, table in tables.items():
        table.to_csv(inputs / f"{name}.csv", index=False)
    config = inputs / "sdmqc.yaml"
    config.write_text("# Every record here is simulated.\n" + yaml.dump(SETTINGS, sort_keys=False), encoding="utf-8")
    run(config=config, out=out.root)
    records.to_csv(inputs / "records.csv", index=False)
    return run(config=config, out=out.root)


def errors_found(out: Folder) -> list[tuple[str, int, int]]:
    """For each kind of planted error: how many there are, and how many were rejected, held or excluded for it."""
    with out.open_curated() as db:
        return db.sql(
            f"""SELECT coalesce(planted, 'none (false alarms)'), count(*),
                    count_if(status <> 'accepted' OR list_has_any(flags, ['duplicate_record', 'imprecise_coordinates']))
                FROM records LEFT JOIN read_csv({sql.text(out.simulated / "planted_errors.csv")}) USING (occurrenceID)
                WHERE role = 'opportunistic' GROUP BY planted ORDER BY planted"""
        ).fetchall()


def _a_night_earlier(records: pd.DataFrame) -> pd.DataFrame:
    """Without the latest records, and with three slips that their observers mend by the second night."""
    earlier = records.iloc[:-NEW_ON_SECOND_NIGHT].copy()
    earlier.loc[[100, 200, 300], "decimalLongitude"] *= -1
    return earlier


def _clear(out: Folder) -> None:
    if out.warehouse.exists() and not out.simulated.is_dir():
        raise InputError(f"{out.root} holds real records. Give the demo a folder of its own with --out.")
    with out.lock():
        shutil.rmtree(out.simulated, ignore_errors=True)
        for database in (out.warehouse, out.curated):
            database.unlink(missing_ok=True)
