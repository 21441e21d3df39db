"""The pixels of a map of the study region."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pyproj import CRS, Transformer
from rasterio import Affine
from rasterio.windows import Window

from sdmqc.environment.background import Inside, near, within_region
from sdmqc.environment.layers import Environment
from sdmqc.environment.places import Floats
from sdmqc.environment.rasters import Rasters
from sdmqc.geography.grid import Grid
from sdmqc.settings import Settings
from sdmqc.store import sql

# Wider than the gaps between 10,000 background points, even if they cover all land.
REACH_M = 300_000


@dataclass(frozen=True)
class MapGrid:
    crs: CRS
    transform: Affine
    width: int
    height: int
    inside: Inside

    def pixels(self, window: Window) -> tuple[np.ndarray, Floats, Floats]:
        """The window's pixels that lie in the study region: their numbers, row by row, longitudes and latitudes."""
        row, column = np.mgrid[window.toslices()].reshape(2, -1) + 0.5
        longitude, latitude = self._to_degrees.transform(*self.transform @ (column, row))
        longitude = np.where(longitude > 180, longitude - 360, longitude)
        on_earth = np.flatnonzero(np.isfinite(longitude))
        kept = on_earth[self.inside(longitude[on_earth], latitude[on_earth])]
        return kept, longitude[kept], latitude[kept]

    @cached_property
    def _to_degrees(self) -> Transformer:
        return Transformer.from_crs(self.crs, "EPSG:4326", always_xy=True)


def map_grid(environment: Environment, db: sql.Database, settings: Settings) -> MapGrid:
    """The grid of the raster that is nearest the cell size, or else the model cells, cut to the background's extent."""
    places = db.sql("SELECT decimalLongitude, decimalLatitude FROM background").fetchnumpy().values()
    cell_m = sql.scalar(db, "SELECT cell_m FROM grid")
    if rasters := [layer for layer in environment.layers if isinstance(layer, Rasters)]:
        raster = min(rasters, key=lambda layer: abs((layer.cell_m or 0) - cell_m))
        crs, transform = raster.projection.crs, raster.transform
        pixels = np.array(~transform @ raster.projection.from_degrees(*places))
        first, last = (np.clip(corner, 0, raster.shape[::-1]) for corner in _corners(pixels))
    else:
        grid = Grid.of(db)
        crs, transform = CRS(grid.crs), Affine.translation(*grid.origin) @ Affine.scale(cell_m, -cell_m)
        first, last = _corners(np.array(grid.project(*places)) / [[cell_m], [-cell_m]])
    # With records from overseas and a global raster, most of that extent is land that the models know nothing of.
    inside = within_region(settings.region)[1] if settings.region else near(*places, distance_m=REACH_M)
    width, height = (last - first).tolist()
    return MapGrid(crs, transform @ Affine.translation(*first.tolist()), width, height, inside)


def _corners(pixels: Floats) -> tuple[np.ndarray, np.ndarray]:
    """With a margin, since no background point need fall on the region's very edge."""
    margin = 0.03 * np.ptp(pixels, axis=1)
    return np.floor(pixels.min(axis=1) - margin).astype(int), np.ceil(pixels.max(axis=1) + margin).astype(int)
