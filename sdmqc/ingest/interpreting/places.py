"""Place the records that SQL alone cannot: angles in words, grid squares, shapes and other projections."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from sdmqc.ingest.interpreting.coordinates import Angle, Square, read_angle, read_grid_reference
from sdmqc.science.sphere import in_space


def locate(stated: pd.DataFrame) -> pd.DataFrame:
    """For each row: longitude, latitude, the decimals written, and the radius that its square or shape implies.

    Coordinates outrank a grid reference, and a grid reference outranks a shape.
    """
    if stated.empty:
        return stated[["row_id"]].assign(longitude=0.0, latitude=0.0, radius_m=0.0, decimals=0.0)
    east = _read_each(stated.longitude_text, lambda text: read_angle(text, "EW"), Angle)
    north = _read_each(stated.latitude_text, lambda text: read_angle(text, "NS"), Angle)
    x, y = stated.x.fillna(east.degrees), stated.y.fillna(north.degrees)
    longitude, latitude = to_wgs84(x, y, stated.crs)
    decimals = pd.concat([stated.decimals, east.decimals, north.decimals], axis=1).max(axis=1)
    in_minutes = (east.degrees.notna() & east.decimals.isna()) | (north.degrees.notna() & north.decimals.isna())
    place = pd.DataFrame({"longitude": longitude, "latitude": latitude, "radius_m": np.nan}, index=stated.index)
    place["decimals"] = decimals.mask(in_minutes | (x + y).isna() | (stated.crs.notna() & ~_can_be_degrees(x, y)))

    squares = _squares(stated.gridReference)
    # A platform that turns a square into its centre may leave out the uncertainty, or give too little.
    off_centre_m = _distance_m(place.longitude, place.latitude, squares.longitude, squares.latitude)
    place["radius_m"] = squares.radius_m.where(off_centre_m < 5 + squares.radius_m / 50)
    shapes = [_shapes(stated.footprintWKT, stated.crs)] if stated.footprintWKT.notna().any() else []
    for other in squares, *shapes:
        stands_in = (place.longitude.isna() | place.latitude.isna()) & other.longitude.notna()
        place.loc[stands_in] = other.reindex(columns=place.columns)[stands_in]
    return place.assign(row_id=stated.row_id)


def to_wgs84(x: Any, y: Any, crs: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Longitude and latitude. Under a projection, numbers small enough to be degrees are taken as degrees."""
    x, y = np.array(x, float), np.array(y, float)
    for name, rows in crs.groupby(crs).indices.items():
        from pyproj import Transformer
        from pyproj.exceptions import ProjError

        try:
            transformer = Transformer.from_crs(name, "EPSG:4326", always_xy=True)
        except ProjError:
            continue
        projected = transformer.source_crs is not None and transformer.source_crs.is_projected
        moved = rows[(_can_be_degrees(x[rows], y[rows]) != projected) & ((x[rows] != 0) | (y[rows] != 0))]
        x[moved], y[moved] = np.round(transformer.transform(x[moved], y[moved]), 7)
    return np.where(np.isfinite(x), x, np.nan), np.where(np.isfinite(y), y, np.nan)


def _can_be_degrees(x: Any, y: Any) -> Any:
    return (abs(x) <= 180) & (abs(y) <= 180)


def _squares(references: pd.Series) -> pd.DataFrame:
    squares = _read_each(references, read_grid_reference, Square)
    longitude, latitude = to_wgs84(squares.x, squares.y, squares.crs)
    radius_m = (squares.side_m / np.sqrt(2)).round(1)
    return pd.DataFrame({"longitude": longitude, "latitude": latitude, "radius_m": radius_m})


def _shapes(texts: pd.Series, crs: pd.Series) -> pd.DataFrame:
    """The centroid of each shape, and the distance from it to the farthest vertex."""
    import shapely

    with np.errstate(all="ignore"):
        shapes = shapely.from_wkt(texts.to_numpy(object, na_value=None), on_invalid="ignore")
        centres, placed = shapely.get_coordinates(shapely.centroid(shapes), return_index=True)
    vertices, owner = shapely.get_coordinates(shapes, return_index=True)
    longitude, latitude = to_wgs84(centres[:, 0], centres[:, 1], crs.iloc[placed])
    place = pd.DataFrame({"longitude": longitude, "latitude": latitude}, placed).reindex(texts.index)
    vertices = to_wgs84(vertices[:, 0], vertices[:, 1], crs.iloc[owner])
    reach_m = _distance_m(*vertices, *place.to_numpy()[owner].T)
    radius_m = pd.Series(reach_m).groupby(owner).max().round()
    return place.assign(radius_m=radius_m[radius_m > 0])


def _distance_m(longitude: Any, latitude: Any, other_longitude: Any, other_latitude: Any) -> Any:
    return np.linalg.norm(in_space(longitude, latitude) - in_space(other_longitude, other_latitude), axis=1)


def _read_each(texts: pd.Series, reader: Callable[[str], tuple], result: type[Angle | Square]) -> pd.DataFrame:
    """Read each distinct text once."""
    codes, distinct = texts.factorize()
    readings = pd.DataFrame([*map(reader, distinct), result()], columns=result._fields)
    numbers = {field: float for field in result._fields if field != "crs"}
    return readings.astype(numbers).iloc[codes].reset_index(drop=True)
