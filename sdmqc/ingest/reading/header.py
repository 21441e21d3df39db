"""Find the header among a file's first rows, and make column names of it."""

from collections.abc import Iterable, Sequence
from statistics import median_high

from sdmqc.errors import InputError
from sdmqc.ingest.reading.table import Row

SAMPLE_ROWS = 200
MAX_COLUMNS = 10_000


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
    return next(
        position
        for position, places in enumerate(filled)
        if len(places) >= usual_count
        or (len(places) > 1 and places[-1] >= usual_end)
        or (len(places) > max(2, usual_count / 2) and not sample[position].cells[0].startswith("#"))
    )


def column_names(header: Sequence[str], file_name: str) -> list[str]:
    """Names that differ from each other and from `row_id` whatever their case, as SQL needs.

    >>> column_names([" Date", "", "date", "row_id"], "toads.csv")
    ['Date', 'column_2', 'date_2', 'row_id_2']
    """
    if len(header) > MAX_COLUMNS:
        raise InputError(f"{file_name} has {len(header):,} columns; the limit is {MAX_COLUMNS:,}.")
    names = {"row_id": "row_id"}
    for position, cell in enumerate(header, start=1):
        # The names that begin with @ are those of the warehouse's own columns.
        name = given = " ".join(cell.replace("\0", "").split()).lstrip("\ufeff@") or f"column_{position}"
        copy = 1
        while name.lower() in names:
            copy += 1
            name = f"{given}_{copy}"
        names[name.lower()] = name
    return list(names.values())[1:]
