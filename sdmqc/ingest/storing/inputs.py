"""The account of each source's files: their checksums, their rows, and what was quarantined."""

from pathlib import Path

from sdmqc.ingest.formats import recognise
from sdmqc.ingest.reading import Delivery
from sdmqc.ingest.reading.table import Table
from sdmqc.settings.sources import Source
from sdmqc.store import sql
from sdmqc.store.sql import Database


def describe_files(
    db: Database, name: str, source: Source, delivery: Delivery, counted: dict[Table, int], sums: dict[Path, str]
) -> None:
    """Replace the source's rows in `inputs` and `quarantine`. Tables in `counted` need not be read again."""
    for account in ("inputs", "quarantine"):
        db.execute(f"DELETE FROM warehouse.{account} WHERE source = ?", [name])
    by_origin: dict[Path, list[Table]] = {}
    for table in delivery.as_read:
        by_origin.setdefault(table.file.origin, []).append(table)
    for origin, tables in by_origin.items():
        readable = sum(counted.get(table) or table.count(db) for table in tables)
        quarantined = sum(len(table.quarantined) for table in tables)
        file = [name, origin.name, sums[origin], origin.stat().st_size, recognise(tables[-1].columns, source).name]
        rows = [readable + quarantined, quarantined, any(table.ends_mid_row for table in tables)]
        db.execute("INSERT INTO warehouse.inputs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", file + rows)
    _quarantine(db, name, delivery.as_read)


def rename_files(db: Database, name: str, sums: dict[Path, str]) -> None:
    """Follow files that came again under other names, as dated exports do."""
    names = {checksum: path.name for path, checksum in sums.items()}
    unrenamed = {path.name for path in sums}
    for row in sql.rows(db, "SELECT file, sha256 FROM warehouse.inputs WHERE source = ?", name):
        if row["file"] not in unrenamed:
            change = [row["file"], names[row["sha256"]], name]
            db.execute("UPDATE warehouse.inputs SET file = $2 WHERE source = $3 AND file = $1", change)
            db.execute("UPDATE warehouse.quarantine SET file = replace(file, $1, $2) WHERE source = $3", change)


def _quarantine(db: Database, name: str, tables: list[Table]) -> None:
    rows = [(table.file.name, row.line, row.text, row.fault) for table in tables for row in table.quarantined]
    if rows:
        import pyarrow

        columns = [list(column) for column in zip(*rows, strict=True)]
        db.register("unreadable", pyarrow.table(columns, names=["file", "line", "text", "reason"]))
        db.execute("INSERT INTO warehouse.quarantine SELECT ?, * FROM unreadable", [name])
        db.unregister("unreadable")
