import json

import numpy as np
import pandas as pd
import pyogrio
import pytest
import shapely
from numpy.testing import assert_array_equal

from sdmqc.errors import InputError

nan = np.nan


@pytest.fixture
def write_layer(tmp_path):
    def write(shapes, crs="EPSG:4326", **columns):
        fields = [np.array(values, object if isinstance(values[0], str) else None) for values in columns.values()]
        path = tmp_path / "layer.gpkg"
        pyogrio.raw.write(path, shapely.to_wkb(shapes), fields, list(columns), crs=crs, geometry_type="Unknown")
        return path

    return write


def test_polygons_give_their_numbers_and_leave_out_names_and_identifiers(write_layer, environment_of):
    path = write_layer(
        [shapely.box(0, 0, 1, 1), shapely.Polygon([(1, 0), (2, 0), (1, 1)]), shapely.box(0, 0, 9, 0.1), None],
        rain=[5.5, 6, 7, 8],
        humid=[1, nan, 3, 4],
        cover=["wood", "field", "wood", "town"],
        OBJECTID=[9, 4, 7, 2],
        hex_id=[9, 4, 7, 2],
        Shape_Area=[1, 0.5, 0.9, 0],
    )
    environment = environment_of(path)
    assert (environment.variables, environment.cell_m) == (["rain", "humid"], None)
    places = [0.5, 1.2, 1.9, 0.5, 5], [0.5, 0.5, 0.9, 0.05, 0.05]
    assert_array_equal(environment.sample(*places), [[5.5, 1], [6, nan], [nan, nan], [5.5, 1], [7, 3]])

    classes = environment_of(path, variables="cover")
    assert (classes.categorical.tolist(), classes.described[0].classes) == ([True], ("field", "wood"))
    assert_array_equal(classes.sample(*places).ravel(), [1, 0, nan, 1, 1])


def test_a_lattice_of_polygons_has_a_cell_size(write_layer, environment_of):
    x, y = np.mgrid[:5, :5].reshape(2, -1) * 2000 + [[4_320_000], [3_209_000]]
    environment = environment_of(write_layer(shapely.box(x, y, x + 2000, y + 2000), "EPSG:3035", north=y / 1000))
    assert environment.cell_m == 2000
    assert environment.sample([10], [52]).tolist() == [[3209]]


def test_layers_without_variables_or_areas_are_refused(write_layer, environment_of):
    with pytest.raises(InputError, match="no numeric variables"):
        environment_of(write_layer([shapely.box(0, 0, 1, 1)], name=["Kent"]))
    with pytest.raises(InputError, match="only polygons or only points"):
        environment_of(write_layer([shapely.LineString([(0, 0), (1, 1)])], flow=[1.0]))


@pytest.fixture
def lattice():
    x, y = np.mgrid[:5, :5].reshape(2, -1)
    return pd.DataFrame({"lon": x / 100, "lat": y / 100, "rain": x * 10 + y + 0.5, "heat": y})


@pytest.mark.parametrize("saved", [{"index": False}, {"index": True}, {"index": False, "sep": ";", "decimal": ","}])
def test_a_place_takes_the_nearest_point_within_reach(lattice, tmp_path, environment_of, saved):
    lattice.to_csv(tmp_path / "points.csv", **saved)
    environment = environment_of(tmp_path / "points.csv")
    assert (environment.variables, environment.cell_m) == (["rain", "heat"], 1100)
    assert_array_equal(environment.sample([0.021, 0.045, 0.07], [0.029, 0, 0]), [[23.5, 3], [40.5, 0], [nan, nan]])


def test_a_places_own_columns_outrank_the_table(lattice, tmp_path, environment_of):
    lattice.to_csv(tmp_path / "points.csv", index=False)
    own = pd.DataFrame({"RAIN": ["1", None, "3"], "heat": ["2", "9", "4"], "note": "x"})
    found = environment_of(tmp_path / "points.csv").sample([0, 0, 50], [0, 0, 50], own)
    assert found.tolist() == [[1, 2], [0.5, 9], [3, 4]]


def test_tables_that_cannot_be_placed_are_refused(lattice, tmp_path, environment_of):
    faults = {
        "needs rows with decimalLongitude": lattice.drop(columns="lat"),
        "line 4: the point has no readable": lattice.assign(lat=lattice.lat.mask(lattice.index == 2)),
        "states no projection": lattice.assign(lat=lattice.lat + 5e6),
        "too few different points": lattice.assign(lat=1, lon=1),
    }
    for message, table in faults.items():
        table.to_csv(tmp_path / "points.csv", index=False)
        with pytest.raises(InputError, match=message):
            environment_of(tmp_path / "points.csv")


def test_the_costa_rican_hexagons(real_data, environment_of):
    environment = environment_of(real_data / "costa_rica" / "climate_hexagons.gpkg")
    assert environment.variables == ["BIO1", "BIO3", "BIO17", "BIO13", "BIO19", "BIO7", "BIO4"]
    chirripo, puntarenas = environment.sample([-83.489, -84.75], [9.484, 10.0])[:, 0]
    assert chirripo < 10 < 25 < puntarenas


def test_a_linked_projection_is_not_fetched(tmp_path, environment_of, server, monkeypatch):
    address, requests = server
    for exemption in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(exemption, "127.0.0.1,localhost")
    square = {
        "type": "Feature",
        "properties": {"rain": 5},
        "geometry": shapely.geometry.mapping(shapely.box(0, 0, 1, 1)),
    }
    linked = {"type": "link", "properties": {"href": address, "type": "proj4"}}
    (tmp_path / "old.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "crs": linked, "features": [square]})
    )
    assert environment_of(tmp_path / "old.geojson").sample([0.5], [0.5]).tolist() == [[5]]
    assert requests == []


@pytest.mark.parametrize("name", ["points.shp", "points.fgb"])
def test_a_map_layer_of_points_serves_as_a_table_does(lattice, tmp_path, environment_of, name):
    points, rain = shapely.to_wkb(shapely.points(lattice.lon, lattice.lat)), lattice.rain.to_numpy()
    pyogrio.raw.write(tmp_path / name, points, [rain], ["rain"], crs="EPSG:4326", geometry_type="Point")
    assert environment_of(tmp_path).sample([0.021], [0.029]).tolist() == [[23.5]]
