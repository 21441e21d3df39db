"""Begin `curated.duckdb` with the sources' own text, which is slow to compress and mostly what it was last night."""

import shutil

from sdmqc import __version__
from sdmqc.bundled import WAREHOUSE
from sdmqc.night import Night
from sdmqc.publish.snapshot import fill, shared_columns, widen, writing_snapshot
from sdmqc.store import sql
from sdmqc.store.folder import Folder
from sdmqc.store.schema import create_table

TONIGHT = "memory.source_rows"
RUN = "run_id, started, seconds, version, records"


def write_source_rows(night: Night) -> None:
    """Start the snapshot for SQL with the current rows as their sources wrote them."""
    night.staging.curated.unlink(missing_ok=True)
    if _can_amend(night):
        shutil.copyfile(Folder(night.settings.out).curated, night.staging.curated)
        with writing_snapshot(night) as db:
            _amend(db)
    else:
        with writing_snapshot(night) as db:
            create_table(db, WAREHOUSE / "published/source_rows.sql")
            widen(db, "source_rows", TONIGHT)
            fill(db, "source_rows", TONIGHT)


def _can_amend(night: Night) -> bool:
    """Whether last night's file has tonight's columns, and came from this warehouse: a restored one reuses row ids."""
    out = Folder(night.settings.out)
    if not out.curated.exists():
        return False
    with out.open_curated() as previous:
        columns = previous.sql("FROM source_rows").columns
        last = sql.rows(previous, f"SELECT {RUN} FROM runs ORDER BY run_id DESC LIMIT 1")[0]
    ours = sql.rows(night.db, f"SELECT {RUN} FROM warehouse.runs")
    return last in ours and last["version"] == __version__ and columns == list(shared_columns(night.db, TONIGHT))


def _amend(db: sql.Database) -> None:
    newest = sql.scalar(db, "SELECT coalesce(max(row_id), 0) FROM source_rows")
    db.execute("DELETE FROM source_rows WHERE row_id IN (SELECT row_id FROM warehouse.versions WHERE ended_run > 0)")
    fill(db, "source_rows", TONIGHT, f"row_id > {newest}")
    others = "FROM information_schema.tables WHERE table_catalog = 'curated' AND table_name <> 'source_rows'"
    for other in sql.rows(db, others):
        kind = "VIEW" if other["table_type"] == "VIEW" else "TABLE"
        db.execute(f"DROP {kind} curated.{sql.name(other['table_schema'])}.{sql.name(other['table_name'])}")
