"""CSV and its relatives."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import mode

from sdmqc.errors import InputError
from sdmqc.ingest.reading.header import (
    SAMPLE_ROWS,
    column_names,
    data_rows,
    find_header,
    is_blank,
    is_subheading,
    left_out_note,
)
from sdmqc.ingest.reading.splitting import Dialect, split_rows
from sdmqc.ingest.reading.table import Row, Table, read_csv, spool
from sdmqc.ingest.reading.text import Text
from sdmqc.store import sql

DELIMITERS = ",\t;|"
# GBIF and eBird never quote: a quotation mark in their files is part of the text.
UNQUOTED_EXPORTS = re.compile(r"(^|\t)(gbifID|SAMPLING EVENT IDENTIFIER)\t")
# A column of eBird's personal export, which leaves out every row's empty last cells.
RAGGED_EXPORT = "All Obs Reported"
UNDECODED = re.compile("[\udc80-\udcff]")
CUT_SHORT = "The file ends in the middle of this row."


@dataclass(frozen=True)
class Shape:
    """Where a file's rows begin, and how many cells they may have."""

    dialect: Dialect
    header: list[str]
    first_line: int
    widths: frozenset[int]

    def fits(self, cells: list[str]) -> bool:
        return len(cells) in self.widths and is_blank(cells[len(self.header) :])


def find_shape(text: Text) -> Shape:
    lines = list(islice(text.lines(), SAMPLE_ROWS * 5))
    declared = re.match(r'"?sep=(.)"?\W*$', lines[0], re.IGNORECASE) if lines else None
    if declared:
        lines[0] = "\n"
    shapes = [found for delimiter in (declared[1] if declared else DELIMITERS) if (found := _try(delimiter, lines))]
    if not shapes:
        raise InputError(f"{text.file.name} is empty. Export it again.")
    shape = max(shapes, key=lambda found: found[0])[1]
    if any("\0" in cell or UNDECODED.search(cell) for cell in shape.header):
        raise InputError(f"{text.file.name} is not a table of text. Save it as CSV UTF-8, or set `encoding`.")
    return shape


def read_delimited(text: Text, shape: Shape, scratch: Path, *, trusting: bool) -> Table:
    """A trusted file goes straight to DuckDB, and the table's query fails if a row turns out to be irregular."""
    columns = column_names(shape.header, text.file.name)
    if trusting and _suits_duckdb(text, shape):
        return Table(text.file, columns, _direct_query(text, shape, columns))
    left_out: list[int] = []
    rows = data_rows(_rows(text, shape), shape.header, left_out)
    table = spool(text.file, columns, _checked(rows, shape, text.encoding), scratch)
    table.notes = text.notes + left_out_note(left_out, text.file.name)
    table.ends_mid_row = bool(table.quarantined) and table.quarantined[-1].fault == CUT_SHORT
    if len(table.quarantined) > 1 and not table.lines:
        first = table.quarantined[0]
        raise InputError(f"No row of {text.file.name} can be read. Line {first.line}: {first.fault} Mend the file.")
    return table


def _try(delimiter: str, lines: list[str]) -> tuple[float, Shape] | None:
    """The shape under one delimiter, and its merit: the header's words, times the share of rows that agree."""
    dialect = Dialect(delimiter, quote="" if UNQUOTED_EXPORTS.search("".join(lines[:10])) else '"')
    sample = list(islice(split_rows(lines, dialect), SAMPLE_ROWS))
    if not sample:
        return None
    header, *body = sample[find_header(sample) :]
    if 0 < header.text.count(delimiter) == header.text.count(delimiter + " "):
        dialect = replace(dialect, spaced=True)
        header, *body = (row for row in split_rows(lines, dialect) if row.line >= header.line)
    first_line = header.line + max(1, len(re.findall("\r\n|\r|\n", header.text)))
    shape = Shape(dialect, header.cells, first_line, _widths(header.cells, [row.cells for row in body]))
    words = sum(bool(re.fullmatch(r"[^\t,;|]*[^\W\d][^\t,;|]*", cell)) for cell in header.cells)
    agreeing = sum(shape.fits(row.cells) for row in body)
    return words * (agreeing + 1 + len(body) / 2) / (len(body) + 1) / (1 + (header is not sample[0]) / 2), shape


def _widths(header: list[str], body: list[list[str]]) -> frozenset[int]:
    """A row of another width than the header's may have shifted cells, so only a habit of the whole file is allowed."""
    widths = {len(header)}
    if not body:
        return frozenset(widths)
    named = max(place for place, cell in enumerate(header, start=1) if cell.strip())
    if (usual := mode(map(len, body))) >= named:
        widths.add(usual)
    if RAGGED_EXPORT in header or _leaves_out_empty_ends(body, len(header)):
        widths.update(range(len(header) // 2 + 1, len(header)))
    return frozenset(widths)


def _leaves_out_empty_ends(body: list[list[str]], width: int) -> bool:
    """No row ends in an empty cell, many are short, and these have numbers in the same columns as the full ones."""

    def kinds(rows: list[list[str]]) -> set[tuple[int, bool]]:
        return {(place, not re.search(r"[^\W\d]", cell)) for cells in rows for place, cell in enumerate(cells) if cell}

    short, full = [cells for cells in body if len(cells) < width], [cells for cells in body if len(cells) == width]
    habit = full and len(short) > max(1, len(body) / 10) and all(cells[-1] for cells in body)
    clashes = {(place, not numeric) for place, numeric in kinds(short) - kinds(full)} & kinds(full)
    return bool(habit) and not clashes


def _rows(text: Text, shape: Shape) -> Iterator[Row]:
    lines = islice(text.lines(), shape.first_line - 1, None)
    return split_rows(lines, shape.dialect, shape.fits, shape.first_line)


def _checked(rows: Iterable[Row], shape: Shape, encoding: str) -> Iterator[Row]:
    width = len(shape.header)
    for row in rows:
        line, cells, text, fault = row
        if not text.endswith(("\n", "\r")) and (fault or (len(cells) < width and not shape.fits(cells))):
            fault = CUT_SHORT
        elif not fault and not shape.fits(cells):
            fault = f"The row has {len(cells)} cells, and the header has {width}."
        elif not text.isascii() and UNDECODED.search(text):
            fault = f"The row has bytes that are not {codecs.lookup(encoding).name}."
        if fault:
            yield Row(line, [], UNDECODED.sub("\ufffd", text.rstrip("\r\n")), fault)
        else:
            yield row if len(cells) == width else Row(line, (cells + [""] * width)[:width])


def _suits_duckdb(text: Text, shape: Shape) -> bool:
    plain = shape.first_line <= 2 and shape.widths == {len(shape.header)} and not shape.dialect.spaced
    subheaded = any(is_subheading(row, shape.header) for row in islice(_rows(text, shape), 1))
    return plain and not subheaded and codecs.lookup(text.encoding).name == "utf-8"


def _direct_query(text: Text, shape: Shape, columns: list[str]) -> str:
    """A query that either gives what the careful reader would, or fails."""
    dialect, names = shape.dialect, [sql.name(column) for column in columns]
    # DuckDB lets a row have extra cells if they are null, which would hide a shift. So nothing is null at first.
    cells = read_csv(text.file.path, columns, dialect.delimiter, dialect.quote, shape.first_line - 1, null="\x01")
    blank = " AND ".join(f"({name} < '!' AND trim({name}) = '')" for name in names)
    doubts = [f"{names[0]} IN ('Total', {sql.text(shape.header[0] or 'Total')})"]
    if dialect.quote:
        holds_a_row = f"len(split({{0}}, {sql.text(dialect.delimiter)})) >= {len(names)}"
        doubts += [f"if(contains({name}, chr(10)), {holds_a_row.format(name)}, false)" for name in names]
    return f"""
        SELECT {", ".join(f"nullif({name}, '') AS {name}" for name in names)} FROM {cells}
        WHERE CASE WHEN {blank} THEN false WHEN {" OR ".join(doubts)} THEN error('irregular row') ELSE true END"""
