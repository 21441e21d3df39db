"""The accepted records as a point layer for QGIS."""

from pathlib import Path

from pyogrio import write_arrow

from sdmqc.store import sql

# What a map needs. The other columns are in accepted.csv, under the same record_id.
COLUMNS = "record_id, scientificName, occurrenceStatus, eventDate, coordinateUncertaintyInMeters, flags"


def write_geopackage(db: sql.Database, records: str, path: Path) -> None:
    points = db.sql(
        f"""SELECT {COLUMNS},
                st_aswkb(concat('POINT (', decimalLongitude, ' ', decimalLatitude, ')')::GEOMETRY)::BLOB AS geometry
            FROM ({records}) WHERE decimalLatitude IS NOT NULL"""
    )
    path.unlink(missing_ok=True)
    write_arrow(
        points.to_arrow_reader(100_000),
        path,
        layer="accepted",
        geometry_name="geometry",
        geometry_type="Point",
        crs="EPSG:4326",
    )
