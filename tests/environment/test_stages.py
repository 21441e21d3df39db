import json

import numpy as np
import pytest
import shapely
from pyproj import Geod
from rasterio.windows import Window

from sdmqc.environment.background import draw_background
from sdmqc.environment.layers import open_environment
from sdmqc.environment.maps import map_grid
from sdmqc.environment.sampling import sample_environment
from sdmqc.environment.tables import matrix, variables
from sdmqc.errors import InputError
from sdmqc.store import sql


@pytest.fixture
def records_at(write_csv):
    def write(*places, **columns):
        common = {"scientificName": "Bufo bufo", "eventDate": "2020-05-01", "coordinateUncertaintyInMeters": 10}
        rows = [
            {"occurrenceID": index, "decimalLongitude": f"{x:.5f}", "decimalLatitude": f"{y:.5f}"}
            | common
            | {name: values[index] for name, values in columns.items()}
            for index, (x, y) in enumerate(places)
        ]
        return write_csv(rows)

    return write


@pytest.fixture
def world(write_raster):
    return write_raster("world.tif", np.arange(180 * 360).reshape(180, 360), corner=(-180, 90))


@pytest.fixture
def write_region(tmp_path):
    def write(shape):
        (tmp_path / "region.geojson").write_text(json.dumps(shapely.geometry.mapping(shape)))
        return tmp_path / "region.geojson"

    return write


def background_of(night):
    return np.array(night.db.sql("SELECT decimalLongitude, decimalLatitude FROM background").fetchall()).T


def test_records_get_their_values_or_a_note(night_after, records_at, write_raster):
    layers = [write_raster("rain.tif", [[5, 6]]), write_raster("it's cell.tif", [[1, np.nan]])]
    night = night_after(draw_background, records=records_at((10.3, 49.4), (11.3, 49.4)), environment=layers)
    assert variables(night.db)[0] == ["rain", "it's cell"]
    assert matrix(night.db, "environment_values").tolist() == [[5, 1]]
    assert night.db.sql("SELECT record_id, reason FROM flags WHERE check_name = 'outside_environment'").fetchall() == [
        ("records:1", "The environment has no value of it's cell at this place.")
    ]
    assert night.cell_m == 110_000
    assert any("Only 1 of 2" in note for note in night.notes)


def test_without_an_environment_the_tables_are_empty_and_the_check_is_not_run(night_after, records_at):
    night = night_after(draw_background, records=records_at((10.3, 49.4)))
    assert matrix(night.db, "background").shape == matrix(night.db, "environment_values").shape == (0, 0)
    not_run = sql.scalar(night.db, "SELECT not_run FROM check_results WHERE check_name = 'outside_environment'")
    assert not_run == "No environment was given."


def test_a_raster_of_another_country_is_refused(night_after, records_at, write_raster):
    layers = [write_raster("rain.tif", [[5]]), write_raster("taiwan.tif", [[5]], corner=(121, 24))]
    with pytest.raises(InputError, match=r"taiwan\.tif has no value .* 121\.0 to 122\.0 .* around 10\.3, 49\.4"):
        night_after(sample_environment, records=records_at((10.3, 49.4)), environment=layers)


def test_a_table_of_points_is_the_background_and_records_carry_their_own_values(night_after, records_at, write_csv):
    points = write_csv([{"x": 10 + step / 100, "y": 49.4, "rain": 100 + step} for step in range(20)], "points.csv")
    records = records_at((10.031, 49.4), (10.051, 49.4), (12.3, 48.1), rain=[7, "", 9])
    night = night_after(draw_background, records=records, environment=points)
    assert sorted(matrix(night.db, "environment_values").ravel()) == [7, 9, 105]
    assert matrix(night.db, "background").ravel().tolist() == list(range(100, 120))


def test_the_background_is_drawn_by_area_from_the_region(night_after, records_at, world, write_region):
    region = write_region(shapely.box(10.2, 0, 12.7, 90))
    night = night_after(draw_background, records=records_at((10.3, 49.4)), environment=world, region=region)
    longitude, latitude = background_of(night)
    assert len(longitude) == 10_000
    assert (longitude.min(), longitude.max()) == pytest.approx((10.2, 12.7), abs=0.01)
    assert (latitude < 30).mean() == pytest.approx(0.5, abs=0.01)
    assert (matrix(night.db, "background").ravel() == (90 - latitude) // 1 * 360 + (longitude + 180) // 1).all()


def test_a_region_beside_the_environment_is_refused(night_after, records_at, write_raster, write_region):
    settings = {"environment": write_raster("rain.tif", [[5]]), "region": write_region(shapely.box(0, 0, 1, 1))}
    with pytest.raises(InputError, match=r"no values inside region\.geojson"):
        night_after(draw_background, records=records_at((10.3, 49.4)), **settings)


@pytest.mark.parametrize("place", [(10.3, 49.4), (-179.86, -16.83)])
def test_a_global_raster_gives_the_surroundings_of_the_records(night_after, records_at, world, place):
    longitude, latitude = background_of(night_after(draw_background, records=records_at(place), environment=world))
    bearing, _, distance_m = Geod(ellps="WGS84").inv(*np.tile(place, (10_000, 1)).T, longitude, latitude)
    assert 100_000 < distance_m.max() < 107_100
    assert (bearing > 0).mean() == pytest.approx(0.5, abs=0.05)


def test_the_background_tells_only_a_records_square_and_barely_moves(night_after, records_at, world):
    def drawn(*places):
        night = night_after(draw_background, records=records_at(*places), environment=world, grid={"crs": "EPSG:3035"})
        return set(background_of(night)[0])

    first = drawn((10.02, 49.43))
    assert drawn((10.04, 49.44)) == first
    assert 0.9 < len(drawn((10.02, 49.43), (10.16, 49.43)) & first) / len(first) < 1


def test_a_map_lies_on_the_rasters_own_pixels(night_after, records_at, world, write_region):
    region = write_region(shapely.box(10.2, 48.2, 12.7, 49.7))
    night = night_after(draw_background, records=records_at((10.3, 49.4)), environment=world, region=region)
    grid = map_grid(open_environment(night.settings), night.db, night.settings)
    assert (grid.width, grid.height) == (3, 2)
    assert np.array(grid.pixels(Window(0, 1, 3, 1))).tolist() == [[0, 1, 2], [10.5, 11.5, 12.5], [48.5] * 3]


def mapped(night):
    grid = map_grid(open_environment(night.settings), night.db, night.settings)
    return set(zip(*grid.pixels(Window(0, 0, grid.width, grid.height))[1:], strict=True))


def test_a_map_ends_at_the_regions_outline(night_after, records_at, world, write_region):
    region = write_region(shapely.box(10, 48, 12, 49) | shapely.box(10, 48, 11, 50))
    night = night_after(draw_background, records=records_at((10.3, 49.4)), environment=world, region=region)
    assert mapped(night) == {(10.5, 48.5), (11.5, 48.5), (10.5, 49.5)}


def test_a_map_leaves_out_the_lands_between_distant_records(night_after, records_at, world):
    pixels = mapped(night_after(draw_background, records=records_at((2.4, 47.4), (55.5, -21.1)), environment=world))
    assert {(2.5, 47.5), (55.5, -21.5)} <= pixels
    assert not any(-15 < latitude < 42 for _, latitude in pixels)


def test_a_map_of_points_lies_on_the_model_cells(night_after, records_at, write_csv):
    points = write_csv([{"x": 10 + step / 100, "y": 49.4, "rain": 100 + step} for step in range(20)], "points.csv")
    night = night_after(draw_background, records=records_at((10.031, 49.4)), environment=points)
    grid = map_grid(open_environment(night.settings), night.db, night.settings)
    _, longitude, latitude = grid.pixels(Window(0, 0, grid.width, grid.height))
    assert grid.transform.a == night.cell_m == 730
    assert (longitude.min(), longitude.max(), latitude.mean()) == pytest.approx((10, 10.19, 49.4), abs=0.015)
