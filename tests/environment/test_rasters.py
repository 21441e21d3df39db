import numpy as np
import pytest
import rasterio
import rasterio.shutil
from numpy.testing import assert_allclose, assert_array_equal
from pyproj import Transformer

from sdmqc.errors import InputError

nan = np.nan


def test_mixed_grids_types_and_projections_keep_their_own_values(write_raster, environment_of):
    x, y = Transformer.from_crs(4326, 3035, always_xy=True).transform(10.5, 49.5)
    environment = environment_of(
        write_raster("cover.tif", [[1, 255], [3, 4]], dtype="uint8", nodata=255),
        write_raster("rain.tif", [[300.75]], size=2),
        write_raster("height.tif", [[-5, 7]], (x - 500, y + 500), 1000, "EPSG:3035", "int16"),
    )
    assert environment.variables == ["cover", "rain", "height"]
    assert_array_equal(
        environment.sample([10.5, 11.5, 10.5, 9.99, nan, 10.5], [49.5, 49.5, 48.5, 49.5, 49.5, 95]),
        [[1, 300.75, -5], [nan, 300.75, nan], [3, 300.75, nan], [nan] * 3, [nan] * 3, [nan] * 3],
    )


def test_scale_and_offset_apply_and_undeclared_fillers_are_gaps(write_raster, environment_of):
    def pack(raster):
        raster.scales, raster.offsets = [0.1], [-273]

    environment = environment_of(
        write_raster("heat.tif", [[2930, 0, 2730]], dtype="uint16", nodata=0, after=pack),
        write_raster("rain.tif", [[-9999, -3.4e38, nan]]),
    )
    assert_allclose(environment.sample([10.5, 11.5, 12.5], [49.5] * 3), [[20, nan], [nan, nan], [0, nan]], atol=1e-4)


def test_bands_are_named_by_description_or_number_and_can_be_chosen(write_raster, environment_of):
    named = write_raster("a.tif", [[[1]], [[2]]], after=lambda raster: setattr(raster, "descriptions", ["wet", "dry"]))
    paths = named, write_raster("b.tif", [[[3]], [[4]]])
    assert environment_of(*paths).variables == ["wet", "dry", "b_1", "b_2"]
    assert environment_of(*paths, variables=["dry", "b_1"]).sample([10.5], [49.5]).tolist() == [[2, 3]]
    with pytest.raises(InputError, match="Did you mean 'dry'"):
        environment_of(*paths, categorical=["dri"])


def test_classes_come_from_a_colour_table_or_the_settings(write_raster, environment_of):
    painted = write_raster("cover.tif", [[1]], dtype="uint8", after=lambda r: r.write_colormap(1, {1: (0, 99, 0, 255)}))
    environment = environment_of(
        painted, write_raster("soil.tif", [[1]]), write_raster("rain.tif", [[1]]), categorical="soil"
    )
    assert environment.categorical.tolist() == [True, True, False]


@pytest.mark.parametrize("layout", [{}, {"tiled": True}])
def test_windows_give_what_indexing_the_whole_raster_gives(write_raster, environment_of, layout):
    random = np.random.default_rng(0)
    pixels = random.integers(250, size=(1500, 3000), dtype=np.uint8)
    environment = environment_of(write_raster("big.tif", pixels, size=0.001, dtype="uint8", **layout))
    row, column = random.integers(1500, size=2000), random.integers(3000, size=2000)
    found = environment.sample(10 + (column + 0.5) / 1000, 50 - (row + 0.5) / 1000)
    assert_array_equal(found[:, 0], pixels[row, column])


def test_a_raster_of_200_gigabytes_is_read_only_where_needed(tmp_path, environment_of):
    grid = {
        "width": 320_000,
        "height": 160_000,
        "transform": rasterio.Affine(360 / 320e3, 0, -180, 0, -180 / 160e3, 90),
    }
    storage = {"tiled": True, "blockxsize": 1024, "blockysize": 1024, "sparse_ok": True, "bigtiff": "yes"}
    with rasterio.open(tmp_path / "world.tif", "w", count=1, dtype="float32", crs=4326, **grid, **storage) as raster:
        raster.write(np.full((2, 2), 7, "float32"), 1, window=((79_999, 80_001), (159_999, 160_001)))
    assert environment_of(tmp_path / "world.tif").sample([0, -179, 179], [0, 89, -89]).ravel().tolist() == [7, 0, 0]


def test_longitudes_past_the_date_line(write_raster, environment_of):
    environment = environment_of(write_raster("fiji.tif", [[1, 2]], corner=(179, -16)))
    assert_array_equal(environment.sample([179.5, -179.5, -178.5], [-16.5] * 3).ravel(), [1, 2, nan])


def test_a_folder_gives_its_rasters_and_not_their_sidecars(write_raster, environment_of, tmp_path):
    write_raster("layers/b.asc", [[2]], driver="AAIGrid")
    write_raster("layers/a.TIF", [[1]], driver="GTiff")
    write_raster("layers/c.bil", [[3]], driver="EHdr")
    for litter in ("._a.TIF", "README.txt", "legend.csv", "a.TIF.xml"):
        (tmp_path / "layers" / litter).write_text("not a raster")
    environment = environment_of(tmp_path / "layers")
    assert environment.variables == ["a", "b", "c"]
    assert environment.sample([10.5], [49.5]).tolist() == [[1, 2, 3]]


def test_netcdf_gives_a_variable_for_each_grid(write_raster, environment_of, tmp_path):
    rasterio.shutil.copy(write_raster("two.tif", [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]), tmp_path / "two.nc", "netCDF")
    environment = environment_of(tmp_path / "two.nc")
    assert environment.variables == ["Band1", "Band2"]
    assert environment.sample([11.5], [49.5]).tolist() == [[2, 6]]


def test_the_cell_size_is_the_median_in_metres(write_raster, environment_of):
    sizes = {"a.tif": 1 / 3600, "b.tif": 1 / 120, "c.tif": 0.5}
    assert environment_of(*(write_raster(name, [[1]], size=size) for name, size in sizes.items())).cell_m == 930
    assert environment_of(write_raster("feet.tif", [[1]], (1e6, 2e5), 1000, "EPSG:2263")).cell_m == 300


def test_metres_without_a_projection_need_the_setting(write_raster, environment_of):
    path = write_raster("bare.tif", [[4]], (4_321_000 - 500, 3_210_000 + 500), 1000, crs=None)
    with pytest.raises(InputError, match="states no projection"):
        environment_of(path)
    assert environment_of(path, crs="EPSG:3035").sample([10], [52]).tolist() == [[4]]


def test_faulty_files_are_named(write_raster, environment_of, tmp_path):
    cut = write_raster("cut.tif", np.ones((300, 300)), size=0.001)
    cut.write_bytes(cut.read_bytes()[:5000])
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match=r"cut\.tif cannot be read"):
        environment_of(cut).sample([10.1], [49.75])
    with pytest.raises(InputError, match="holds no rasters"):
        environment_of(tmp_path / "empty")
    with pytest.raises(InputError, match="no file or folder"):
        environment_of(tmp_path / "absent.tif")
    with pytest.raises(InputError, match="Unpack"):
        environment_of(tmp_path / "worldclim.zip")
    with pytest.raises(InputError, match="used twice"):
        environment_of(write_raster("now/rain.tif", [[1]]), write_raster("then/Rain.tif", [[1]]))


def mosaic(path, part):
    path.write_text(
        f"""<VRTDataset rasterXSize="1" rasterYSize="1"><SRS>EPSG:4326</SRS><GeoTransform>10,1,0,50,0,-1</GeoTransform>
        <VRTRasterBand dataType="Float32" band="1"><SimpleSource>
        <SourceFilename relativeToVRT="1">{part}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"""
    )
    return path


def test_mosaics_are_read_only_from_local_files(write_raster, environment_of, tmp_path, server):
    address, requests = server
    write_raster("tile.tif", [[6]])
    assert environment_of(mosaic(tmp_path / "local.vrt", "tile.tif")).sample([10.5], [49.5]).tolist() == [[6]]
    service = tmp_path / "service.xml"
    service.write_text(f"<WCS_GDAL><ServiceURL>{address}?</ServiceURL><CoverageName>a</CoverageName></WCS_GDAL>")
    for part in (address, f"/vsicurl/{address}", mosaic(tmp_path / "inner.vrt", address).name, service.name):
        with pytest.raises(InputError):
            environment_of(mosaic(tmp_path / "remote.vrt", part)).sample([10.5], [49.5])
    assert requests == []


@pytest.mark.parametrize(
    ("ending", "driver"), [("img", "HFA"), ("grd", "RRASTER"), ("sdat", "SAGA"), ("rst", "RST"), ("jp2", "JP2OpenJPEG")]
)
def test_other_formats_are_found_in_a_folder(write_raster, environment_of, tmp_path, ending, driver):
    (tmp_path / "layers").mkdir()
    source = write_raster("source.tif", np.full((40, 40), 7), dtype="int16")
    lossless = {"reversible": True, "quality": 100} if ending == "jp2" else {}
    rasterio.shutil.copy(source, tmp_path / "layers" / f"rain.{ending}", driver, **lossless)
    assert environment_of(tmp_path / "layers").sample([10.5], [49.5]).tolist() == [[7]]
