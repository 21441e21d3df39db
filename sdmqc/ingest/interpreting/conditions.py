"""The SQL conditions that users write about rows: a source's `where`, and `benchmark_where`."""

import re

import duckdb

from sdmqc.errors import InputError
from sdmqc.ingest.formats import cell
from sdmqc.store import sql
from sdmqc.store.sql import Database


def store_matches(db: Database, table: str, rows: str, texts: list[str], condition: str, setting: str) -> int:
    """Store the `row_id` of each of `rows` that meets the condition, and count them.

    The columns named in `texts` hold verbatim text. Where the condition treats one as a number, it is read as one.
    """
    mentioned = [name for name in texts if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", condition, re.IGNORECASE)]
    tidy = {name: cell(name, keep_na="'NA'" in condition) for name in mentioned}
    try:
        test = duckdb.SQLExpression(condition)
        try:
            return _store(db, table, rows, tidy, test)
        except (duckdb.BinderException, duckdb.ConversionException):
            numbers = {name: f"number({text})" for name, text in tidy.items() if _mostly_numbers(db, rows, text)}
            return _store(db, table, rows, tidy | numbers, test)
    except duckdb.Error as error:
        raise InputError(
            f"{setting}: {condition!r} is not a condition on these rows. {sql.first_line(error)}"
        ) from None


def _store(db: Database, table: str, rows: str, columns: dict[str, str], test: duckdb.Expression) -> int:
    replaced = ", ".join(f"{value} AS {sql.name(name)}" for name, value in columns.items())
    read = db.sql(f"SELECT * {f'REPLACE ({replaced})' if replaced else ''} FROM ({rows})")
    db.execute(f"DROP TABLE IF EXISTS {table}")
    read.filter(test).select("row_id").create(table)
    return sql.scalar(db, f"SELECT count(*) FROM {table}")


def _mostly_numbers(db: Database, rows: str, text: str) -> bool:
    return sql.scalar(db, f"SELECT 2 * count(number({text})) > count({text}) FROM ({rows})")
