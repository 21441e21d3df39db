"""Join a table of events, such as eBird's checklists, to the occurrences that refer to it."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from sdmqc.ingest.formats import recognise
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.reading.table import Table
from sdmqc.settings.sources import Source
from sdmqc.store import sql
from sdmqc.store.sql import Database

# Each round doubles the generations that an event has inherited from. The limit ends a cycle of parents.
INHERITANCE_ROUNDS = 5


def join_events(db: Database, occurrences: Sequence[Table], events: Sequence[Table], source: Source) -> list[Table]:
    """Give each occurrence the values that it lacks. A survey also keeps the visits on which nothing was found."""
    columns = list({column.lower(): column for table in events for column in table.columns}.values())
    stored = f"events_{uuid4().hex}"
    notes = _store_events(db, stored, events, source)
    _inherit(db, stored, [column for column in columns if column.lower() not in ("id", "parenteventid")])
    tables = [_joined(db, table, stored, columns, source) for table in occurrences]
    if source.role == "survey":
        used = " UNION ".join(f"SELECT {_event_id(table, source)} FROM ({table.query})" for table in occurrences)
        tables.append(replace(events[0], columns=columns, query=_empty_visits(stored, columns, used), notes=[]))
    tables[0].notes += notes
    return tables


def _event_id(table: Table, source: Source, alias: str = "") -> str:
    return f"trim({alias}{sql.name(recognise(table.columns, source).column('eventID') or '')})"


def _store_events(db: Database, stored: str, events: Sequence[Table], source: Source) -> list[str]:
    """One row for each event, since a second would double its occurrences."""

    def keyed(table: Table) -> str:
        parent = find_column(table.columns, "parentEventID")
        parent_id = f"trim({sql.name(parent)})" if parent else "NULL::VARCHAR"
        return f"""SELECT {_event_id(table, source)} AS "@event", {parent_id} AS "@parent", * FROM ({table.query})"""

    every = " UNION ALL BY NAME ".join(map(keyed, events))
    db.execute(f'CREATE TEMP TABLE {stored} AS SELECT DISTINCT *, "@parent" AS "@ancestor" FROM ({every})')
    set_aside = sql.scalar(
        db,
        f"""DELETE FROM {stored} WHERE "@event" IS NULL OR rowid IN (
            SELECT rowid FROM {stored} event
            WHERE "@event" IN (SELECT "@event" FROM {stored} GROUP BY ALL HAVING count(*) > 1)
            QUALIFY row_number() OVER (PARTITION BY "@event" ORDER BY event) > 1)""",
    )
    note = f"{set_aside:,} events of {events[0].file.name} have no ID, or another event's, and were left out."
    return [note] if set_aside else []


def _inherit(db: Database, stored: str, columns: list[str]) -> None:
    inherited = ", ".join(f"{_filled('event', 'ancestor', column)} AS {sql.name(column)}" for column in columns)
    for _ in range(INHERITANCE_ROUNDS):
        if not sql.scalar(db, f'SELECT 1 FROM {stored} WHERE "@ancestor" IN (SELECT "@event" FROM {stored})'):
            return
        db.execute(f"""
            CREATE OR REPLACE TEMP TABLE {stored} AS
            SELECT event.* REPLACE ({inherited}, ancestor."@ancestor" AS "@ancestor")
            FROM {stored} event LEFT JOIN {stored} ancestor ON event."@ancestor" = ancestor."@event\"""")


def _filled(own: str, other: str, column: str) -> str:
    """R writes NA for a missing value."""
    name = sql.name(column)
    return f"coalesce(nullif({own}.{name}, 'NA'), {other}.{name}, {own}.{name})"


def _joined(db: Database, table: Table, stored: str, event_columns: list[str], source: Source) -> Table:
    own, shared = {column.lower() for column in table.columns}, {column.lower() for column in event_columns}
    # An event's ID, under whatever name, must not become the key of its occurrences.
    keys = {column.lower() for column in recognise(event_columns, source).key_columns} | {"id"}
    values = {"eventMissing": """if(event."@event" IS NULL, 'true', NULL)"""} if "eventmissing" not in own else {}
    values = (
        {c: _filled("own", "event", c) if c.lower() in shared - keys else f"own.{sql.name(c)}" for c in table.columns}
        | {c: f"event.{sql.name(c)}" for c in event_columns if c.lower() not in own | keys}
        | values
    )
    pairs = f'({table.query}) own LEFT JOIN {stored} event ON {_event_id(table, source, "own.")} = event."@event"'
    orphans = sql.scalar(db, f'SELECT count(*) FROM {pairs} WHERE event."@event" IS NULL')
    note = (
        f"{orphans:,} rows of {table.file.name} have no match in the table of events or checklists. They are kept, "
        "and no absence is inferred from them. Are both files from the same export?"
    )
    selected = ", ".join(f"{value} AS {sql.name(column)}" for column, value in values.items())
    return replace(
        table, columns=list(values), query=f"SELECT {selected} FROM {pairs}", notes=[note] if orphans else []
    )


def _empty_visits(stored: str, columns: list[str], used: str) -> str:
    """Events with no child and no occurrence. One whose parent has the occurrences is a detail of that visit."""
    return f"""
        WITH used (id) AS ({used})
        SELECT {", ".join(map(sql.name, columns))} FROM {stored} event
        WHERE NOT EXISTS (FROM used WHERE used.id = event."@event")
            AND NOT EXISTS (FROM used WHERE used.id = event."@parent")
            AND NOT EXISTS (FROM {stored} child WHERE child."@parent" = event."@event" AND child."@parent" <> child."@event")"""
