"""`curated.duckdb`: the night's tables as a snapshot for SQL."""

from pathlib import Path

from sdmqc.bundled import WAREHOUSE
from sdmqc.night import Night
from sdmqc.publish.schema import create_table
from sdmqc.store import sql
from sdmqc.store.folder import STORAGE_VERSION, Folder

# Published tables are filled from the working table of the same name, but for these.
FILLED_FROM = {
    "records": "memory.measured",
    "runs": "warehouse.runs",
    "changes": "warehouse.changes",
    "decisions": "warehouse.decisions",
    "check_history": "warehouse.check_history",
    "versions": "warehouse.versions",
}
# The user's files give these their other columns.
OPEN_ENDED = {"source_rows", "environment_values", "background"}


def write_curated(night: Night) -> None:
    db = night.db
    night.staging.curated.unlink(missing_ok=True)
    db.execute(f"ATTACH {sql.text(night.staging.curated)} AS curated (STORAGE_VERSION '{STORAGE_VERSION}')")
    try:
        for file in sorted((WAREHOUSE / "published").glob("*.sql")):
            _publish(db, file)
        db.execute("USE curated")
        for file in sorted((WAREHOUSE / "views").glob("*.sql")):
            create_table(db, file)
        _carry_evaluation_over(db, Folder(night.settings.out).curated)
        db.execute("CHECKPOINT curated")
    finally:
        db.execute("USE memory; DETACH curated")
    # Opened read-write, the file would get a log that the next night's file could not replay.
    night.staging.curated.chmod(0o444)


def _publish(db: sql.Database, file: Path) -> None:
    db.execute("USE curated")
    table = create_table(db, file)
    db.execute("USE memory")
    if table.name not in FILLED_FROM and not sql.has_table(db, table.name):
        return
    source = db.sql(f"FROM {FILLED_FROM.get(table.name, f'memory.{table.name}')}")
    declared = set(db.sql(f"FROM curated.{table.name}").columns)
    for column, kind in zip(source.columns, source.types, strict=True):
        # iNaturalist lends a project its observers' private places on the promise that they go no further.
        if table.name in OPEN_ENDED and column not in declared and not column.lower().startswith("private_"):
            db.execute(f"ALTER TABLE curated.{table.name} ADD COLUMN {sql.name(column)} {kind}")
            declared.add(column)
    columns = ", ".join(sql.name(column) for column in source.columns if column in declared)
    db.execute(f"INSERT INTO curated.{table.name} BY NAME SELECT {columns} FROM ({source.sql_query()})")


def _carry_evaluation_over(db: sql.Database, previous: Path) -> None:
    """An evaluation takes long and is run seldom, so its tables outlive the night that they were made for."""
    files = sorted((WAREHOUSE / "evaluation").glob("*.sql"))
    tables = [create_table(db, file).name for file in files]
    if not previous.exists():
        return
    db.execute(f"ATTACH {sql.text(previous)} AS previous (READ_ONLY)")
    stored = {name for (name,) in db.sql("SHOW TABLES FROM previous").fetchall()}
    for table in stored.intersection(tables):
        db.execute(f"INSERT INTO {table} BY NAME FROM previous.{table}")
    db.execute("DETACH previous")
