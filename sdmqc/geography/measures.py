"""Measure each place against land, countries, the study region and known points."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import shapely

from sdmqc.geography.grid import Floats
from sdmqc.geography.lattice import MIN_PLACES, lattice_m
from sdmqc.geography.region import read_region
from sdmqc.geography.sphere import Area, Indices, Points
from sdmqc.geography.transposition import MAP_ERROR_M, SLIPS, bulk_of, likely_slip
from sdmqc.geography.world import landmarks, world
from sdmqc.night import Night
from sdmqc.settings.geography import Geography
from sdmqc.store import sql

Columns = dict[str, Floats | pa.Array]
WATERS_M = 370_400
LANDMARK_REACH_M = 50_000


def measure_geography(night: Night) -> None:
    """Measure the columns of measures.sql, which the checks of the families geography and precision judge."""
    places = night.db.sql(
        f"""SELECT row_id, decimalLongitude, decimalLatitude, countryCode,
                CASE WHEN role <> 'survey' THEN hash(source) END AS dataset
            FROM records WHERE decimalLatitude IS NOT NULL AND decimalLongitude IS NOT NULL
                AND (decimalLatitude <> 0 OR decimalLongitude <> 0)
            ORDER BY decimalLatitude, decimalLongitude"""
    ).to_arrow_table()
    points = Points(places["decimalLongitude"].to_numpy(), places["decimalLatitude"].to_numpy())
    region = Area(shapely.get_parts(read_region(night.settings.region))) if night.settings.region else None
    columns = {
        "row_id": places["row_id"],
        **_against_map(points, places["countryCode"], region),
        **_against_landmarks(points, "centroid"),
        **_against_landmarks(points, "capital"),
        **_against_gazetteer(points, night.settings.geography),
        "lattice_m": _lattices_m(points, places["dataset"]),
    }
    night.db.register("places", pa.table({name: _nullable(column) for name, column in columns.items()}))
    night.db.register("slips", pa.Table.from_pylist([{"slip": i} | slip._asdict() for i, slip in enumerate(SLIPS)]))
    limits = {"marine_share": night.settings.geography.marine_share, "map_error_m": MAP_ERROR_M, "waters_m": WATERS_M}
    night.measure("geography", sql.beside(__file__, "measures.sql").format(**limits))
    night.db.unregister("places").unregister("slips")
    if not region:
        night.cannot_measure("distance_from_region_m", because="No study region is set.")
    if not night.settings.geography.gazetteer:
        night.cannot_measure("in_gazetteer", because="No gazetteer is set.")


def _against_map(points: Points, stated: pa.ChunkedArray, region: Area | None) -> Columns:
    """A place's home is its stated country, else the study region, else the bulk of the records."""
    on_earth = points.on_earth()
    polygon = world().land.locate(points)
    land_m, country_m, region_m, home_m = np.full((4, len(points)), np.nan)
    land_m[polygon >= 0] = 0
    at_sea = on_earth & (polygon < 0)
    land_m[at_sea] = world().land.distance_to_edge_m(points[at_sea])
    if region:
        region_m[on_earth] = region.distance_m(points[on_earth])

    slip = np.full(len(points), -1)
    for code, members in _groups(stated):
        if (own := world().counts_for(code)).any():
            country = Area(world().land.polygons[own])
            abroad = members[(polygon[members] < 0) | ~own[polygon[members]]]
            country_m[members] = 0
            country_m[abroad] = np.where(on_earth[abroad], country.distance_to_edge_m(points[abroad]), np.inf)
            strays = abroad[country_m[abroad] > MAP_ERROR_M]
            slip[strays] = likely_slip(points[strays], country)

    stateless = np.isnan(country_m)
    if stateless.any() and (home := region or bulk_of(points[on_earth])):
        home_m[stateless] = np.where(on_earth[stateless], home.distance_m(points[stateless], WATERS_M), np.inf)
        slip[home_m > WATERS_M] = likely_slip(points[home_m > WATERS_M], home)
    return {
        "on_earth": on_earth,
        "distance_from_land_m": land_m,
        "country_at_place": _named(polygon, world().names),
        "distance_from_country_m": country_m,
        "distance_from_region_m": region_m,
        "distance_from_home_m": np.where(stateless, home_m, country_m),
        "home": _named(stateless * (1 if region else 2), ["in its country", "in the study region", "among the rest"]),
        "slip": slip,
    }


def _against_landmarks(points: Points, kind: str) -> Columns:
    """The nearest such point within reach, and how many places chance would put that close to it."""
    distance_m, chance = np.full((2, len(points)), np.nan)
    nearest, known = np.full(len(points), -1), landmarks(kind)
    for index, (_, longitude, latitude) in enumerate(known):
        near, apart_m = points.near(longitude, latitude, LANDMARK_REACH_M)
        closer = ~(distance_m[near] <= apart_m)
        chosen = near[closer]
        nearest[chosen], distance_m[chosen] = index, apart_m[closer]
        chance[chosen] = len(np.unique(apart_m)) * (apart_m[closer] / LANDMARK_REACH_M) ** 2
    names = _named(nearest, [name for name, *_ in known])
    return {kind: names, f"distance_to_{kind}_m": distance_m, f"{kind}_chance": chance}


def _against_gazetteer(points: Points, settings: Geography) -> Columns:
    if not settings.gazetteer:
        return {"gazetteer_place": pa.nulls(len(points), pa.string())}
    from sdmqc.geography.gazetteer import read_gazetteer

    area, names = read_gazetteer(settings)
    return {"gazetteer_place": _named(area.locate(points), names)}


def _lattices_m(points: Points, datasets: pa.ChunkedArray) -> Floats:
    side_m = np.full(len(points), np.nan)
    on_earth = points.on_earth()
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
    return pa.array(names, pa.string()).take(pa.array(indices, mask=indices < 0))


def _nullable(column: Floats | pa.Array) -> pa.Array:
    return pa.array(column, from_pandas=True) if isinstance(column, np.ndarray) else column
