"""Find the header among a file's first rows, and make column names of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_high

from sdmqc.errors import InputError
from sdmqc.ingest.reading.table import Row

SAMPLE_ROWS = 200
MAX_COLUMNS = 10_000
RESERVED = ("row_id", "rowid")
TOTALS = re.compile(r"\s*((grand )?totals?|sum|totaa?l|totale|totaux|summe|gesamt)\W*", re.IGNORECASE)
UNIT = re.compile(r"\s*(|[-–°%]|k?m|min|h|deg(rees)?|dd|[(\[].*[)\]]|[dmy]{2,4}[-/.][dmy/.-]+)\s*", re.IGNORECASE)


def is_blank(cells: Iterable[str]) -> bool:
    return not any(map(str.strip, cells))


def find_header(sample: Sequence[Row]) -> int:
    """The position of the first row that is too full to be a title, a date stamp or a comment.

    >>> rows = [["Toads", "", ""], ["Saved:", "May", ""], ["name", "x", "y"], ["Bufo", "1", "2"], ["Bufo", "3", "4"]]
    >>> find_header([Row(line, cells) for line, cells in enumerate(rows)])
    2
    """
    filled = [[place for place, cell in enumerate(row.cells) if cell.strip()] for row in sample]
    body = filled[len(filled) // 2 :]
    usual_count = median_high(len(places) for places in body)
    usual_end = median_high(places[-1] for places in body)

    def is_header(cells: list[str], places: list[int]) -> bool:
        if len(places) >= usual_count or (len(places) > 1 and places[-1] >= usual_end):
            return True
        # Some columns may have no name. Two cells are more often a label and its value.
        labelled = len(places) <= 2 and (usual_count > 3 or re.search(r"[\d:]", "".join(cells)))
        return len(places) > usual_count / 2 and not labelled and not cells[0].startswith("#")

    return next(position for position, row in enumerate(sample) if is_header(row.cells, filled[position]))


def is_subheading(row: Row, header: list[str]) -> bool:
    """Units, or the labels that Biolovision's spreadsheets put under their codes."""
    sighting = dict(zip(header, row.cells, strict=False)).get("ID_SIGHTING", "")
    return sighting[:1].isalpha() or all(map(UNIT.fullmatch, row.cells))


def data_rows(rows: Iterable[Row], header: list[str], left_out: list[int]) -> Iterator[Row]:
    """Leave out a subheading, totals and the header's repeats, and list their lines in `left_out`."""
    for position, row in enumerate(rows):
        totals = TOTALS.fullmatch(row.cells[0]) and "" in row.cells
        if totals or row.cells == header or (position == 0 and is_subheading(row, header)):
            left_out.append(row.line)
        else:
            yield row


def left_out_note(lines: list[int], file_name: str) -> list[str]:
    listed = ", ".join(map(str, lines[:5])) + ("..." if lines[5:] else "")
    return [f"Left out of {file_name} as units, labels, totals or a repeated header: line {listed}."] if lines else []


def column_names(header: Sequence[str], file_name: str) -> list[str]:
    """Names that differ from each other and from the reserved ones whatever their case, as SQL needs.

    >>> column_names([" Date", "", "date", "row_id"], "toads.csv")
    ['Date', 'column_2', 'date_2', 'row_id_2']
    """
    if len(header) > MAX_COLUMNS:
        raise InputError(f"{file_name} has {len(header):,} columns; the limit is {MAX_COLUMNS:,}.")
    names = dict.fromkeys(RESERVED, "")
    for position, cell in enumerate(header, start=1):
        # The names that begin with @ are those of the warehouse's own columns.
        name = given = " ".join(cell.replace("\0", "").split()).lstrip("\ufeff@") or f"column_{position}"
        copy = 1
        while name.lower() in names:
            copy += 1
            name = f"{given}_{copy}"
        names[name.lower()] = name
    return list(names.values())[len(RESERVED) :]
