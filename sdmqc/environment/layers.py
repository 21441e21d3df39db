"""The user's files, of whatever kind, as one environment."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median_high
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sdmqc.environment.places import Bounds, Floats, Layer, Variable
from sdmqc.errors import InputError, did_you_mean
from sdmqc.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

    from sdmqc.environment.vectors import Points

RASTERS = (".tif", ".tiff", ".asc", ".bil", ".grd", ".img", ".jp2", ".nc", ".rst", ".sdat", ".vrt", "hdr.adf")
MAP_LAYERS = (".gpkg", ".shp", ".geojson", ".fgb")
TABLES = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".xlsx", ".parquet")
RESERVED = ("row_id", "decimalLongitude", "decimalLatitude", "x_m", "y_m")


@dataclass(frozen=True)
class Environment:
    layers: list[Layer]

    @property
    def described(self) -> list[Variable]:
        return [variable for layer in self.layers for variable in layer.variables]

    @property
    def variables(self) -> list[str]:
        return [variable.name for variable in self.described]

    @property
    def categorical(self) -> NDArray[np.bool_]:
        return np.array([variable.categorical for variable in self.described], bool)

    @property
    def cell_m(self) -> float | None:
        """The median over the variables, so that one fine or coarse layer does not set the scale. Two digits."""
        sizes = [layer.cell_m for layer in self.layers for _ in layer.variables if layer.cell_m]
        return float(f"{median_high(sizes):.2g}") if sizes else None

    @property
    def bounds(self) -> Bounds:
        """West, south, east and north of where the layers overlap."""
        west, south, east, north = zip(*(layer.projection.bounds for layer in self.layers), strict=True)
        return max(west), max(south), min(east), min(north)

    @property
    def points(self) -> "Points | None":
        """The table of points, if there is one."""
        from sdmqc.environment.vectors import Points

        return next((layer for layer in self.layers if isinstance(layer, Points)), None)

    def sample(self, longitude: ArrayLike, latitude: ArrayLike, own: "pd.DataFrame | None" = None) -> Floats:
        """A row for each place and a column for each variable, with NaN where there is no value.

        `own` holds the places' other columns. Those named like the variables of a table of points outrank the table.
        """
        east, north = np.asarray(longitude, float), np.asarray(latitude, float)
        values = np.full((len(east), len(self.variables)), np.nan, np.float32, order="F")
        if own is not None:
            from sdmqc.environment.vectors import coded

            for index, column in self.own_columns(list(own.columns)).items():
                values[:, index] = coded(own[column], self.described[index].classes)
        on_earth = (np.abs(east) <= 180) & (np.abs(north) <= 90)
        ends = np.cumsum([len(layer.variables) for layer in self.layers])
        for layer, block in zip(self.layers, np.hsplit(values, ends[:-1]), strict=True):
            rows = np.flatnonzero(on_earth & np.isnan(block).any(axis=1))
            for column, found in zip(block.T, layer.sample(east[rows], north[rows]).T, strict=True):
                column[rows] = np.where(np.isnan(column[rows]), found, column[rows])
        return values.astype(float)

    def own_columns(self, columns: list[str]) -> dict[int, str]:
        """Which of a table's columns hold variables, by the variable's position."""
        by_name, tabled = {column.lower(): column for column in columns}, self.points.variables if self.points else []
        return {
            index: by_name[variable.name.lower()]
            for index, variable in enumerate(self.described)
            if variable in tabled and variable.name.lower() in by_name
        }


def open_environment(settings: Settings) -> Environment:
    """Read what describes the layers. The pixels of rasters stay on disk."""
    files = list(dict.fromkeys(file for path in settings.environment for file in _files_in(path)))
    layers: list[Layer] = []
    if rasters := [file for file in files if not _is(file, (*MAP_LAYERS, *TABLES, ".json", ".txt"))]:
        from sdmqc.environment.rasters import read_rasters

        layers += read_rasters(rasters, settings.layers)
    for file in (file for file in files if file not in rasters):
        from sdmqc.environment.vectors import read_layer, read_points

        layers.append((read_points if _is(file, (*TABLES, ".txt")) else read_layer)(file, settings.layers))
    environment = Environment([layer for layer in layers if layer.variables])
    if files:
        _check_names(environment.described, settings)
    return environment


def _files_in(path: Path) -> list[Path]:
    """A folder stands for its rasters, or else its map layers, or else its tables; the rest are taken for sidecars."""
    if _is(path, (".zip",)):
        raise InputError(f"Unpack {path.name} and give the folder as the environment.")
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise InputError(f"There is no file or folder {path}.")
    visible = sorted(file for file in path.rglob("*") if file.is_file() and "/." not in f"/{file.relative_to(path)}")
    for endings in (RASTERS, MAP_LAYERS, TABLES):
        if found := [file for file in visible if _is(file, endings)]:
            return found
    raise InputError(f"The folder {path} holds no rasters, map layers or tables of points.")


def _is(file: Path, endings: tuple[str, ...]) -> bool:
    return file.name.lower().endswith(endings)


def _check_names(variables: list[Variable], settings: Settings) -> None:
    names = [variable.name for variable in variables]
    for key in ("variables", "categorical"):
        for name in getattr(settings.layers, key):
            if name not in names:
                raise InputError(f"layers.{key}: the environment has no variable {name!r}.{did_you_mean(name, names)}")
    taken = Counter(name.lower() for name in (*names, *RESERVED))
    for variable in variables:
        if taken[variable.name.lower()] > 1:
            raise InputError(f"The name {variable.name!r}, in {variable.file}, is used twice. Rename or remove one.")
