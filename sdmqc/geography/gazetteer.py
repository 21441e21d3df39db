"""A user's list of places whose records need a look."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely
from shapely.affinity import scale

from sdmqc.errors import InputError
from sdmqc.geography.proximity import Area
from sdmqc.geography.region import polygons_of, read_layers
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.tables import read_places
from sdmqc.science.sphere import DEGREE_M
from sdmqc.settings.geography import Geography

LAYER_SUFFIXES = {".gpkg", ".geojson", ".json", ".shp", ".kml", ".gml", ".fgb", ".zip"}
Entry = tuple[str, shapely.Geometry, dict[str, Any]]


def read_gazetteer(settings: Geography) -> tuple[Area, list[str]]:
    """The places as polygons, with the name of each. A point becomes a circle."""
    names, shapes = [], []
    for path in settings.gazetteer:
        for where, shape, fields in _layer(path) if path.suffix.lower() in LAYER_SUFFIXES else _table(path):
            name, radius = _field(fields, "name", "locality"), _field(fields, "radius_m", "radius")
            radius_m = settings.gazetteer_radius_m if radius is None else _radius_m(radius, where)
            names.append(where if name is None else str(name))
            shapes.append(shape if shape.area else _widened(shape, radius_m))
    polygons, owners = polygons_of(np.array(shapes, object))
    return Area(polygons), [names[owner] for owner in owners]


def _layer(path: Path) -> Iterator[Entry]:
    for number, (shape, fields) in enumerate(zip(*read_layers(path), strict=True), start=1):
        yield f"{path.name}, feature {number}", shape, fields


def _table(path: Path) -> Iterator[Entry]:
    table, east, north = read_places(path)
    for line, point, fields in zip(table.index, shapely.points(east, north), table.to_dict("records"), strict=True):
        yield f"{path.name}, line {line}", point, fields


def _field(fields: dict[str, Any], *spellings: str) -> Any:
    value = fields.get(find_column(list(fields), *spellings) or "")
    return None if pd.isna(value) else value


def _radius_m(value: Any, where: str) -> float:
    number = pd.to_numeric(str(value).replace(",", "."), errors="coerce")
    if not 1 <= number <= 1e6:
        raise InputError(f"{where}: the radius is {value!r}. Give a number from 1 to 1000000.")
    return float(number)


def _widened(shape: shapely.Geometry, radius_m: float) -> shapely.Geometry:
    narrowing = max(np.cos(np.radians(shape.centroid.y)), 0.01)
    widened = scale(shape, narrowing, origin=(0, 0)).buffer(radius_m / DEGREE_M)
    return scale(widened, 1 / narrowing, origin=(0, 0))
