"""The scheme's one grid: atlas squares, the squares that places are blurred to, and model cells."""

import json
from dataclasses import asdict, dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray
from pyproj import CRS, Transformer
from pyproj.exceptions import CRSError

from sdmqc.errors import InputError
from sdmqc.night import Night
from sdmqc.store import sql

Floats = NDArray[np.float64]
SQUARE_NAME = "TEMP MACRO square_name(x, y) AS concat(if(x < 0, 'W', 'E'), abs(x), if(y < 0, 'S', 'N'), abs(y))"
ON_EARTH = "abs(decimalLatitude) <= 90 AND abs(decimalLongitude) <= 180"


@dataclass(frozen=True)
class Grid:
    crs: str
    origin: tuple[float, float]

    @classmethod
    def of(cls, db: sql.Database) -> "Grid":
        """The grid of a night's working tables, or of a publication."""
        crs, *origin = db.sql("SELECT crs, origin_x, origin_y FROM grid").fetchall()[0]
        return cls(crs, (origin[0], origin[1]))

    def project(self, longitude: ArrayLike, latitude: ArrayLike) -> tuple[Floats, Floats]:
        """Metres east and north of the origin."""
        x, y = self._transformer().transform(np.asarray(longitude, float), np.asarray(latitude, float))
        return x - self.origin[0], y - self.origin[1]

    def unproject(self, x_m: ArrayLike, y_m: ArrayLike) -> tuple[Floats, Floats]:
        """Longitude and latitude."""
        x, y = np.asarray(x_m, float) + self.origin[0], np.asarray(y_m, float) + self.origin[1]
        return self._transformer().transform(x, y, direction="INVERSE")

    def _transformer(self) -> Transformer:
        return Transformer.from_crs("EPSG:4326", self.crs, always_xy=True)


def place_on_grid(night: Night) -> None:
    """Measure `x_m`, `y_m`, the atlas `square` and the model `cell`."""
    grid, square_m = _fixed_grid(night), night.settings.grid.square_m
    night.cell_m = night.settings.grid.cell_m or night.cell_m
    facts = {"origin_x": grid.origin[0], "origin_y": grid.origin[1], "square_m": square_m, "cell_m": night.cell_m}
    night.store("grid", pa.Table.from_pylist([{"crs": grid.crs} | {key: float(n) for key, n in facts.items()}]))

    places = night.db.sql(
        f"SELECT row_id, decimalLongitude, decimalLatitude FROM records WHERE {ON_EARTH}"
    ).fetchnumpy()
    x_m, y_m = grid.project(places["decimalLongitude"], places["decimalLatitude"])
    night.store("projected", pa.table({"row_id": places["row_id"], "x_m": x_m, "y_m": y_m}))
    night.db.execute(f"CREATE OR REPLACE {SQUARE_NAME}")
    night.measure(
        "grid",
        f"""SELECT row_id, x_m, y_m,
                floor(x_m / {square_m})::INTEGER AS square_x, floor(y_m / {square_m})::INTEGER AS square_y,
                square_name(square_x, square_y) AS square,
                floor(x_m / {night.cell_m})::BIGINT * 4294967296 + floor(y_m / {night.cell_m})::BIGINT AS cell
            FROM projected WHERE abs(x_m) < 1e8 AND abs(y_m) < 1e8""",
    )
    night.db.execute("DROP TABLE projected")


def _fixed_grid(night: Night) -> Grid:
    """A grid that moved would renumber the atlas, and two blurred copies of a record would narrow its place down."""
    wanted = night.settings.grid
    if stored := night.recall("grid"):
        fixed = json.loads(stored)
        grid = Grid(fixed["crs"], tuple(fixed["origin"]))
        moved = "origin" in wanted.model_fields_set and wanted.origin != grid.origin
        if moved or wanted.crs not in (None, grid.crs):
            raise InputError(
                f"The grid was fixed at the first run ({grid.crs}, origin {grid.origin}). "
                "Remove grid.crs and grid.origin, or start another --out."
            )
        return grid
    crs = _in_metres(wanted.crs) if wanted.crs else _centred_on_records(night)
    grid = Grid(crs or _equal_area(0, 0), wanted.origin)
    if crs:
        night.remember("grid", json.dumps(asdict(grid)))
    return grid


def _in_metres(crs: str) -> str:
    try:
        unit = CRS(crs).axis_info[0].unit_name
    except CRSError:
        raise InputError(f"grid.crs: {crs!r} is not a known projection. Give a code such as EPSG:3035.") from None
    if unit != "metre":
        raise InputError(f"grid.crs: {crs} is in {unit}s. Give a projection in metres, such as EPSG:3035.")
    return crs


def _centred_on_records(night: Night) -> str | None:
    # The median of directions, not of longitudes, holds across the date line.
    longitude, latitude = night.db.sql(
        f"""SELECT degrees(atan2(median(sin(radians(decimalLongitude))), median(cos(radians(decimalLongitude))))),
                median(decimalLatitude)
            FROM records WHERE {ON_EARTH} AND (decimalLatitude, decimalLongitude) <> (0, 0)"""
    ).fetchall()[0]
    return None if latitude is None else _equal_area(round(longitude), round(latitude))


def _equal_area(longitude: int, latitude: int) -> str:
    return f"+proj=laea +lon_0={longitude} +lat_0={latitude} +datum=WGS84 +units=m"
