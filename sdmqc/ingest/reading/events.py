"""Join a table of events, such as eBird's checklists, to the occurrences that refer to it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from sdmqc.ingest.formats import recognise
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.reading.table import Table, literal_path
from sdmqc.settings.sources import Source
from sdmqc.store import sql
from sdmqc.store.sql import Database

# Each round doubles the generations that an event has inherited from. The limit ends a cycle of parents.
INHERITANCE_ROUNDS = 5


def join_events(
    db: Database, occurrences: Sequence[Table], events: Sequence[Table], source: Source, scratch: Path
) -> list[Table]:
    """Give each occurrence the values that it lacks. A survey also keeps the visits on which nothing was found."""
    columns = list({column.lower(): column for table in events for column in table.columns}.values())
    notes = _gather(db, events, source)
    _inherit(db, [column for column in columns if column.lower() not in ("id", "parenteventid")])
    path = scratch / uuid4().hex
    db.execute(f"COPY gathered_events TO {sql.text(path)} (FORMAT parquet); DROP TABLE gathered_events")
    stored = f"read_parquet({literal_path(path)}, hive_partitioning = false)"
    tables = [_joined(db, table, stored, columns, source) for table in occurrences]
    if source.role == "survey":
        used = " UNION ".join(f"SELECT {_event_id(table, source)} FROM ({table.query})" for table in occurrences)
        tables.append(replace(events[0], columns=columns, query=_empty_visits(stored, columns, used), notes=[]))
    tables[0].notes += notes
    return tables


def _event_id(table: Table, source: Source, alias: str = "") -> str:
    """A shared eBird list is one visit, but each copy of it is a checklist of its own."""
    column = find_column(table.columns, "SAMPLING EVENT IDENTIFIER") or recognise(table.columns, source).column(
        "eventID"
    )
    return f"trim({alias}{sql.name(str(column))})"


def _gather(db: Database, events: Sequence[Table], source: Source) -> list[str]:
    """One row for each event, since a second would double its occurrences."""

    def keyed(table: Table) -> str:
        parent = find_column(table.columns, "parentEventID")
        parent_id = f"nullif(trim({sql.name(parent)}), {_event_id(table, source)})" if parent else "NULL::VARCHAR"
        return f"""SELECT {_event_id(table, source)} AS "@event", {parent_id} AS "@parent", * FROM ({table.query})"""

    every = " UNION ALL BY NAME ".join(map(keyed, events))
    db.execute(f"""
        CREATE OR REPLACE TEMP TABLE gathered_events AS
        SELECT DISTINCT *, "@parent" AS "@ancestor", 0 AS "@depth" FROM ({every})""")
    set_aside = sql.scalar(
        db,
        """DELETE FROM gathered_events WHERE "@event" IS NULL OR rowid IN (
            SELECT rowid FROM gathered_events "@row"
            WHERE "@event" IN (SELECT "@event" FROM gathered_events GROUP BY ALL HAVING count(*) > 1)
            QUALIFY row_number() OVER (PARTITION BY "@event" ORDER BY "@row") > 1)""",
    )
    note = f"{set_aside:,} events of {events[0].file.name} have no ID, or another event's, and were left out."
    return [note] if set_aside else []


def _inherit(db: Database, columns: list[str]) -> None:
    inherited = ", ".join(f"{_filled('event', 'ancestor', column)} AS {sql.name(column)}" for column in columns)
    unfinished = 'SELECT 1 FROM gathered_events WHERE "@ancestor" IN (SELECT "@event" FROM gathered_events) LIMIT 1'
    for _ in range(INHERITANCE_ROUNDS):
        if not sql.scalar(db, unfinished):
            return
        db.execute(f"""
            CREATE OR REPLACE TEMP TABLE gathered_events AS
            SELECT event.* REPLACE (
                {inherited},
                ancestor."@ancestor" AS "@ancestor",
                event."@depth" + coalesce(ancestor."@depth" + 1, 0) AS "@depth")
            FROM gathered_events event LEFT JOIN gathered_events ancestor ON ancestor."@event" = event."@ancestor"
        """)


def _filled(own: str, other: str, column: str) -> str:
    """R writes NA for a missing value."""
    name = sql.name(column)
    return f"coalesce(nullif({own}.{name}, 'NA'), {other}.{name}, {own}.{name})"


def _joined(db: Database, table: Table, stored: str, event_columns: list[str], source: Source) -> Table:
    own, shared = {column.lower() for column in table.columns}, {column.lower() for column in event_columns}
    # An event's ID, under whatever name, must not become the key of its occurrences.
    keys = {column.lower() for column in recognise(event_columns, source).key_columns} | {"id"}
    values = {
        c: _filled("own", "event", c) if c.lower() in shared - keys else f"own.{sql.name(c)}" for c in table.columns
    }
    values |= {c: f"event.{sql.name(c)}" for c in event_columns if c.lower() not in own | keys}
    if "eventmissing" not in own | shared:
        values["eventMissing"] = """if(event."@event" IS NULL, 'true', NULL)"""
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
    """Events with no child and no occurrence. One below the level that has the occurrences is a detail of a visit."""
    return f"""
        WITH used (id) AS ({used}), events AS (FROM {stored})
        SELECT {", ".join(map(sql.name, columns))} FROM events event
        WHERE NOT EXISTS (FROM used WHERE used.id = event."@event")
            AND NOT EXISTS (FROM used WHERE used.id = event."@parent")
            AND NOT EXISTS (FROM events child WHERE child."@parent" = event."@event")
            AND "@depth" <= coalesce((SELECT max("@depth") FROM events WHERE "@event" IN (FROM used)), "@depth")"""
