import numpy as np
import pyogrio
import pytest
import shapely
from pyproj import Transformer

from sdmqc.errors import InputError
from sdmqc.geography.region import read_region


def write(path, shapes, crs="EPSG:4326", **options):
    kind = shapes[0].geom_type
    pyogrio.raw.write(path, np.array(shapely.to_wkb(shapes)), [], [], crs=crs, geometry_type=kind, **options)
    return path


@pytest.mark.parametrize("suffix", [".gpkg", ".shp", ".geojson"])
def test_a_projected_layer_keeps_its_straight_edges(tmp_path, suffix):
    square = shapely.box(300_000, 6_300_000, 1_000_000, 7_000_000)
    region = read_region(write(tmp_path / f"région{suffix}", [square], "EPSG:2154"))
    east, north = Transformer.from_crs(2154, 4326, always_xy=True).transform([650_000] * 2, [6_999_900, 7_000_100])
    assert shapely.intersects_xy(region, east, north).tolist() == [True, False]


def test_all_layers_count_and_crossed_outlines_are_mended(tmp_path):
    path = write(tmp_path / "region.gpkg", [shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])], layer="bow tie")
    write(path, [shapely.box(5, 5, 6, 6), shapely.box(5, 5, 7, 6)], layer="overlapping", append=True)
    assert read_region(path).area == 4


@pytest.mark.parametrize(
    ("west", "east", "width"), [(170, -170, 20), (170, 190, 20), (-180, 180, 360), (-170, 60, 230), (-10, 10, 20)]
)
def test_boxes_and_the_date_line(tmp_path, west, east, width):
    box = shapely.Polygon([(west, 0), (east, 0), (east, 1), (west, 1)])
    region = read_region(write(tmp_path / "region.gpkg", [box]))
    assert region.area == width
    assert shapely.box(-180, 0, 180, 1).covers(region)


@pytest.mark.filterwarnings("ignore:'crs' was not provided")
def test_unusable_files_are_refused_with_the_cause(tmp_path):
    (tmp_path / "notes.gpkg").write_text("not a map")
    causes = {
        tmp_path / "absent.gpkg": "no file",
        tmp_path / "notes.gpkg": "cannot be read",
        write(tmp_path / "points.gpkg", [shapely.Point(1, 2)]): "no polygons",
        write(tmp_path / "metres.shp", [shapely.box(3e5, 63e5, 4e5, 64e5)], None): "projection is missing",
    }
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_region(path)
