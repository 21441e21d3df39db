"""The SQL conditions that users write about rows: a source's `where`, and `benchmark_where`."""

import re
from collections.abc import Sequence

import duckdb

from sdmqc.errors import InputError
from sdmqc.ingest.formats import cell
from sdmqc.store import sql
from sdmqc.store.sql import Database


def matching(
    db: Database, rows: str, texts: Sequence[str], condition: str, setting: str, kept: str = 'unnest("@row")'
) -> str:
    """A query, good until the next call, for the `rows` that meet the condition: whole, or their column `kept`.

    The columns named in `texts` hold verbatim text. Where the condition treats one as a number, it is read as one.
    """
    mentioned = [name for name in texts if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", condition, re.IGNORECASE)]
    tidy = {name: cell(name, keep_na="'NA'" in condition) for name in mentioned}
    try:
        test = duckdb.SQLExpression(condition)
        try:
            _store(db, rows, tidy, test, kept)
        except (duckdb.BinderException, duckdb.ConversionException):
            numbers = {name: f"number({text})" for name, text in tidy.items() if _mostly_numbers(db, rows, text)}
            _store(db, rows, tidy | numbers, test, kept)
    except duckdb.Error as error:
        raise InputError(
            f"{setting}: {condition!r} is not a condition on these rows. {sql.first_line(error)}"
        ) from None
    return "FROM matching_rows"


def _store(db: Database, rows: str, columns: dict[str, str], test: duckdb.Expression, kept: str) -> None:
    replaced = ", ".join(f"{value} AS {sql.name(name)}" for name, value in columns.items())
    read = db.sql(f'''SELECT "@row", * {f"REPLACE ({replaced})" if replaced else ""} FROM ({rows}) "@row"''')
    db.execute("DROP TABLE IF EXISTS matching_rows")
    read.filter(test).select(kept).create("matching_rows")


def _mostly_numbers(db: Database, rows: str, text: str) -> bool:
    return sql.scalar(db, f"SELECT 2 * count(number({text})) > count({text}) FROM ({rows})")
