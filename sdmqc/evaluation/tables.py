"""The `evaluation` tables: gathered in memory, then added to the publication."""

import shutil

import pandas as pd
from filelock import FileLock

from sdmqc.bundled import WAREHOUSE
from sdmqc.store import sql
from sdmqc.store.folder import Folder
from sdmqc.store.schema import create_table

DECLARATIONS = sorted((WAREHOUSE / "evaluation").glob("*.sql"))


def open_results() -> sql.Database:
    db = sql.connect()
    for file in DECLARATIONS:
        create_table(db, file)
    return db


def add_rows(db: sql.Database, topic: str, rows: pd.DataFrame, **labels: str) -> None:
    """Append to `evaluation_<topic>`, with those of the labels that it has columns for."""
    if len(rows):
        table = "evaluation" if topic == "aucs" else f"evaluation_{topic}"
        labels = {column: label for column, label in labels.items() if column in db.table(table).columns}
        db.append(table, rows.assign(**labels), by_name=True)


def publish_results(db: sql.Database, out: Folder) -> None:
    """Swap in a copy of `curated.duckdb` that has these tables. Its readers see all of them or none."""
    copy = out.root / ".evaluated.duckdb"
    # Unlike `out.lock()`, this waits for a night that is under way.
    with FileLock(out.root / ".lock"):
        for leftover in out.root.glob(f"{copy.name}*"):
            leftover.unlink()
        shutil.copyfile(out.curated, copy)
        db.execute(f"ATTACH {sql.text(copy)} AS curated; USE curated")
        for file in DECLARATIONS:
            db.execute(f"DROP TABLE IF EXISTS curated.{file.stem}")
            create_table(db, file)
            db.execute(f"INSERT INTO curated.{file.stem} FROM memory.{file.stem}")
        db.execute("CHECKPOINT curated; USE memory; DETACH curated")
        shutil.copymode(out.curated, copy)
        copy.replace(out.curated)
