"""The small tables that users keep by hand: checklists, aliases, decisions, sites."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdmqc.errors import InputError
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


def numbers(column: pd.Series) -> NDArray[np.float64]:
    """NaN for what is not a number. A decimal comma reads as a point."""
    if not pd.api.types.is_numeric_dtype(column):
        column = pd.to_numeric(column.astype("string").str.replace(",", "."), errors="coerce")
    return column.to_numpy(float, na_value=np.nan)
