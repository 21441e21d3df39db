"""Users' map layers, in longitude and latitude."""

from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import CRS, Transformer
from shapely import Geometry
from shapely.affinity import translate

from sdmqc.errors import InputError
from sdmqc.geography.map_files import read_map_layers

Geometries = NDArray[np.object_]
EARTH = shapely.box(-180, -90, 180, 90)


def read_region(path: Path) -> Geometry:
    """All the polygons of a file that GDAL reads, as one valid geometry in WGS84, cut at the date line."""
    region = shapely.union_all(polygons_of(read_layers(path)[0])[0])
    if region.is_empty:
        raise InputError(f"{path.name} holds no polygons. Give the outline of the study region.")
    return region


def read_layers(path: Path) -> tuple[Geometries, list[dict[str, object]]]:
    """The geometries of every layer of a file, in WGS84, and the attributes of each."""
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    shapes, attributes = [], []
    for about, _, wkb, fields in read_map_layers(path):
        for shape, *values in zip(_in_degrees(shapely.from_wkb(wkb, "fix"), about["crs"], path), *fields, strict=True):
            if shape:
                shapes.append(shape)
                attributes.append(dict(zip(about["fields"], values, strict=True)))
    return np.array(shapes, object), attributes


def polygons_of(shapes: Geometries) -> tuple[Geometries, NDArray[np.intp]]:
    """Valid single polygons between 180° west and east, and for each the index of the shape it came from."""
    parts, owners = shapely.get_parts(shapes, return_index=True)
    parts = np.array([_cut_at_date_line(part) for part in parts], object)
    parts, index = shapely.get_parts(parts, return_index=True)
    wanted = (shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(parts)
    return parts[wanted], owners[index[wanted]]


def _cut_at_date_line(shape: Geometry) -> Geometry:
    # An edge from 179 to -179 is meant to take the short way; one from -180 to 180, or -170 to 60, the long way.
    longitude = shapely.get_coordinates(shape)[:, 0]
    if len(longitude) > 1 and np.ptp(longitude) > 180 and 0 < np.abs(np.diff(longitude % 360)).max() < 90:
        shape = shapely.transform(shape, lambda east, north: (east % 360, north), interleaved=False)
    shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    if shape.is_empty or EARTH.covers(shape.envelope):
        return shape
    return shapely.union_all([translate(shape, turn) & EARTH for turn in (-360, 0, 360)])


def _in_degrees(shapes: Geometries, crs: str | None, path: Path) -> Geometries:
    if crs and (CRS(crs).is_projected or CRS(crs).is_geographic):
        if CRS(crs).is_projected:  # Straight edges bend in degrees.
            shapes = shapely.segmentize(shapes, np.fmax(shapely.length(shapes) / 1000, 1))
        to_degrees = Transformer.from_crs(crs, "EPSG:4326", always_xy=True)
        shapes = shapely.transform(shapes, to_degrees.transform, interleaved=False)
    if not (np.abs(shapely.get_coordinates(shapes)) <= [360, 90.001]).all():
        raise InputError(f"{path.name} is not in degrees, and its projection is missing or wrong. Save it with one.")
    return shapes
