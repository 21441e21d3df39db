"""Against brute force with pyproj and shapely."""

import numpy as np
import pytest
import shapely
from pyproj import Geod

from sdmqc.geography.lattice import lattice_m
from sdmqc.geography.proximity import Area, Points
from sdmqc.geography.world import landmarks, outlines, world

GEOD = Geod(ellps="WGS84")


def points_at(longitude, latitude):
    longitude = (np.ravel(longitude) + 180) % 360 - 180
    order = np.lexsort([longitude, np.ravel(latitude)])
    return Points(longitude[order], np.ravel(latitude)[order])


def around(longitude, latitude, degrees, count):
    east, north = np.random.default_rng(0).uniform(-degrees, degrees, (2, count))
    return points_at(longitude + east, latitude + north)


@pytest.mark.parametrize(("longitude", "latitude"), [(5, 45), (180, -17), (20, 88)])
def test_near_finds_the_points_within_a_radius(longitude, latitude):
    points = around(longitude, latitude, 1.5, 2000)
    true_m = GEOD.inv(points.longitude, points.latitude, np.full(2000, longitude), np.full(2000, latitude))[2]
    near, distance_m = points.near(longitude, latitude, 50_000)
    assert near.tolist() == np.flatnonzero(true_m <= 50_000).tolist()
    assert distance_m == pytest.approx(true_m[near], rel=1e-4)


@pytest.mark.parametrize(("code", "longitude", "latitude"), [("BE", 4, 51), ("FJ", 180, -17), ("SJ", 18, 78)])
def test_distance_to_a_country(code, longitude, latitude):
    polygons = world().land.polygons[world().counts_for(code)]
    points = around(longitude, latitude, 2, 25)
    east, north = shapely.get_coordinates(shapely.segmentize(polygons, 0.005)).T
    true_m = [
        0
        if shapely.intersects_xy(polygons, x, y).any()
        else GEOD.inv(east, north, np.full_like(east, x), np.full_like(east, y))[2].min()
        for x, y in zip(points.longitude, points.latitude, strict=True)
    ]
    assert Area(polygons).distance_m(points) == pytest.approx(true_m, rel=0.02, abs=100)


def test_locate_agrees_with_shapely():
    points = around(0, 0, 89, 5000)
    land = world().land
    point, polygon = shapely.STRtree(shapely.points(points.longitude, points.latitude)).query(
        land.polygons, "intersects"
    )[::-1]
    expected = np.full(len(points), -1)
    expected[point] = polygon
    assert land.locate(points).tolist() == expected.tolist()


def test_the_map_is_valid_and_has_the_area_of_the_land():
    polygons = world().land.polygons
    assert shapely.is_valid(polygons).all()
    area_km2 = sum(abs(GEOD.geometry_area_perimeter(polygon)[0]) for polygon in polygons) / 1e6
    assert area_km2 == pytest.approx(148.9e6, rel=0.02)


def test_every_capital_is_by_land():
    capitals = [(each.longitude, each.latitude) for each in landmarks() if each.kind == "capital"]
    assert len(capitals) > 200
    assert world().land.distance_m(points_at(*zip(*capitals, strict=True))).max() < 30_000


def test_outlines_run_on_across_the_date_line():
    fiji = outlines(176, -20, -177, -15, 0.01)
    assert list(fiji) == ["Fiji"]
    assert 176 < fiji["Fiji"].bounds[0] < 180 < fiji["Fiji"].bounds[2] < 183
    assert fiji["Fiji"].equals_exact(outlines(176, -20, 183, -15, 0.01)["Fiji"])
    assert outlines(-30, 20, -29, 21, 0.01) == {}


def test_a_grid_of_degrees_with_gaps_is_found():
    east, north = np.mgrid[-10:30:0.25, 36:70:0.25] + 0.125
    kept = np.random.default_rng(0).random(east.shape) < 0.4
    assert set(lattice_m(points_at(east[kept], north[kept]))) == {28_000}


@pytest.mark.parametrize("count", [30, 100, 3000])
def test_scattered_places_and_transects_are_no_grid(count):
    assert not lattice_m(around(5, 45, 1, count)).any()
    assert not lattice_m(points_at(5 + 0.02 * np.arange(count), np.full(count, 45.0))).any()
