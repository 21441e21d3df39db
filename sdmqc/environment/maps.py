"""The pixels of a map of the study region."""

from dataclasses import dataclass

import numpy as np
from pyproj import CRS, Transformer
from rasterio import Affine

from sdmqc.environment.layers import Environment
from sdmqc.environment.places import Floats
from sdmqc.environment.rasters import Rasters
from sdmqc.geography.grid import Grid
from sdmqc.store import sql


@dataclass(frozen=True)
class MapGrid:
    crs: CRS
    transform: Affine
    width: int
    height: int

    def centres(self, rows: range) -> tuple[Floats, Floats]:
        """The longitude and latitude of each pixel in these rows, row by row."""
        row, column = np.mgrid[rows.start : rows.stop, : self.width].reshape(2, -1) + 0.5
        to_degrees = Transformer.from_crs(self.crs, "EPSG:4326", always_xy=True)
        longitude, latitude = to_degrees.transform(*self.transform @ (column, row))
        return np.where(longitude > 180, longitude - 360, longitude), latitude


def map_grid(environment: Environment, db: sql.Database) -> MapGrid:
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
    return MapGrid(crs, transform @ Affine.translation(*first.tolist()), *(last - first).tolist())


def _corners(pixels: Floats) -> tuple[np.ndarray, np.ndarray]:
    """With a margin, since no background point need fall on the region's very edge."""
    margin = 0.03 * np.ptp(pixels, axis=1)
    return np.floor(pixels.min(axis=1) - margin).astype(int), np.ceil(pixels.max(axis=1) + margin).astype(int)
