"""A user's list of places whose records need a look."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely
from shapely.affinity import scale

from sdmqc.errors import InputError
from sdmqc.geography.proximity import DEGREE_M, Area
from sdmqc.geography.region import polygons_of, read_layers
from sdmqc.ingest.headers import find_column
from sdmqc.settings.geography import Geography

LAYER_SUFFIXES = {".gpkg", ".geojson", ".json", ".shp", ".kml", ".gml", ".fgb", ".zip"}
Entry = tuple[str, shapely.Geometry, dict[str, Any]]


def read_gazetteer(settings: Geography) -> tuple[Area, list[str]]:
    """The places as polygons, with the name of each. A point becomes a circle."""
    names, shapes = [], []
    for path in settings.gazetteer:
        for where, shape, fields in _layer(path) if path.suffix.lower() in LAYER_SUFFIXES else _table(path):
            name, radius = _field(fields, "name", "locality"), _field(fields, "radius_m", "radius")
            radius_m = settings.gazetteer_radius_m if radius is None else _number(radius, where, "radius", 1, 1e6)
            names.append(where if name is None else str(name))
            shapes.append(shape if shape.area else _widened(shape, radius_m))
    polygons, owners = polygons_of(np.array(shapes, object))
    return Area(polygons), [names[owner] for owner in owners]


def _layer(path: Path) -> Iterator[Entry]:
    for number, (shape, fields) in enumerate(zip(*read_layers(path), strict=True), start=1):
        yield f"{path.name}, feature {number}", shape, fields


def _table(path: Path) -> Iterator[Entry]:
    from sdmqc.ingest.tables import LATITUDES, LONGITUDES, read_table

    table = read_table(path)
    latitude, longitude = find_column(table.columns, *LATITUDES), find_column(table.columns, *LONGITUDES)
    if not (latitude and longitude):
        raise InputError(f"{path.name} needs the columns latitude and longitude to serve as a gazetteer.")
    for line, fields in zip(table.index, table.to_dict("records"), strict=True):
        where = f"{path.name}, line {line}"
        east = _number(fields[longitude], where, "longitude", -180, 180)
        yield where, shapely.Point(east, _number(fields[latitude], where, "latitude", -90, 90)), fields


def _field(fields: dict[str, Any], *spellings: str) -> Any:
    value = fields.get(find_column(list(fields), *spellings) or "")
    return None if pd.isna(value) else value


def _number(value: Any, where: str, what: str, least: float, most: float) -> float:
    number = pd.to_numeric(str(value).replace(",", "."), errors="coerce")
    if not least <= number <= most:
        found = "empty" if pd.isna(value) else repr(value)
        raise InputError(f"{where}: the {what} is {found}. Give a number from {least:.0f} to {most:.0f}.")
    return float(number)


def _widened(shape: shapely.Geometry, radius_m: float) -> shapely.Geometry:
    narrowing = max(np.cos(np.radians(shape.centroid.y)), 0.01)
    widened = scale(shape, narrowing, origin=(0, 0)).buffer(radius_m / DEGREE_M)
    return scale(widened, 1 / narrowing, origin=(0, 0))
