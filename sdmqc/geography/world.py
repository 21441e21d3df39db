"""The bundled map: land by country, and the points that stand for countries and capitals."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate

from sdmqc.geography.proximity import Area

REFERENCE = Path(__file__).with_name("reference")
UNITS_PER_DEGREE = 1000


@dataclass(frozen=True)
class Landmark:
    kind: str
    """`centroid` or `capital`."""
    name: str
    area_km2: float
    """Of its country."""
    longitude: float
    latitude: float


@dataclass(frozen=True)
class World:
    land: Area
    names: list[str | None]
    """The country of each polygon; islets have none."""
    codes: list[list[str]]
    """The ISO codes that a record on each polygon may state."""

    def counts_for(self, code: str) -> NDArray[np.bool_]:
        """Which polygons belong to a country or its territories. None does to a code such as XZ, the high seas."""
        return np.array([code in codes for codes in self.codes])


@cache
def world() -> World:
    table = pq.ParquetFile(REFERENCE / "land.parquet").read(use_threads=False)
    x, y = table["x"].chunk(0), table["y"].chunk(0)
    corners = np.column_stack([x.values.values, y.values.values]) / UNITS_PER_DEGREE
    starts = (x.values.offsets.to_numpy(), x.offsets.to_numpy())
    polygons = shapely.from_ragged_array(shapely.GeometryType.POLYGON, corners, starts)
    return World(Area(polygons), table["country"].to_pylist(), table["codes"].to_pylist())


@cache
def landmarks() -> list[Landmark]:
    with (REFERENCE / "landmarks.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return [Landmark(kind, name, *map(float, numbers)) for kind, name, *numbers in rows]


def outlines(
    west: float, south: float, east: float, north: float, tolerance_degrees: float
) -> dict[str, shapely.MultiPolygon]:
    """The land in a box by country name, clipped and simplified for drawing.

    A box may cross the date line, as 170 to 190 or 170 to -170; longitudes then run on past 180.

    >>> sorted(outlines(6, 49.4, 6.5, 49.6, 0.01))
    ['France', 'Germany', 'Luxembourg']
    """
    east += 360 * (east < west)
    parts: dict[str, list[shapely.Polygon]] = {}
    for turn in (-360, 0, 360):
        box = west - turn, south, east - turn, north
        within = shapely.STRtree(world().land.polygons).query(shapely.box(*box))
        clipped = shapely.clip_by_rect(world().land.polygons[within], *box)
        pieces, owners = shapely.get_parts(shapely.simplify(clipped, tolerance_degrees), return_index=True)
        for piece, owner in zip(pieces, within[owners], strict=True):
            if (name := world().names[owner]) and piece.area > tolerance_degrees**2:
                parts.setdefault(name, []).append(translate(piece, turn))
    return {name: shapely.MultiPolygon(pieces) for name, pieces in sorted(parts.items())}
