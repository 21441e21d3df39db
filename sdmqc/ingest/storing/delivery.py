"""The first stage: store tonight's files, and account for every row in them."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from sdmqc import __version__
from sdmqc.errors import InputError
from sdmqc.ingest.conditions import matching
from sdmqc.ingest.formats import recognise
from sdmqc.ingest.interpreting.statement import define_macros
from sdmqc.ingest.reading import Delivery, load
from sdmqc.ingest.reading.containers import files_in
from sdmqc.ingest.reading.table import Table
from sdmqc.ingest.storing.history import current_layouts
from sdmqc.ingest.storing.inputs import describe_files, rename_files
from sdmqc.ingest.storing.revision import Revision
from sdmqc.night import Night
from sdmqc.settings import Settings
from sdmqc.settings.sources import Source
from sdmqc.store import sql
from sdmqc.store.sql import Database

# Turns a source's files into tables of text, given a folder to work in.
Reader = Callable[[Source, Night, Path], Delivery]
FATES = ("added", "edited", "unchanged", "repeats", "quarantined", "filtered")


def deliver_sources(night: Night, read_posts: Reader) -> None:
    """Make `source_rows`, `deliveries`, `inputs` and `quarantine`."""
    db = night.db
    define_macros(db)
    for name, source in sorted(night.settings.all_sources().items()):
        if source.paths:
            _deliver_source(night, name, source, read_posts if source.posts else None)
        else:
            _update_settings(db, name, source)
    _require_rows(night)
    for (note,) in db.execute("SELECT unnest(notes) FROM (FROM warehouse.sources ORDER BY source)").fetchall():
        night.note(note)
    night.store("deliveries", f"SELECT * EXCLUDE (run_id) FROM warehouse.deliveries WHERE run_id = {night.run_id}")
    night.store("inputs", "FROM warehouse.inputs ORDER BY source, file")
    night.store("quarantine", "FROM warehouse.quarantine ORDER BY source, file, line")
    hidden = '"@record_id", "@key", "@shares_key"'
    rows = " UNION ALL BY NAME ".join(f"SELECT * EXCLUDE ({hidden}) FROM ({each.rows})" for each in current_layouts(db))
    db.execute(f"CREATE OR REPLACE VIEW source_rows AS {rows or 'SELECT 0::BIGINT AS row_id LIMIT 0'}")


def _require_rows(night: Night) -> None:
    """A file without rows is no fault beside other records, and the gate sees to one that has lost its own."""
    stored = "SELECT sum(rows_read + before) FROM warehouse.deliveries"
    if sql.scalar(night.db, stored) == 0 and not any(each.posts for each in night.settings.all_sources().values()):
        file = sql.scalar(night.db, "SELECT min(file) FROM warehouse.inputs")
        raise InputError(f"{file} has a header but no rows. Export it again.")


def checksums(paths: Iterable[Path]) -> dict[Path, str]:
    """The SHA-256 of each file, those in folders included."""
    try:
        found = {file: file.stat() for path in paths for file in files_in(path)}
        return {file: _sha256(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in found.items()}
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None


@cache
def _sha256(file: Path, *stamp: int) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _deliver_source(night: Night, name: str, source: Source, reader: Reader | None) -> None:
    db, sums = night.db, checksums(source.paths)
    settings = source.model_dump_json(exclude={"paths"}, exclude_defaults=True)
    fingerprint = json.dumps([sorted(sums.values()), settings, _context(night, source), __version__])
    known = sql.rows(db, "SELECT notes FROM warehouse.sources WHERE source = ? AND fingerprint = ?", name, fingerprint)
    if known:
        counts, notes = _counts_if_unchanged(db, name), known[0]["notes"]
        rename_files(db, name, sums)
    else:
        counts, notes = _store(night, name, source, sums, reader)
    db.execute("INSERT OR REPLACE INTO warehouse.sources VALUES (?, ?, ?, ?)", [name, settings, fingerprint, notes])
    counts["rows_read"] = sum(counts[kind] for kind in FATES)
    db.execute("DELETE FROM warehouse.deliveries WHERE run_id = ? AND source = ?", [night.run_id, name])
    row = {"run_id": night.run_id, "source": name, "role": source.role} | counts
    db.execute("INSERT INTO warehouse.deliveries BY NAME SELECT unnest(?)", [row])


def _context(night: Night, source: Source) -> list[Any]:
    """What else decides which rows a source's files give."""
    settings = night.settings
    context: list[Any] = [settings.append, [path.name for path in _other_inputs(settings, source)]]
    if source.posts:
        lists = checksums(filter(None, [settings.checklist, settings.posts.gazetteer]))
        stored = None if settings.checklist else sql.scalar(night.db, "SELECT md5(lines) FROM warehouse.checklist")
        context += [settings.posts.model_dump_json(), stored, *lists.values()]
    return context


def _other_inputs(settings: Settings, source: Source) -> list[Path]:
    """The paths inside a source's folders that the settings name for another purpose."""

    def paths(value: Any) -> Iterator[Path]:
        if isinstance(value, Path):
            yield value
        elif isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                yield from paths(item)

    named = set(paths(settings.model_dump())) - set(source.paths)
    return sorted(path for path in named if not set(source.paths).isdisjoint(path.parents))


def _store(
    night: Night, name: str, source: Source, sums: dict[Path, str], reader: Reader | None
) -> tuple[dict[str, int], list[str]]:
    db, revision = night.db, Revision(night.db, name, night.run_id, night.settings.append)

    def wanted(table: Table) -> str:
        if not source.where:
            return table.query
        return matching(db, table.query, table.columns, source.where, f"sources.{name}.where")

    def take(*, trusting: bool) -> tuple[Delivery, int]:
        with TemporaryDirectory(dir=night.staging.root) as scratch:
            if reader:
                delivery = reader(source, night, Path(scratch))
            else:
                delivery = load(
                    db, source, Path(scratch), trusting=trusting, other_inputs=_other_inputs(night.settings, source)
                )
            revision.begin()
            taken = {table: revision.take(wanted(table), recognise(table.columns, source)) for table in delivery.tables}
            offered = {table: table.count(db) for table in taken} if source.where else taken
            describe_files(db, name, source, delivery, offered, sums)
        return delivery, sum(offered.values()) - sum(taken.values())

    try:
        # A fault in reading must not be blamed on `where`.
        delivery, filtered = take(trusting=not source.where)
    except duckdb.InvalidInputException:
        delivery, filtered = take(trusting=False)
    quarantined = sum(len(table.quarantined) for table in delivery.as_read)
    return revision.commit() | {"quarantined": quarantined, "filtered": filtered}, list(dict.fromkeys(delivery.notes))


def _counts_if_unchanged(db: Database, name: str) -> dict[str, int]:
    query = """
        SELECT repeats, quarantined, filtered, before + added - withdrawn AS before,
            0 AS added, 0 AS edited, 0 AS withdrawn, added + edited + unchanged AS unchanged
        FROM warehouse.deliveries WHERE source = ? ORDER BY run_id DESC"""
    return sql.rows(db, query, name)[0]


def _update_settings(db: Database, name: str, source: Source) -> None:
    """A source without files keeps its rows, and those of its settings that are not given anew."""
    if stored := sql.scalar(db, "SELECT settings FROM warehouse.sources WHERE source = ?", name):
        before = json.loads(stored)
        settings = before | source.model_dump(mode="json", exclude={"paths"}, exclude_unset=True)
        for key in ("where", "sheet", "encoding"):
            if settings.get(key) != before.get(key):
                raise InputError(f"sources.{name}.{key} applies as files are read. Name the source's files too.")
        db.execute("UPDATE warehouse.sources SET settings = ? WHERE source = ?", [json.dumps(settings), name])
