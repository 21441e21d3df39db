"""Excel and OpenDocument workbooks."""

from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sdmqc.errors import InputError, did_you_mean
from sdmqc.ingest.reading.header import SAMPLE_ROWS, column_names, data_rows, find_header, is_blank, left_out_note
from sdmqc.ingest.reading.table import File, Row, Table, spool

MAX_CELLS = 100_000_000


def read_workbook(file: File, sheet: str | None, scratch: Path) -> list[Table]:
    """The named sheet, or else every visible one that holds something."""
    try:
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheets = {name: _rows(book, name, file) for name in _sheet_names(book, sheet, file)}
    except CalamineError as error:
        raise InputError(f"{file.name} is not a readable workbook ({error}). Save it again as .xlsx.") from None
    tables = []
    for name, rows in sheets.items():
        if rows:
            header, *body = rows[find_header(rows[:SAMPLE_ROWS]) :]
            part = File(file.path, f"{file.name}/{name}", file.origin) if len(sheets) > 1 else file
            left_out: list[int] = []
            columns = column_names(header.cells, file.name)
            tables.append(spool(part, columns, data_rows(body, header.cells, left_out), scratch))
            tables[-1].notes = left_out_note(left_out, part.name)
    if not tables:
        raise InputError(f"{file.name} is empty. Export it again.")
    return _main_tables(tables)


def cell_text(value: object) -> str:
    """What a spreadsheet shows, with dates in ISO form.

    >>> [cell_text(value) for value in (3.0, 0.1 + 0.2, 1e-05, datetime(2024, 5, 1), True)]
    ['3', '0.3', '0.00001', '2024-05-01', 'TRUE']
    """
    if isinstance(value, str):
        return value
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _sheet_names(book: CalamineWorkbook, wanted: str | None, file: File) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted not in (names := [sheet.name for sheet in sheets]):
        raise InputError(f"{file.name} has no sheet {wanted!r}, only {', '.join(names)}.{did_you_mean(wanted, names)}")
    return [wanted]


def _rows(book: CalamineWorkbook, name: str, file: File) -> list[Row]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
        raise InputError(f"Sheet {name} of {file.name} spans over {MAX_CELLS:,} cells. Save it as CSV.")
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A value merged down several rows belongs to each of them.
    for (top, left), (bottom, _) in merged:
        for values in grid[top + 1 : bottom + 1]:
            if left < len(values) and values.count("") < len(values):
                values[left] = grid[top][left]
    filled = ((line, values) for line, values in enumerate(grid, start=1) if values.count("") < len(values))
    rows = (Row(line, [cell_text(value) for value in values]) for line, values in filled)
    return [row for row in rows if not is_blank(row.cells)]


def _main_tables(tables: list[Table]) -> list[Table]:
    """The largest sheet and those with most of its columns. The others are notes, summaries and look-up lists."""
    largest = max(tables, key=lambda table: (len(table.columns) > 2, (len(table.lines or ()) + 1) * len(table.columns)))
    alike = [table for table in tables if len({*table.columns} & {*largest.columns}) > 0.75 * len(largest.columns)]
    if others := [table.file.name for table in tables if table not in alike]:
        largest.notes.append(
            f"Read {largest.file.name} and left out {', '.join(others)}. To read another, set `sheet`."
        )
    return alike
