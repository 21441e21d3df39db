"""Fill the tables of the staged `curated.duckdb`."""

from collections.abc import Iterator
from contextlib import contextmanager

from sdmqc.night import Night
from sdmqc.store import sql
from sdmqc.store.folder import STORAGE_VERSION


@contextmanager
def writing_snapshot(night: Night) -> Iterator[sql.Database]:
    """One transaction in the staged file."""
    night.db.execute(f"ATTACH {sql.text(night.staging.curated)} AS curated (STORAGE_VERSION '{STORAGE_VERSION}')")
    try:
        with night.db.cursor() as db:
            db.execute("USE curated; BEGIN")
            yield db
            db.execute("COMMIT; CHECKPOINT curated")
    finally:
        night.db.execute("DETACH curated")


def shared_columns(db: sql.Database, source: str) -> dict[str, str]:
    """The type of each column that the curation team may see."""
    rows = db.sql(f"FROM {source}")
    # iNaturalist lends a project its observers' private places on the promise that they go no further.
    columns = zip(rows.columns, map(str, rows.types), strict=True)
    return {column: kind for column, kind in columns if not column.lower().startswith("private_")}


def widen(db: sql.Database, table: str, source: str) -> None:
    """Add the columns that the user's files gave the source."""
    declared = db.sql(f"FROM {table}").columns
    for column, kind in shared_columns(db, source).items():
        if column not in declared:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {sql.name(column)} {kind}")


def fill(db: sql.Database, table: str, source: str, where: str = "true") -> None:
    declared = db.sql(f"FROM {table}").columns
    columns = ", ".join(sql.name(column) for column in db.sql(f"FROM {source}").columns if column in declared)
    db.execute(f"INSERT INTO {table} BY NAME SELECT {columns} FROM {source} WHERE {where}")
