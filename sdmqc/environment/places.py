"""What every kind of layer offers, and the way between its projection and degrees."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError

from sdmqc.errors import InputError
from sdmqc.science.sphere import DEGREE_M

Floats = NDArray[np.float64]
Values = NDArray[np.float32]
Bounds = tuple[float, float, float, float]


@dataclass(frozen=True)
class Variable:
    name: str
    file: str
    categorical: bool
    classes: tuple[str, ...] | None = None


class Layer(Protocol):
    variables: list[Variable]
    projection: "Projection"
    cell_m: float | None

    def sample(self, longitude: Floats, latitude: Floats) -> Values:
        """A row for each place and a column for each variable, with NaN where there is no value."""


class Projection:
    """A layer's coordinate system, and its `bounds` in degrees: west, south, east and north."""

    def __init__(self, crs: Any, extent: Bounds, path: Path) -> None:
        if not crs and not (np.abs(extent) <= [361, 91, 361, 91]).all():
            raise InputError(
                f"{path.name} states no projection and is not in degrees. Set layers.crs to its EPSG code."
            )
        try:
            self.crs = CRS(crs or "EPSG:4326")
            self._transformer = Transformer.from_crs("EPSG:4326", self.crs, always_xy=True)
        except ProjError:
            raise InputError(
                f"The projection of {path.name} is not a known one. Save the file with an EPSG code, or set layers.crs."
            ) from None
        self._west = extent[0]
        self.bounds = self._in_degrees(extent)
        self.unit_m = DEGREE_M if self.crs.is_geographic else self.crs.axis_info[0].unit_conversion_factor

    def from_degrees(self, longitude: Floats, latitude: Floats) -> tuple[Floats, Floats]:
        x, y = self._transformer.transform(longitude, latitude)
        if self.crs.is_geographic:  # Its longitudes may run from 0 to 360, or on past the date line.
            x = np.where(x < self._west, x + 360, np.where(x >= self._west + 360, x - 360, x))
        return x, y

    def to_degrees(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        longitude, latitude = self._transformer.transform(x, y, direction="INVERSE")
        return np.where(longitude > 180, longitude - 360, longitude), latitude

    def _in_degrees(self, extent: Bounds) -> Bounds:
        west, south, east, north = self._transformer.transform_bounds(*extent, densify_pts=100, direction="INVERSE")
        corners = self._transformer.transform(extent[::2], extent[1::2], direction="INVERSE")
        if not np.isfinite(corners).all():  # The corners of a map of the world lie off the Earth.
            return -180, -90, 180, 90
        if west >= 180:
            west, east = west - 360, east - 360
        return (west, south, east, north) if -180 <= west <= east <= 180 else (-180, south, 180, north)


def without_fillers(values: NDArray[np.floating]) -> Values:
    """NaN for what files hold in place of a value without saying so: -9999, or a number near the largest."""
    return np.where((np.abs(values) < 1e30) & (values != -9999), values, np.nan).astype(np.float32)
