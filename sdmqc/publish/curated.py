"""`curated.duckdb`: the night's tables as a snapshot for SQL."""

from pathlib import Path

from sdmqc.bundled import WAREHOUSE
from sdmqc.night import Night
from sdmqc.publish.contracts import check_contracts
from sdmqc.store import sql
from sdmqc.store.folder import STORAGE_VERSION, Folder
from sdmqc.store.schema import create_table

# Each folder of declarations, and the database whose tables of the same names fill them. An evaluation takes long
# and is run seldom, so its tables outlive the night that they were made for.
ORIGINS = {"published": "memory", "views": "memory", "evaluation": "previous"}
FILLED_FROM = {
    "records": "memory.measured",
    "runs": "warehouse.runs",
    "changes": "warehouse.changes",
    "decisions": "warehouse.decisions",
    "check_history": "warehouse.check_history",
    "versions": "warehouse.versions",
}
# These are joins, whose hash tables must all fit in memory together, so they are filled a part at a time.
JOINED = {"records", "source_rows"}
ROWS_AT_ONCE = 2_000_000
# The user's files give these their other columns.
OPEN_ENDED = {"source_rows", "environment_values", "background"}


def write_curated(night: Night) -> None:
    night.staging.curated.unlink(missing_ok=True)
    previous = Folder(night.settings.out).curated
    night.db.execute(f"ATTACH {sql.text(night.staging.curated)} AS curated (STORAGE_VERSION '{STORAGE_VERSION}')")
    night.db.execute(
        f"ATTACH {sql.text(previous)} AS previous (READ_ONLY)" if previous.exists() else "ATTACH ':memory:' AS previous"
    )
    try:
        with night.db.cursor() as db:
            db.execute("USE curated; BEGIN")
            for folder, origin in ORIGINS.items():
                _publish(db, sorted((WAREHOUSE / folder).glob("*.sql")), origin)
            db.execute("COMMIT; CHECKPOINT curated")
            check_contracts(db)
    finally:
        night.db.execute("DETACH curated; DETACH previous")
    # Opened read-write, the file would get a log that the next night's file could not replay.
    night.staging.curated.chmod(0o444)


def _publish(db: sql.Database, files: list[Path], origin: str) -> None:
    made = {name for (name,) in db.sql(f"SHOW TABLES FROM {origin}").fetchall()}
    for file in files:
        table = create_table(db, file)
        if table.name in FILLED_FROM or (table.name in made and table.kind == "TABLE"):
            _fill(db, table.name, FILLED_FROM.get(table.name, f"{origin}.{table.name}"))


def _fill(db: sql.Database, table: str, source: str) -> None:
    declared, rows = set(db.sql(f"FROM {table}").columns), db.sql(f"FROM {source}")
    for column, kind in zip(rows.columns, rows.types, strict=True):
        # iNaturalist lends a project its observers' private places on the promise that they go no further.
        if table in OPEN_ENDED and column not in declared and not column.lower().startswith("private_"):
            db.execute(f"ALTER TABLE {table} ADD COLUMN {sql.name(column)} {kind}")
            declared.add(column)
    columns = ", ".join(sql.name(column) for column in rows.columns if column in declared)
    for part in _parts(db) if table in JOINED else ["true"]:
        db.execute(f"INSERT INTO {table} BY NAME SELECT {columns} FROM {source} WHERE {part}")


def _parts(db: sql.Database) -> list[str]:
    query = f"SELECT min(row_id), max(row_id) FROM warehouse.versions GROUP BY row_id // {ROWS_AT_ONCE} ORDER BY 1"
    return [f"row_id BETWEEN {first} AND {last}" for first, last in db.sql(query).fetchall()]
