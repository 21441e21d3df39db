"""Polygons and points that carry the variables as columns."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import shapely

from sdmqc.environment.places import Floats, Projection, Values, Variable, without_fillers
from sdmqc.errors import InputError
from sdmqc.geography.map_files import read_map_layers
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.tables import LATITUDES, LONGITUDES, numbers, read_table
from sdmqc.science.sphere import in_space, kd_tree
from sdmqc.settings.selection import Layers

# What GIS programs add to a layer to describe its shapes.
BOOKKEEPING = re.compile(
    r"(?i:[fgo]?id|objectid|index|cat|cell|.*[ _.](f?id|index)|id[ _.].*|shape_.*|area|perimeter|left|top|right|bottom"
    rf"|{'|'.join(LONGITUDES + LATITUDES)})(_\d+)?|.*[a-z]I[Dd]"
)
PLACES_AT_ONCE = 200_000


class Polygons:
    """A place takes the values of the first polygon that holds it."""

    def __init__(self, shapes: np.ndarray, columns: pd.DataFrame, projection: Projection, path: Path, settings: Layers):
        self.variables, self._values = _read_columns(columns, path, settings)
        self.projection, self._tree = projection, shapely.STRtree(shapes)
        shapely.prepare(shapes)
        self.cell_m = _if_regular(np.sqrt(shapely.area(shapes)) * projection.unit_m)

    def sample(self, longitude: Floats, latitude: Floats) -> Values:
        x, y = self.projection.from_degrees(longitude, latitude)
        holder = np.full(len(x), len(self._values))
        for start in range(0, len(x), PLACES_AT_ONCE):
            batch = slice(start, start + PLACES_AT_ONCE)
            place, shape = self._tree.query(shapely.points(x[batch], y[batch]))
            inside = shapely.intersects_xy(self._tree.geometries[shape], x[batch][place], y[batch][place])
            np.minimum.at(holder, start + place[inside], shape[inside])
        return _rows(self._values, holder)


class Points:
    """A place takes the values of the nearest point, unless that is much further off than the points are apart."""

    def __init__(self, xy: Floats, columns: pd.DataFrame, projection: Projection, path: Path, settings: Layers):
        self.variables, self.values = _read_columns(columns, path, settings)
        self.projection = projection
        self.longitude, self.latitude = projection.to_degrees(*xy.T)
        if not (np.isfinite(self.longitude) & (np.abs(self.latitude) <= 90)).all():
            raise InputError(f"Some points of {path.name} lie off the Earth. Check its coordinates and layers.crs.")
        self._tree = kd_tree(in_space(self.longitude, self.latitude))
        gaps = self._tree.query(self._tree.data[:: len(xy) // 20_000 + 1], k=[2])[0].ravel()
        if not len(gaps := gaps[(gaps > 0) & np.isfinite(gaps)]):
            raise InputError(f"{path.name} has too few different points to describe a region.")
        self.reach_m, self.cell_m = 1.5 * np.quantile(gaps, 0.9), _if_regular(gaps)

    def sample(self, longitude: Floats, latitude: Floats) -> Values:
        return _rows(self.values, self._tree.query(in_space(longitude, latitude), distance_upper_bound=self.reach_m)[1])


def read_layer(path: Path, settings: Layers) -> Polygons | Points:
    layers = read_map_layers(path)
    if len(layers) != 1:
        raise InputError(f"{path.name} has {len(layers)} map layers. Save the one with the variables by itself.")
    about, _, wkb, fields = layers[0]
    shapes = shapely.from_wkb(wkb, "fix")
    drawn = shapely.is_geometry(shapes) & ~shapely.is_empty(shapes)
    shapes, dimensions = shapes[drawn], set(shapely.get_dimensions(shapes[drawn]))
    if dimensions not in ({0}, {2}):
        raise InputError(f"{path.name} must hold only polygons or only points to serve as the environment.")
    columns = pd.DataFrame(dict(zip(about["fields"], fields, strict=True)), index=range(len(drawn)))[drawn]
    projection = Projection(about["crs"] or settings.crs, tuple(shapely.total_bounds(shapes)), path)
    if dimensions == {2}:
        return Polygons(shapes, columns, projection, path, settings)
    return Points(shapely.get_coordinates(shapely.centroid(shapes)), columns, projection, path, settings)


def read_points(path: Path, settings: Layers) -> Points:
    table = read_table(path)
    east, north = (find_column(list(table.columns), *spellings) for spellings in (LONGITUDES, LATITUDES))
    if not east or not north or table.empty:
        raise InputError(f"{path.name} needs rows with decimalLongitude and decimalLatitude to be the environment.")
    xy = np.column_stack([numbers(table.pop(east)), numbers(table.pop(north))])
    if (unplaced := ~np.isfinite(xy).all(axis=1)).any():
        raise InputError(f"{path.name}, line {table.index[unplaced][0]}: the point has no readable coordinates.")
    return Points(xy, table, Projection(settings.crs, (*xy.min(axis=0), *xy.max(axis=0)), path), path, settings)


def coded(column: pd.Series, classes: Iterable[str] | None) -> Values:
    if classes is None:
        return without_fillers(numbers(column))
    codes = {name: code for code, name in enumerate(classes)}
    return column.astype("string").str.strip().map(codes).to_numpy(np.float32, na_value=np.nan)


def _read_columns(table: pd.DataFrame, path: Path, settings: Layers) -> tuple[list[Variable], Values]:
    variables = []
    for name, column in table.items():
        text = column.astype("string").str.strip().replace(["", "NA", "NaN"], None).dropna()
        read = numbers(column)
        numeric = np.isfinite(read).sum() > len(text) / 2
        row_numbers = read[0] in (0, 1) and len(read) > 3 and (np.diff(read) == 1).all()
        by_default = name in settings.categorical or (numeric and not row_numbers and not BOOKKEEPING.fullmatch(name))
        if name in settings.variables if settings.variables else by_default:
            classes = None if numeric else tuple(sorted(set(text)))
            variables.append(Variable(name, path.name, name in settings.categorical or not numeric, classes))
    if not variables and not settings.variables:
        raise InputError(
            f"{path.name} has no numeric variables among its columns ({', '.join(table.columns)}). "
            "Name a column of classes in layers.categorical."
        )
    values = [coded(table[variable.name], variable.classes) for variable in variables]
    return variables, np.array(values, np.float32).reshape(len(variables), len(table)).T


def _if_regular(sizes_m: Floats) -> float | None:
    """The cell size of a lattice. Soil polygons or random points have none."""
    small, typical, large = np.quantile(sizes_m, [0.25, 0.5, 0.75])
    return float(typical) if len(sizes_m) >= 16 and large < 1.3 * small else None


def _rows(values: Values, indices: np.ndarray) -> Values:
    """An index past the end gives NaN."""
    return np.pad(values, [(0, 1), (0, 0)], constant_values=np.nan)[indices]
