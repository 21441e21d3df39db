"""`curated.duckdb`: the night's tables as a snapshot for SQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sdmqc.bundled import WAREHOUSE
from sdmqc.ingest.interpreting.contracts import validate_sample
from sdmqc.night import Night
from sdmqc.publish import contracts
from sdmqc.publish.snapshot import fill, widen, writing_snapshot
from sdmqc.store import sql
from sdmqc.store.folder import Folder
from sdmqc.store.schema import create_table

# Each folder of declarations, and the database whose tables of the same names fill them. An evaluation takes long
# and is run seldom, so its tables outlive the night that they were made for.
ORIGINS = {"published": "memory", "views": "memory", "evaluation": "previous"}
FROM_WAREHOUSE = {"runs", "changes", "decisions", "check_history", "versions"}
# The user's files give these their other columns.
OPEN_ENDED = {"environment_values", "background"}
ROWS_AT_ONCE = 2_000_000


def write_records(night: Night) -> None:
    """Add the records, with their measures and verdicts, to the snapshot for SQL."""
    with writing_snapshot(night) as db:
        create_table(db, WAREHOUSE / "published/records.sql")
        # In parts, since the hash tables of all its joins must fit in memory together.
        parts = f"SELECT min(row_id), max(row_id) FROM memory.records GROUP BY row_id // {ROWS_AT_ONCE} ORDER BY 1"
        for first, last in db.sql(parts).fetchall():
            fill(db, "records", "memory.measured", f"row_id BETWEEN {first} AND {last}")
        validate_sample(db, contracts.RECORDS)


def write_curated(night: Night) -> None:
    """Finish the snapshot for SQL."""
    with _last_nights_attached(night), writing_snapshot(night) as db:
        written = _tables(db, "curated")
        for folder, origin in ORIGINS.items():
            files = sorted((WAREHOUSE / folder).glob("*.sql"))
            _publish(db, [file for file in files if file.stem not in written], origin)
        validate_sample(db, contracts.FLAGS)
        validate_sample(db, contracts.SITE_STATUS)
    # Opened read-write, the file would get a log that the next night's file could not replay.
    night.staging.curated.chmod(0o444)


@contextmanager
def _last_nights_attached(night: Night) -> Iterator[None]:
    """As `previous`, which is empty before the first publication."""
    previous = Folder(night.settings.out).curated
    night.db.execute(
        f"ATTACH {sql.text(previous)} AS previous (READ_ONLY)" if previous.exists() else "ATTACH ':memory:' AS previous"
    )
    try:
        yield
    finally:
        night.db.execute("DETACH previous")


def _publish(db: sql.Database, files: list[Path], origin: str) -> None:
    made = _tables(db, origin)
    for file in files:
        table = create_table(db, file)
        if table.name in FROM_WAREHOUSE:
            fill(db, table.name, f"warehouse.{table.name}")
        elif table.name in made and table.kind == "TABLE":
            if table.name in OPEN_ENDED:
                widen(db, table.name, f"{origin}.{table.name}")
            fill(db, table.name, f"{origin}.{table.name}")


def _tables(db: sql.Database, database: str) -> set[str]:
    return {name for (name,) in db.sql(f"SHOW TABLES FROM {database}").fetchall()}
