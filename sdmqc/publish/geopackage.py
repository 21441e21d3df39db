"""The accepted records as a point layer for QGIS."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from pyogrio import write_arrow

from sdmqc.store import sql

# What a map needs. The other columns are in accepted.csv, under the same record_id.
COLUMNS = "record_id, scientificName, occurrenceStatus, eventDate, coordinateUncertaintyInMeters, flags"
WKB_POINT = np.dtype([("little_endian", "u1"), ("kind", "<u4"), ("x", "<f8"), ("y", "<f8")])


def write_geopackage(db: sql.Database, records: str, path: Path) -> None:
    # The spatial index builds twice as fast from neighbours that come together.
    rows = db.sql(
        f"""SELECT {COLUMNS}, decimalLongitude AS x, decimalLatitude AS y FROM ({records}) WHERE y IS NOT NULL
            ORDER BY floor(10 * y), x"""
    )
    schema = _with_points(pa.RecordBatch.from_pylist([], rows.limit(0).to_arrow_table().schema)).schema
    points = pa.RecordBatchReader.from_batches(schema, map(_with_points, rows.to_arrow_reader(10_000)))
    path.unlink(missing_ok=True)
    write_arrow(points, path, layer="accepted", geometry_name="geometry", geometry_type="Point", crs="EPSG:4326")


def _with_points(rows: pa.RecordBatch) -> pa.RecordBatch:
    """Laid out as bytes directly, since making a shape or a text of each point is slow."""
    points = np.ones(len(rows), WKB_POINT)
    points["x"], points["y"] = rows["x"], rows["y"]
    wkb = pa.Array.from_buffers(pa.binary(WKB_POINT.itemsize), len(rows), [None, pa.py_buffer(points)])
    return rows.drop_columns(["x", "y"]).append_column("geometry", wkb.cast(pa.binary()))
