"""Turn a table with a column for each taxon into one with a row for each visit and taxon."""

import re
from dataclasses import replace
from itertools import groupby

from sdmqc.errors import InputError, did_you_mean
from sdmqc.ingest.formats import Format
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.reading.table import Table
from sdmqc.ingest.storing.history import content_hash
from sdmqc.settings.sources import TERMS
from sdmqc.store import sql
from sdmqc.store.sql import Database

BINOMIAL = re.compile(r"[A-Z][a-z]+[ ._][a-z]{3,}")
ADDED = ("scientificName", "individualCount", "occurrenceID")
_MISSING = "('', 'na', 'n/a', '-', '?')"
_NONE = "('0', '0.0', 'no', 'n', 'false', 'absent')"
_SOME = "('x', '+', 'yes', 'y', 'true', 'present')"


def taxon_columns(db: Database, table: Table, format: Format) -> list[str]:
    """Those named in the settings; else, in a survey without names, the longest run of columns of counts."""
    if named := format.source.taxon_columns:
        found = {name: find_column(table.columns, name) for name in named}
        missing = [name for name, column in found.items() if not column]
        if missing and len(missing) < len(named):
            hint = did_you_mean(missing[0], table.columns)
            raise InputError(f"taxon_columns: {table.file.name} has no column {missing[0]!r}.{hint}")
        return list(dict.fromkeys(filter(None, found.values())))
    if format.source.role != "survey" or any(map(format.has, ("scientificName", "vernacularName", "individualCount"))):
        return []
    known = {column for term in TERMS for column in format.columns_of(term)}
    kinds = db.execute(f"SELECT {', '.join(map(_kind, table.columns))} FROM ({table.query})").fetchall()[0]
    kind = {column: None if column in known else found for column, found in zip(table.columns, kinds, strict=True)}
    runs = [list(run) for counts, run in groupby(table.columns, lambda column: bool(kind[column])) if counts]
    # Beside the taxa there may be other whole numbers, such as a temperature. A taxon is sometimes not found.
    likely = [[c for c in run if kind[c] == "detections" or BINOMIAL.match(c)] for run in runs]
    longest = max(likely, key=len, default=[])
    chosen = table.columns[table.columns.index(longest[0]) : table.columns.index(longest[-1]) + 1] if longest else []
    return chosen if len(chosen) > 1 or any(map(BINOMIAL.match, chosen)) else []


def lengthen(table: Table, taxa: list[str], format: Format) -> Table:
    """A blank cell gives no row, and a visit with only blanks gives one row without a name."""
    kept = [column for column in table.columns if column not in taxa and not find_column([column], *ADDED)]
    event_column = format.column("eventID")
    given_id = sql.name(event_column) if event_column else "NULL"
    visit = f"coalesce({given_id}, left({content_hash(kept)}::VARCHAR, 18))"
    values = {column: sql.name(column) for column in kept} | {
        event_column or "eventID": f'coalesce({given_id}, "@visit")',
        "scientificName": '"@cell".taxon',
        "individualCount": '"@cell".count',
        "occurrenceID": """concat_ws(':', "@visit", "@cell".taxon)""",
    }
    if not format.has("complete_list"):
        # A taxon marked NA, or left blank beside zeros, was not looked for.
        marked = " OR ".join(f"({sql.name(taxon)} IS NOT NULL AND {_count(taxon)} IS NULL)" for taxon in taxa)
        gaps = f"""len("@cells") < {len(taxa)} AND '0' IN ["@c".count FOR "@c" IN "@cells"]"""
        values["complete_list"] = f"if({marked} OR ({gaps}), 'false', NULL)"
    cells = ", ".join(f"{{'taxon': {sql.text(taxon)}, 'count': {_count(taxon)}}}" for taxon in taxa)
    query = f"""
        WITH visits AS (
            SELECT *, ["@c" FOR "@c" IN [{cells}] IF "@c".count IS NOT NULL] AS "@cells",
                concat_ws('~', {visit}, nullif(row_number() OVER (PARTITION BY {visit} ORDER BY "@row"), 1)) AS "@visit"
            FROM ({table.query}) "@row")
        SELECT {", ".join(f"{value} AS {sql.name(column)}" for column, value in values.items())}
        FROM (SELECT *, unnest(if(len("@cells") > 0, "@cells", [NULL])) AS "@cell" FROM visits)"""
    guess = f"{table.file.name} was read as a wide table of these taxa: {', '.join(taxa)}. If not, set `taxon_columns`."
    return replace(table, columns=list(values), query=query, notes=[] if format.source.taxon_columns else [guess])


def _count(column: str) -> str:
    cell = f"lower(trim({sql.name(column)}))"
    return f"""CASE WHEN {cell} IN {_MISSING} THEN NULL WHEN {cell} IN {_NONE} THEN '0'
        WHEN {cell} IN {_SOME} THEN 'X' ELSE trim({sql.name(column)}) END"""


def _kind(column: str) -> str:
    count = _count(column)
    return rf"""CASE
        WHEN NOT bool_and(regexp_full_match({count}, 'X|\d+(\.0)?')) THEN NULL
        WHEN count({count}) = 0 THEN 'empty'
        WHEN bool_or(coalesce({count}, '0') = '0') OR bool_and({count} IN ('1', 'X')) THEN 'detections'
        ELSE 'numbers' END"""
