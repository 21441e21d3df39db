"""Darwin Core Archives: tables whose dialect and columns are declared in meta.xml."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from statistics import mode
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sdmqc.errors import InputError
from sdmqc.ingest.reading.containers import Members
from sdmqc.ingest.reading.delimited import Shape
from sdmqc.ingest.reading.header import MAX_COLUMNS, SAMPLE_ROWS, column_names
from sdmqc.ingest.reading.splitting import Dialect, split_rows
from sdmqc.ingest.reading.table import Table
from sdmqc.ingest.reading.text import Text, open_text
from sdmqc.store import sql

OCCURRENCES = {"Occurrence", "DarwinCore", "SimpleDarwinRecord"}
Read = Callable[[Text, Shape], Table]


def read_archive(members: Members, meta: PurePosixPath, read: Read) -> list[Table]:
    """The occurrences, and the events if they are the core. Other extensions are left out."""
    descriptor = members[meta]()

    def tables(part: Element, id_name: str) -> list[Table]:
        places = [meta.parent / (location.text or "").strip() for location in part.findall("{*}files/{*}location")]
        if missing := [place for place in places if place not in members]:
            raise InputError(f"{descriptor.name} names {missing[0]}, which is not in the archive. Download it again.")
        return [_table(open_text(members[place](), part.get("encoding")), part, id_name, read) for place in places]

    try:
        root = ElementTree.parse(descriptor.path).getroot()
        core = root.find("{*}core")
        if core is None or _local(core.get("rowType", "")) not in {*OCCURRENCES, "Event"}:
            raise InputError(f"{descriptor.name} declares no core of occurrences or events, so it holds no records.")
        if _local(core.attrib["rowType"]) in OCCURRENCES:
            return tables(core, "id")
        extensions = [part for part in root.findall("{*}extension") if _local(part.get("rowType", "")) in OCCURRENCES]
        return _linked(tables(core, "coreid"), [table for part in extensions for table in tables(part, "coreid")])
    except (ElementTree.ParseError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{descriptor.name} is not a valid archive descriptor ({error}). Download it again.") from None


def _table(text: Text, part: Element, id_name: str, read: Read) -> Table:
    fields = [(field, _local(field.attrib["term"])) for field in part.findall("{*}field")]
    ids = [int(link.attrib["index"]) for link in [*part.findall("{*}id"), *part.findall("{*}coreid")]]
    indexes = [*ids, *(int(field.attrib["index"]) for field, _ in fields if "index" in field.attrib)]
    if not 0 <= min(indexes) <= max(indexes) < MAX_COLUMNS:
        raise ValueError("a column's index is out of range")
    table = read(text, _shape(text, part, max(indexes) + 1))

    def value(field: Element) -> str:
        cell = sql.name(table.columns[int(field.attrib["index"])]) if "index" in field.attrib else "NULL::VARCHAR"
        return f"coalesce({cell}, {sql.text(field.get('default'))})" if field.get("default") else cell

    values = [(id_name, sql.name(table.columns[index])) for index in ids] + [(term, value(f)) for f, term in fields]
    columns = column_names([term for term, _ in values], text.file.name)
    selected = ", ".join(f"{cell} AS {sql.name(name)}" for (_, cell), name in zip(values, columns, strict=True))
    return replace(table, columns=columns, query=f"SELECT {selected} FROM ({table.query})")


def _shape(text: Text, part: Element, least_width: int) -> Shape:
    dialect = Dialect(part.get("fieldsTerminatedBy", ",").replace("\\t", "\t"), part.get("fieldsEnclosedBy", '"'))
    sample = list(islice(split_rows(islice(text.lines(), SAMPLE_ROWS * 5), dialect), SAMPLE_ROWS))
    width = max(least_width, mode([len(row.cells) for row in sample] or [0]))
    header = [f"column_{position}" for position in range(1, width + 1)]
    return Shape(dialect, header, int(part.get("ignoreHeaderLines") or 0) + 1, frozenset([width]))


def _linked(events: list[Table], occurrences: list[Table]) -> list[Table]:
    """Restate the archive's own link as an eventID, by which any two such tables are joined."""

    def with_event_id(table: Table, event_id: str, joined: str = "") -> Table:
        kept = [column for column in table.columns if column.lower() not in ("coreid", "eventid")]
        selected = ", ".join([f"{event_id} AS eventID", *(f"own.{sql.name(column)}" for column in kept)])
        return replace(table, columns=["eventID", *kept], query=f"SELECT {selected} FROM ({table.query}) own {joined}")

    def event_id(table: Table) -> str:
        return "coalesce(eventID, coreid)" if "eventid" in map(str.lower, table.columns) else "coreid"

    if not events or any("coreid" not in table.columns for table in events + occurrences):
        return events + occurrences
    links = " UNION ALL ".join(f"SELECT coreid, {event_id(table)} AS eventID FROM ({table.query})" for table in events)
    link = f"LEFT JOIN (SELECT coreid, min(eventID) AS eventID FROM ({links}) GROUP BY coreid) event USING (coreid)"
    return [with_event_id(table, event_id(table)) for table in events] + [
        with_event_id(table, "coalesce(event.eventID, own.coreid)", link) for table in occurrences
    ]


def _local(term: str) -> str:
    """
    >>> _local("http://rs.tdwg.org/dwc/terms/eventDate")
    'eventDate'
    """
    return re.split("[/#:]", term)[-1]
