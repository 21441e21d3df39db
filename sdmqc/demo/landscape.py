"""A simulated landscape, and the species that live in it. Only the coastline is real."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import rasterio
import shapely
from numpy.typing import NDArray
from rasterio.transform import from_origin
from scipy.ndimage import distance_transform_edt, gaussian_filter

from sdmqc.geography.world import outlines

Floats = NDArray[np.float64]
WEST, NORTH, CELL_DEGREES, SHAPE = -9.4, 43.9, 0.01, (180, 340)
TOWNS = 30


@dataclass(frozen=True)
class Species:
    name: str
    common_name: str
    optimum: tuple[float, float, float]
    """Of temperature, rainfall and forest, in standard deviations from the region's mean."""
    breadth: float
    peak_day: int
    detectability: float
    difficulty: str = "novice"
    sensitive: bool = False


SPECIES = [
    Species("Fictibufo vulgaris", "Common mock toad", (0.2, 0.0, 0.0), 1.6, 85, 0.8),
    Species("Fictibufo litoralis", "Shore mock toad", (1.5, 0.0, -0.6), 0.6, 120, 0.7),
    Species("Fictirana montana", "Mountain mock frog", (-1.7, 0.3, 0.0), 0.6, 150, 0.7),
    Species("Fictirana silvatica", "Wood mock frog", (0.0, 0.4, 1.4), 0.7, 70, 0.6),
    Species("Fictirana dubia", "Puzzling mock frog", (0.5, -0.9, 0.5), 0.7, 110, 0.5, "intermediate"),
    Species("Fictihyla viridis", "Mock tree frog", (0.9, -0.5, 0.0), 0.8, 135, 0.85),
    Species("Fictitriton pluvialis", "Rain mock newt", (0.0, 1.5, 0.3), 0.7, 95, 0.45),
    Species("Fictitriton rarus", "Rare mock newt", (-1.1, -1.1, 0.8), 0.5, 170, 0.3, sensitive=True),
]


class Landscape:
    """Arrays with a value for each land cell."""

    def __init__(self, rng: np.random.Generator) -> None:
        rows, columns = np.indices(SHAPE)
        longitude, latitude = WEST + (columns + 0.5) * CELL_DEGREES, NORTH - (rows + 0.5) * CELL_DEGREES
        country = outlines(WEST - 1, latitude.min() - 1, longitude.max() + 1, NORTH + 1, 0.002)["Spain"]
        self.land = shapely.contains_xy(country, longitude, latitude)
        self.longitude, self.latitude = longitude[self.land], latitude[self.land]

        def field(smoothness: float) -> Floats:
            return _standardised(gaussian_filter(rng.normal(size=SHAPE), smoothness)[self.land])

        inland = _standardised(np.sqrt(distance_transform_edt(self.land))[self.land])
        self.climate = np.column_stack([_standardised(0.7 * field(14) - inland), field(24), field(9)])
        self.towns = rng.choice(len(inland), TOWNS, p=_as_chances(np.exp(0.4 * self.climate[:, 0])))

    def suitability(self, species: Species) -> Floats:
        distance = ((self.climate - species.optimum) / species.breadth) ** 2 @ [1, 0.6, 0.4]
        return np.exp(-distance / 2)

    def reach(self, town: int, radius_degrees: float) -> Floats:
        """How likely someone from this town is to go to each cell."""
        east, north = self.longitude - self.longitude[town], self.latitude - self.latitude[town]
        return np.exp(-np.hypot(0.73 * east, north) / radius_degrees)

    def write_rasters(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        units = {"temperature_c": (12, 2), "rainfall_mm": (1400, 250), "forest_percent": (45, 12)}
        profile = {"height": SHAPE[0], "width": SHAPE[1], "count": 1, "dtype": "float32", "nodata": np.nan}
        place = {"crs": "EPSG:4326", "transform": from_origin(WEST, NORTH, CELL_DEGREES, CELL_DEGREES)}
        for values, (name, (mean, spread)) in zip(self.climate.T, units.items(), strict=True):
            band = np.full(SHAPE, np.nan, np.float32)
            band[self.land] = mean + spread * values
            with rasterio.open(folder / f"{name}.tif", "w", **profile, **place) as raster:
                raster.write(band, 1)


def draw_cells(rng: np.random.Generator, weights: Floats, count: int) -> NDArray[np.intp]:
    return rng.choice(len(weights), count, p=_as_chances(weights))


def _as_chances(weights: Floats) -> Floats:
    return weights / weights.sum()


def _standardised(values: Floats) -> Floats:
    return (values - values.mean()) / values.std()
