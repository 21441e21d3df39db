"""The small tables that users keep by hand: checklists, aliases, decisions, sites."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdmqc.errors import InputError
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.reading.files import Reader
from sdmqc.store import sql

LONGITUDES = "decimalLongitude", "longitude", "lon", "long", "lng", "x", "easting"
LATITUDES = "decimalLatitude", "latitude", "lat", "y", "northing"


def read_table(path: Path | str) -> pd.DataFrame:
    """Every cell as trimmed text, blanks as NA, and each row's line number as the index."""
    with TemporaryDirectory() as scratch, sql.connect() as db:
        table, *others = Reader(db, Path(scratch)).read(Path(path))
        if others:
            raise InputError(f"{path} holds {len(others) + 1} tables. Save the one that you mean as a file of its own.")
        for row in table.quarantined:
            raise InputError(f"{table.file.name}, line {row.line}: {row.fault} Mend that line.")
        frame = db.execute(table.query).df().astype("str")
    frame.index = pd.Index(table.lines or range(1, len(frame) + 1), dtype="int64", name="line")
    for column in frame:
        frame[column] = frame[column].str.strip().replace("", None)
    unnamed_and_empty = frame.columns.str.fullmatch(r"column_\d+") & frame.isna().all()
    return frame.loc[:, ~unnamed_and_empty]


def read_columns(
    path: Path, headers: Mapping[str, Sequence[str]], required: Sequence[str] = ()
) -> dict[int, dict[str, str]]:
    """Each row that says anything, by its line. A blank cell, and a column that is not there, give ''."""
    table = read_table(path).fillna("")
    for name in required:
        required_column(table, path, name, *headers[name])
    found = {name: find_column(table.columns, *spellings) for name, spellings in headers.items()}
    rows = table.to_dict("index").items()
    wanted = {line: {name: row.get(column, "") for name, column in found.items()} for line, row in rows}
    return {line: row for line, row in wanted.items() if any(row.values())}


def read_places(path: Path) -> tuple[pd.DataFrame, NDArray[np.float64], NDArray[np.float64]]:
    """A table with a place in every row, and its longitudes and latitudes."""
    table = read_table(path)
    east = checked_numbers(table, required_column(table, path, "longitude", *LONGITUDES), path, 180)
    return table, east, checked_numbers(table, required_column(table, path, "latitude", *LATITUDES), path, 90)


def required_column(table: pd.DataFrame, path: Path, *spellings: str) -> str:
    if column := find_column(table.columns, *spellings):
        return column
    raise InputError(f"{path.name} needs a column named {spellings[0]}. It has {', '.join(table.columns)}.")


def checked_numbers(table: pd.DataFrame, column: str, path: Path, limit: float) -> NDArray[np.float64]:
    values = numbers(table[column])
    for line, written in table[column][~(np.abs(values) <= limit)].fillna("").items():
        raise InputError(f"{path.name}, line {line}: {column} must be a number within ±{limit:,}, not {written!r}.")
    return values


def numbers(column: pd.Series) -> NDArray[np.float64]:
    """NaN for what is not a number. A decimal comma reads as a point."""
    if not pd.api.types.is_numeric_dtype(column):
        column = pd.to_numeric(column.astype("string").str.replace(",", "."), errors="coerce")
    return column.to_numpy(float, na_value=np.nan)
