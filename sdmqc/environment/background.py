"""Background points: places drawn by area from the study region, the same ones every night."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sdmqc.environment.layers import Environment, open_environment
from sdmqc.environment.places import Bounds, Floats
from sdmqc.errors import InputError
from sdmqc.geography.grid import Grid
from sdmqc.night import Night
from sdmqc.science.sphere import DEGREE_M, chord_m, in_space, kd_tree

Inside = Callable[[Floats, Floats], NDArray[np.bool_]]
# Roberts's R2 sequence: every run of it covers a square evenly.
EVEN_STEPS = np.array([0.7548776662466927, 0.5698402909980532])
MAX_DRAWS = 4_000_000
MIN_POINTS = 10


def draw_background(night: Night) -> None:
    """Make the table `background`."""
    environment = open_environment(night.settings)
    rows = _background(night, environment) if environment.variables else np.empty((0, 2))
    x_m, y_m = Grid.of(night.db).project(*rows.T[:2])
    places = {"decimalLongitude": rows[:, 0], "decimalLatitude": rows[:, 1], "x_m": x_m, "y_m": y_m}
    values = dict(zip(environment.variables, rows.T[2:].astype(np.float32), strict=True))
    night.store("background", pa.table(places | values))


def _background(night: Night, environment: Environment) -> Floats:
    """Longitude, latitude and the variables."""
    settings, wanted = night.settings, night.settings.layers.background_points
    if environment.points:
        rows = _from_table(environment, within_region(settings.region)[1] if settings.region else None)
        rows = rows[np.sort(np.random.default_rng(settings.seed).permutation(len(rows))[:wanted])]
    else:
        reaches, inside, bounds = within_region(settings.region) if settings.region else _surroundings(night)
        tiles, offsets = _tiles([environment.bounds, bounds], reaches, settings.seed)
        rows = _drawn(environment, tiles, offsets, inside, wanted)
    if len(rows) >= MIN_POINTS:
        return rows
    if settings.region:
        raise InputError(f"The environment has almost no values inside {settings.region.name}. Do the two overlap?")
    night.note("The environment has almost no values around the accepted records, so no model is fitted.")
    return rows[:0]


def within_region(path: Path) -> tuple[Inside, Inside, Bounds]:
    """Whether a one-degree tile, by its centre, may reach the region; whether a place is in it; and its bounds."""
    import shapely

    from sdmqc.geography.region import read_region

    region = read_region(path)
    shapely.prepare(region)
    return (
        lambda x, y: shapely.intersects(region, shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)),
        lambda x, y: shapely.intersects_xy(region, x, y),
        region.bounds,
    )


def _surroundings(night: Night) -> tuple[Inside, Inside, Bounds]:
    """The background is public, so it is drawn around the squares that places are blurred to, not around places."""
    side_m = night.settings.privacy.square_m
    reach_m = max(night.settings.layers.surroundings_m, side_m)
    centres = night.db.sql(
        f"""SELECT DISTINCT (floor(x_m / {side_m}) + 0.5) * {side_m}, (floor(y_m / {side_m}) + 0.5) * {side_m}
            FROM measured WHERE status = 'accepted' AND has_environment AND x_m IS NOT NULL"""
    ).fetchnumpy()
    places = _whole(np.column_stack(Grid.of(night.db).unproject(*centres.values())))
    return near(*places.T, distance_m=reach_m + DEGREE_M), near(*places.T, distance_m=reach_m), (-180, -90, 180, 90)


def near(longitude: Floats, latitude: Floats, *, distance_m: float) -> Inside:
    tree = kd_tree(in_space(longitude, latitude))
    return lambda x, y: np.isfinite(tree.query(in_space(x, y), distance_upper_bound=chord_m(distance_m))[0])


def _tiles(limits: list[Bounds], reaches: Inside, seed: int) -> tuple[Floats, Floats]:
    """The one-degree tiles near the study region, cut to the limits, each with three random numbers of its own."""
    corners = np.mgrid[-180:180, -90:90].reshape(2, -1).T
    offsets = np.random.default_rng(seed).random((len(corners), 3))
    low = np.maximum(corners, np.max(limits, axis=0)[:2])
    high = np.minimum(corners + 1, np.min(limits, axis=0)[2:])
    used = np.flatnonzero((low < high).all(axis=1))
    used = used[reaches(*(corners[used] + 0.5).T)]
    return np.stack([low[used], high[used]]), offsets[used]


def _drawn(environment: Environment, tiles: Floats, offsets: Floats, inside: Inside, wanted: int) -> Floats:
    """Each tile has an endless, fixed sequence of places, which arrive at a rate in proportion to its area.

    The background is the first to arrive that qualify. If the region gains 1%, only the last 1% of them are replaced.
    """
    # Latitude becomes its sine, in which equal steps have equal areas.
    low, high = np.stack([tiles[..., 0], np.sin(np.radians(tiles[..., 1]))], axis=-1)
    area = (high - low).prod(axis=1)
    rows, draws = np.empty((0, 2 + len(environment.variables))), 2 * wanted
    while len(area) and len(rows) < wanted and draws <= MAX_DRAWS:
        counts = np.ceil(draws * area / area.sum() - offsets[:, 2]).astype(int)
        tile = np.repeat(np.arange(len(area)), counts)
        turn = np.arange(len(tile)) - np.repeat(counts.cumsum() - counts, counts)
        arrival = np.argsort((turn + offsets[tile, 2]) / area[tile])
        tile, turn = tile[arrival], turn[arrival]
        longitude, sine = (low[tile] + (high - low)[tile] * ((offsets[tile, :2] + turn[:, None] * EVEN_STEPS) % 1)).T
        places = np.array([longitude, np.degrees(np.arcsin(sine))])
        places = places[:, inside(*places)]
        rows, draws = _whole(np.column_stack([*places, environment.sample(*places)])), draws * 4
    return rows[:wanted]


def _from_table(environment: Environment, inside: Inside | None) -> Floats:
    """A table's points are the background as they stand."""
    points = environment.points
    assert points
    places = points.longitude, points.latitude
    values = [points.values if layer is points else layer.sample(*places) for layer in environment.layers]
    rows = _whole(np.column_stack([*places, *values]))
    rows = rows[np.lexsort(rows.T[::-1])]
    return rows[inside(*rows.T[:2])] if inside else rows


def _whole(rows: Floats) -> Floats:
    return rows[np.isfinite(rows).all(axis=1)]
