"""Tables that people open in a spreadsheet, where text must never run as a formula."""

from pathlib import Path

import duckdb

from sdmqc.errors import InputError
from sdmqc.store import sql

XLSX_MAX_ROWS = 1_048_575
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(db: sql.Database, query: str, path: Path) -> None:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe. Numbers are left as they are."""
    table = db.sql(query)
    columns = [
        f"{_defused(f'#{place}') if str(kind) == 'VARCHAR' else f'#{place}'} AS {sql.name(_defused_header(column))}"
        for place, (column, kind) in enumerate(zip(table.columns, table.types, strict=True), start=1)
    ]
    defused = f"SELECT {', '.join(columns)} FROM ({table.sql_query()})"
    try:
        db.execute(f"COPY ({defused}) TO {sql.text(path)} (FORMAT csv, PRESERVE_ORDER true)")
    except duckdb.IOException as error:
        raise InputError(f"{path} cannot be written: {sql.first_line(error)}") from None


def write_xlsx(db: sql.Database, query: str, path: Path, choices: dict[str, list[str]]) -> None:
    """`choices` gives a column its drop-down list."""
    from xlsxwriter import Workbook

    table = db.sql(query)
    rows = table.limit(XLSX_MAX_ROWS + 1).fetchall()
    if len(rows) > XLSX_MAX_ROWS:
        raise InputError(f"A sheet holds at most {XLSX_MAX_ROWS:,} rows. Write a .csv file instead.")
    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with path.open("wb") as file, Workbook(file, options | {"default_date_format": "yyyy-mm-dd"}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, table.columns, workbook.add_format({"bold": True}))
        for line, row in enumerate(rows, start=1):
            for place, value in enumerate(row):
                # Plain `write` would take "{=...}" for an array formula whatever the options say.
                (sheet.write_string if isinstance(value, str) else sheet.write)(line, place, value)
        for place, column in enumerate(table.columns):
            longest = max(len(str(row[place] or "")) for row in [table.columns, *rows[:200]])
            sheet.set_column(place, place, min(max(longest + 2, 12), 70))
            if column in choices:
                sheet.data_validation(1, place, len(rows) or 1, place, {"validate": "list", "source": choices[column]})
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(table.columns) - 1)


def _defused(column: str) -> str:
    risky = f"ascii({column}) IN {tuple(map(ord, FORMULA_STARTS))}"
    return f"CASE WHEN {risky} AND try_cast({column} AS DOUBLE) IS NULL THEN '''' || {column} ELSE {column} END"


def _defused_header(column: str) -> str:
    return "'" * column.startswith(FORMULA_STARTS) + column
