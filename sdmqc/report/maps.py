"""What the maps draw beneath and instead of records: coastlines and atlas squares."""

from typing import Any

import numpy as np
import shapely

from sdmqc.geography.grid import ON_EARTH, Grid
from sdmqc.geography.world import outlines
from sdmqc.store import sql

Box = tuple[float, float, float, float]
MOST_SQUARES = 20_000
STEPS_ACROSS = 3000
LEAST_MARGIN_DEGREES = 1.0
WORLD_TOLERANCE_DEGREES = 0.25


def basemap(db: sql.Database) -> dict[str, Any]:
    """Fine land around the bulk of the records, and the coarse world if any stray beyond it."""
    centre = float(Grid.of(db).unproject([0], [0])[0][0])
    centre = sql.scalar(db, "SELECT longitude FROM taxa ORDER BY accepted DESC, taxon") or centre
    longitudes, latitudes = db.sql(
        f"""SELECT quantile_disc(COLUMNS(*), [0, 0.002, 0.998, 1]) FROM (
                SELECT (decimalLongitude - {centre} + 540) % 360 - 180 + {centre}, decimalLatitude
                FROM records WHERE {ON_EARTH}
            )"""
    ).fetchall()[0]
    if not longitudes:
        return {"centre": centre, "layers": []}
    (leftmost, west, east, rightmost), (lowest, south, north, highest) = longitudes, latitudes
    margin = max(east - west, north - south, LEAST_MARGIN_DEGREES) * 0.8
    box = west - margin, max(south - margin, -90), east + margin, min(north + margin, 90)
    world = centre - 180, -90.0, centre + 180, 90.0
    if box[2] - box[0] >= 300:
        return {"centre": centre, "layers": [_layer(world, WORLD_TOLERANCE_DEGREES / 3)]}
    strays = leftmost < box[0] or lowest < box[1] or rightmost > box[2] or highest > box[3]
    layers = [_layer(world, WORLD_TOLERANCE_DEGREES)] if strays else []
    return {"centre": centre, "layers": [*layers, _layer(box, (box[2] - box[0]) / STEPS_ACROSS)]}


def _layer(box: Box, tolerance_degrees: float) -> dict[str, Any]:
    rings = shapely.get_rings(shapely.get_parts(list(outlines(*box, tolerance_degrees).values())))
    return {"box": box, "rings": [shapely.get_coordinates(ring).round(3).ravel().tolist() for ring in rings]}


def coverage(db: sql.Database) -> dict[str, Any]:
    """Each recorded square with its corners. Past what a page draws quickly, squares are shown in blocks."""
    block = 1
    while (
        sql.scalar(db, f"SELECT count(DISTINCT (floor(x / {block}), floor(y / {block}))) FROM squares") > MOST_SQUARES
    ):
        block *= 2
    squares = db.sql(
        f"""SELECT floor(x / {block}) AS east, floor(y / {block}) AS north, min(square) AS name,
                sum(records)::BIGINT AS records, max(taxa) AS taxa
            FROM squares GROUP BY ALL ORDER BY ALL"""
    ).fetchnumpy()
    side_m = sql.scalar(db, "SELECT square_m FROM grid") * block
    x, y = squares["east"][:, None] + [0, 1, 1, 0], squares["north"][:, None] + [0, 0, 1, 1]
    corners = np.stack(Grid.of(db).unproject(x * side_m, y * side_m), axis=-1).reshape(-1, 8).round(4)
    drawn = np.isfinite(corners).all(axis=1)
    columns = {name: squares[name][drawn].tolist() for name in ("name", "records", "taxa")}
    return columns | {"corners": corners[drawn].tolist(), "side_m": side_m, "block": block}


def located(db: sql.Database, squares: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Add the place of each square's centre."""
    side_m = sql.scalar(db, "SELECT square_m FROM grid")
    centres = Grid.of(db).unproject(*([(square[axis] + 0.5) * side_m for square in squares] for axis in "xy"))
    return [square | {"longitude": x, "latitude": y} for square, x, y in zip(squares, *centres, strict=True)]
