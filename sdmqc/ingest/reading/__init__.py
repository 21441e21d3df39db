"""From a source's files to tables of text. Nothing here needs a warehouse."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from sdmqc.errors import InputError
from sdmqc.ingest.formats import recognise
from sdmqc.ingest.reading.events import join_events
from sdmqc.ingest.reading.files import Reader
from sdmqc.ingest.reading.table import Table
from sdmqc.ingest.reading.wide import lengthen, taxon_columns
from sdmqc.settings.sources import Source
from sdmqc.store.sql import Database


@dataclass(frozen=True)
class Delivery:
    as_read: list[Table]
    """The tables as the files have them."""
    tables: list[Table]
    """The same with a row for each record: events are joined, and wide tables made long."""
    notes: list[str]


def load(
    db: Database, source: Source, scratch: Path, *, trusting: bool = False, other_inputs: Collection[Path] = ()
) -> Delivery:
    """The tables' queries work in `db` for as long as `scratch` exists. The options are `Reader`'s."""
    reader = Reader(db, scratch, source.encoding, source.sheet, trusting, other_inputs)
    as_read = [table for path in outermost(source.paths) for table in reader.read(path)]

    def has(table: Table, *terms: str) -> bool:
        return any(map(recognise(table.columns, source).column, terms))

    named = [table for table in as_read if has(table, "scientificName", "vernacularName")]
    linked = [table for table in named if has(table, "eventID")]
    events = [table for table in as_read if linked and table not in named and has(table, "eventID")]
    tables = [table for table in named if not (events and table in linked)]
    tables += _with_events(db, linked, events, source, scratch) if events else []
    nameless = [table for table in as_read if table not in named + events]
    wide = {table: taxon_columns(db, table, recognise(table.columns, source)) for table in nameless}
    if source.taxon_columns and not any(wide.values()):
        raise InputError(f"taxon_columns: no table has the column {source.taxon_columns[0]!r} and no column of names.")
    tables += [lengthen(table, taxa, recognise(table.columns, source)) for table, taxa in wide.items() if taxa]
    rest = [table for table, taxa in wide.items() if not taxa]
    # Downloads come with lists of codes. A table with dates may be records whose column of names was not recognised.
    left_out = [table for table in rest if tables and not has(table, "eventDate", "year", "occurrenceID")]
    tables += [table for table in rest if table not in left_out]
    notes = [f"{table.file.name} has no column of names or dates, and was left out." for table in left_out]
    return Delivery(as_read, tables, notes + [note for table in as_read + tables for note in table.notes])


def outermost(paths: list[Path]) -> list[Path]:
    """Each path once, without those inside another.

    >>> [path.name for path in outermost([Path("b"), Path("b/c.csv"), Path("a.csv"), Path("a.csv")])]
    ['a.csv', 'b']
    """
    distinct = set(paths)
    return sorted(path for path in distinct if distinct.isdisjoint(path.parents))


def _with_events(
    db: Database, occurrences: list[Table], events: list[Table], source: Source, scratch: Path
) -> list[Table]:
    """An archive that has both kinds of table is joined by itself, because another may use the same IDs."""
    whole = {table.file.origin for table in occurrences} & {table.file.origin for table in events}
    joined = []
    for origin in [*sorted(whole), None]:
        own, own_events = (
            [table for table in tables if (table.file.origin if table.file.origin in whole else None) == origin]
            for tables in (occurrences, events)
        )
        if own and own_events:
            joined += join_events(db, own, own_events, source, scratch)
        else:
            joined += own + (own_events if source.role == "survey" else [])
    return joined
