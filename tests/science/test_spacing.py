import numpy as np
import pandas as pd
import pytest
from pyproj import Geod

import sdmqc
from sdmqc.science.spacing import space
from sdmqc.science.sphere import chord_m, geodesic_m, in_space

WGS84 = Geod(ellps="WGS84")
CENTRES = {"Alps": (8, 46), "date line": (180, -17), "North Pole": (0, 90), "South Pole": (30, -89.99)}


def clusters(seed, centre=(8, 46), size=300):
    """Loose points, a dense knot and exact repeats, within 15 km."""
    random = np.random.default_rng(seed)
    metres = random.random(size) * random.choice([0, 1200, 15_000], size, p=[0.05, 0.4, 0.55])
    return WGS84.fwd(*np.tile(centre, (size, 1)).T, random.uniform(0, 360, size), metres)[:2]


def distances(longitude, latitude):
    return WGS84.inv(*np.broadcast_arrays(longitude[:, None], latitude[:, None], longitude, latitude))[2]


@pytest.mark.parametrize("place", CENTRES)
@pytest.mark.parametrize("seed", range(3))
def test_kept_points_are_far_enough_apart_and_no_other_fits(place, seed):
    longitude, latitude = clusters(seed, CENTRES[place])
    kept, close = sdmqc.thin(longitude, latitude, 1000), distances(longitude, latitude) < 1000
    assert (close[np.ix_(kept, kept)] == np.eye(kept.sum())).all()
    assert close[np.ix_(~kept, kept)].any(axis=1).all()


@pytest.mark.parametrize("seed", range(12))
def test_groups_cells_and_trust_are_respected(seed):
    random, (longitude, latitude) = np.random.default_rng(seed), clusters(seed)
    group, merit, trusted = random.integers(2, size=300), random.integers(4, size=300), random.random(300) < 0.2
    cell, min_distance_m = (longitude // 0.02 * 10_000 + latitude // 0.02).astype(int), [0, 300, 3000][seed % 3]
    keeper = space(in_space(longitude, latitude), min_distance_m, group=group, cell=cell, merit=merit, tier=1 - trusted)

    conflict = (group[:, None] == group) & ((distances(longitude, latitude) < min_distance_m) | (cell[:, None] == cell))
    kept = keeper == np.arange(300)
    assert (conflict[np.ix_(kept, kept)] == np.eye(kept.sum())).all()
    assert kept[keeper].all() and conflict[np.arange(300), keeper].all()
    assert trusted[keeper[trusted]].all()


def test_merit_settles_ties_but_costs_no_record():
    points = in_space([0, 0.001, 1, 1.006, 1.012], [0] * 5)
    assert space(points, 1000, merit=np.array([0, 1, 0, 9, 0])).tolist() in ([1, 1, 2, 2, 4], [1, 1, 2, 4, 4])


def test_merit_outranks_having_fewer_conflicts():
    """0 conflicts with 1 alone, and 1 with 2, which 3 displaces anyway."""
    points = in_space([0, 0.006, 0.012, 0.018], [0] * 4)
    keeper = space(points, 1000, merit=np.array([0, 5, 0, 5]))
    assert set(keeper) == {1, 3}


def test_the_order_of_the_points_does_not_matter():
    longitude, latitude = clusters(0)
    order = np.random.default_rng(0).permutation(300)
    kept, shuffled = sdmqc.thin(longitude, latitude, 1000), sdmqc.thin(longitude[order], latitude[order], 1000)
    assert sorted(longitude[kept]) == sorted(longitude[order][shuffled])


def test_losing_a_hundredth_of_the_points_changes_few_others():
    random = np.random.default_rng(0)
    points, staying = in_space(*random.random((2, 20_000))), random.random(20_000) > 0.01
    before = space(points, 500) == np.arange(20_000)
    after = space(points[staying], 500) == np.arange(staying.sum())
    assert (before[staying] != after).mean() < 0.005


def test_a_dense_knot_is_thinned_without_listing_its_five_billion_pairs():
    longitude, latitude = np.random.default_rng(0).random((2, 100_000)) / 1000
    assert sdmqc.thin(longitude, latitude, 1000).sum() == 1


@pytest.mark.parametrize(
    ("longitude", "min_distance_m", "count"),
    [([], 1, 0), ([5], 1, 1), ([5, 5], 0, 2), ([0, 1], 111_319, 2), ([0, 1], 111_320, 1), ([0, 180], np.inf, 1)],
)
def test_edges(longitude, min_distance_m, count):
    assert sdmqc.thin(longitude, [0] * len(longitude), min_distance_m).sum() == count


@pytest.mark.parametrize("arguments", [([0], [np.nan], 1), ([0], [120], 1), ([0, 1], [0], 1), ([0], [0], -1)])
def test_unusable_points_are_refused(arguments):
    with pytest.raises(ValueError):
        sdmqc.thin(*arguments)


@pytest.mark.parametrize(("distance_m", "error_m"), [(100_000, 0.02), (1_000_000, 20)])
def test_chords_stand_for_geodesics(distance_m, error_m):
    start = np.random.default_rng(0).uniform(-90, 90, (3, 500))
    end = WGS84.fwd(*start, np.full(500, distance_m))[:2]
    chords = np.linalg.norm(in_space(*start[:2]) - in_space(*end), axis=1)
    assert chords == pytest.approx(chord_m(distance_m), abs=error_m)
    assert geodesic_m(chords) == pytest.approx(distance_m, abs=error_m)


@pytest.mark.parametrize(
    ("name", "min_distance_m", "least"), [("heteromys", 10e3, 110), ("swiss_trees", 3e3, 1165), ("caretta", 30e3, 535)]
)
def test_published_sets(real_data, name, min_distance_m, least):
    points = pd.read_csv(real_data / "thinning" / f"{name}.csv")
    assert sdmqc.thin(points.iloc[:, 0], points.iloc[:, 1], min_distance_m).sum() >= least
