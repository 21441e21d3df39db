"""Measure each place against land, countries, the study region and known points."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import shapely

from sdmqc.geography.lattice import MIN_PLACES, lattice_m
from sdmqc.geography.proximity import Area, Indices, Points
from sdmqc.geography.region import read_region
from sdmqc.geography.transposition import MAP_ERROR_M, MIN_BULK, SLIPS, bulk_of, likely_slip
from sdmqc.geography.world import landmarks, world
from sdmqc.night import Night
from sdmqc.science.sphere import Floats
from sdmqc.store import sql

Columns = dict[str, Any]
WATERS_M = 370_400
LANDMARK_REACH_M = 10_000
LANDMARK_SURROUNDINGS_M = 50_000
NEEDS = {
    "place_error_m": "No record has a place.",
    "distance_from_land_m": "No record has a place.",
    "rounding_m": "No place is written in decimal degrees.",
    "lattice_m": f"No data set outside the surveys has {MIN_PLACES} records with a place.",
    "distance_from_country_m": "No record has both a place and a country.",
    "transposed": f"It needs a stated country, a study region or {MIN_BULK} records with a place.",
}


def measure_geography(night: Night) -> None:
    """Measure what the checks of the families `geography` and `precision` judge. measures.sql lists the columns."""
    rows = night.db.sql(
        """SELECT row_id, decimalLongitude, decimalLatitude, countryCode,
               -- Survey sites lie on grids by design.
               CASE WHEN role <> 'survey' THEN hash(source, dataset) END AS dataset
           FROM records WHERE abs(decimalLatitude) + abs(decimalLongitude) > 0
           ORDER BY decimalLatitude, decimalLongitude"""
    ).to_arrow_table()
    points = Points(rows["decimalLongitude"].to_numpy(), rows["decimalLatitude"].to_numpy())
    region = Area(shapely.get_parts(read_region(night.settings.region))) if night.settings.region else None

    places = _against_map(points, rows["countryCode"], region) | {"lattice_m": _lattices_m(points, rows["dataset"])}
    night.db.register("places", _table(row_id=rows["row_id"], **places))
    night.db.register("by_landmark", _by_landmark(points, rows["row_id"]))
    night.db.register("slips", pa.Table.from_pylist([{"slip": i} | slip._asdict() for i, slip in enumerate(SLIPS)]))
    limits = {"marine_share": night.settings.geography.marine_share, "map_error_m": MAP_ERROR_M, "waters_m": WATERS_M}
    night.measure("geography", sql.beside(__file__, "measures.sql").format(**limits))
    night.db.unregister("places").unregister("by_landmark").unregister("slips")

    for column, because in NEEDS.items():
        if not sql.scalar(night.db, f"SELECT count({column}) FROM measured_geography"):
            night.cannot_measure(column, because=because)

    on_earth = places["on_earth"]
    _measure_region(night, points[on_earth], rows["row_id"].filter(on_earth), region)
    _measure_gazetteer(night, points[on_earth], rows["row_id"].filter(on_earth))


def _measure_region(night: Night, points: Points, row_id: pa.ChunkedArray, region: Area | None) -> None:
    if not region:
        return night.cannot_measure("distance_from_region_m", because="No study region is set.")
    distance_m = region.distance_m(points)
    if len(points) and distance_m.min() > 0:
        night.note("No record lies inside the study region. Check the region's file and its projection.")
    return night.measure("region", _table(row_id=row_id, distance_from_region_m=distance_m))


def _measure_gazetteer(night: Night, points: Points, row_id: pa.ChunkedArray) -> None:
    if not night.settings.geography.gazetteer:
        return night.cannot_measure("in_gazetteer", because="No gazetteer is set.")
    from sdmqc.geography.gazetteer import read_gazetteer

    area, names = read_gazetteer(night.settings.geography)
    found = area.locate(points)
    return night.measure("gazetteer", _table(row_id=row_id, in_gazetteer=found >= 0, listed_as=_named(found, names)))


def _against_map(points: Points, stated: pa.ChunkedArray, region: Area | None) -> Columns:
    """A place's home is its stated country, else the study region, else the bulk of the records."""
    on_earth, polygon = points.on_earth(), world().land.locate(points)
    land_m = np.where(on_earth, 0, np.nan)
    at_sea = on_earth & (polygon < 0)
    land_m[at_sea] = world().land.distance_to_edge_m(points[at_sea])

    home_m, slip = np.full(len(points), np.nan), np.full(len(points), -1, np.int8)
    for code, members in _groups(stated):
        if (own := world().counts_for(code)).any():
            country = Area(world().land.polygons[own])
            abroad = members[(polygon[members] < 0) | ~own[polygon[members]]]
            home_m[members] = 0
            home_m[abroad] = np.where(on_earth[abroad], country.distance_to_edge_m(points[abroad]), np.inf)
            strays = abroad[home_m[abroad] > MAP_ERROR_M]
            slip[strays] = likely_slip(points[strays], country)

    stateless = np.isnan(home_m)
    if stateless.any() and (home := region or bulk_of(points[on_earth])):
        home_m[stateless] = np.where(on_earth[stateless], home.distance_m(points[stateless], WATERS_M), np.inf)
        strays = np.flatnonzero(stateless & (home_m > WATERS_M))
        slip[strays] = likely_slip(points[strays], home)
    return {
        "on_earth": on_earth,
        "distance_from_land_m": land_m,
        "country_at_place": _named(polygon, world().names),
        "home": _named(stateless * (1 if region else 2), ["country", "study region", "area of the other records"]),
        "distance_from_home_m": home_m,
        "slip": slip,
    }


def _by_landmark(points: Points, row_id: pa.ChunkedArray) -> pa.Table:
    """The records near a centroid or a capital, with how many of the places around chance would put as close."""
    known, ids = landmarks(), row_id.to_numpy()
    pairs = [(ids[:0], np.empty(0, int), np.empty(0), np.empty(0))]
    for index, landmark in enumerate(known):
        near, distance_m = points.near(landmark.longitude, landmark.latitude, LANDMARK_SURROUNDINGS_M)
        if (close := distance_m <= LANDMARK_REACH_M).any():
            around_m2 = np.clip(landmark.area_km2 * 1e6, 1e6, np.pi * LANDMARK_SURROUNDINGS_M**2)
            chance = len(points[near].distinct()[0]) * np.pi * distance_m[close] ** 2 / around_m2
            pairs.append((ids[near[close]], np.full(close.sum(), index), distance_m[close], chance))
    record, which, distance_m, chance = map(np.concatenate, zip(*pairs, strict=True))
    kind, name = _named(which, [each.kind for each in known]), _named(which, [each.name for each in known])
    return _table(row_id=record, kind=kind, name=name, distance_m=distance_m, chance=chance)


def _lattices_m(points: Points, datasets: pa.ChunkedArray) -> Floats:
    side_m, on_earth = np.full(len(points), np.nan), points.on_earth()
    for _, members in _groups(datasets):
        if len(members := members[on_earth[members]]) >= MIN_PLACES:
            side_m[members] = lattice_m(points[members])
    return side_m


def _groups(values: pa.ChunkedArray) -> Iterator[tuple[str, Indices]]:
    """Each value but null, with the ascending indices of its rows."""
    coded = values.combine_chunks().dictionary_encode()
    codes = coded.indices.fill_null(len(coded.dictionary)).to_numpy()
    members = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes)))
    return zip(coded.dictionary.to_pylist(), members, strict=False)


def _named(indices: Indices, names: Sequence[str | None]) -> pa.Array:
    """The name at each index; null at -1."""
    coded = pa.array(names, pa.string()).dictionary_encode()
    return coded.take(pa.array(indices, mask=indices < 0))


def _table(**columns: Any) -> pa.Table:
    """NaN becomes null."""
    arrays = {name: column for name, column in columns.items() if isinstance(column, np.ndarray)}
    return pa.table(columns | {name: pa.array(column, from_pandas=True) for name, column in arrays.items()})
