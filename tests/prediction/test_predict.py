import numpy as np
import pandas as pd
import pytest
import rasterio
from click.testing import CliRunner

import sdmqc
from sdmqc.cli import main
from sdmqc.errors import InputError

WEST, NORTH, STEP, SIDE = 2.0, 47.5, 0.01, 50


def site(name, east, south):
    """A place by its share of the way across the map."""
    return {"site": name, "lon": WEST + east * STEP * SIDE, "lat": NORTH - south * STEP * SIDE}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """Simulated: rain rises eastward, toads like it and tree frogs do not, and most people look in the north."""
    folder, random = tmp_path_factory.mktemp("scheme"), np.random.default_rng(0)
    rain = np.tile(np.linspace(500, 1500, SIDE, dtype="float32"), (SIDE, 1))
    rain[20:25, 20:25] = -1
    grid = {
        "width": SIDE,
        "height": SIDE,
        "crs": "EPSG:4326",
        "transform": rasterio.Affine(STEP, 0, WEST, 0, -STEP, NORTH),
    }
    with rasterio.open(folder / "rain.tif", "w", count=1, dtype="float32", nodata=-1, **grid) as file:
        file.write(rain, 1)
    east, south = random.random(900), random.random(900) ** 2.5
    names = np.where(random.random(900) < east, "Bufo bufo", "Hyla arborea").astype(object)
    names[:2] = "Bombina variegata"
    records = pd.DataFrame(site(None, east, south)).round(5).assign(species=names).drop(columns="site")
    records.to_csv(folder / "records.csv", index=False)
    sdmqc.run(folder / "records.csv", environment=folder / "rain.tif", out=folder / "out")
    return folder / "out"


def command(out, *arguments):
    return CliRunner().invoke(main, ["predict", *map(str, arguments), "--out", str(out)])


def test_sites_are_ranked_by_habitat_and_not_by_effort(out):
    sites = pd.DataFrame(
        [site("wet", 0.9, 0.5), site("dry", 0.1, 0.5), site("busy", 0.7, 0.02), site("quiet", 0.7, 0.9)]
    )

    def log_odds(**settings):
        table = (
            sdmqc.predict(sites, out=out, plausibility=settings).pivot(index="locationID", columns="taxon").suitability
        )
        return np.log(table / (1 - table))

    corrected, raw = log_odds(), log_odds(effort_correction=0)["Bufo bufo"]
    toad, frog = corrected["Bufo bufo"], corrected["Hyla arborea"]
    assert toad["wet"] > 0 > toad["dry"]
    assert frog["dry"] > 0 > frog["wet"]
    assert abs(toad["busy"] - toad["quiet"]) < (raw["busy"] - raw["quiet"]) / 2


def test_the_table_keeps_every_site_and_its_name_as_text(out, write_csv, tmp_path):
    sites = write_csv([site("007", 0.9, 0.5), site("=1+1", 0.1, 0.5), site("abroad", 9, 9)])
    result = command(out, sites, "--to", tmp_path / "table.csv")
    table = pd.read_csv(tmp_path / "table.csv", dtype={"locationID": str})
    assert list(table.columns) == ["locationID", "taxon", "suitability"]
    assert table.locationID.tolist() == ["007", "'=1+1", "abroad"] * 2
    assert table.suitability.between(0, 1).tolist() == [True, True, False] * 2
    assert "No suitability for 1 of 3 sites, such as abroad" in result.output
    assert "No model for Bombina variegata" in result.output


def test_a_map_agrees_with_sites_whichever_taxa_are_asked_for(out, tmp_path):
    assert command(out, "--to", tmp_path / "maps", "--taxon", "hyla arborea").exit_code == 0
    sites = pd.DataFrame([site("a", 0.11, 0.31), site("b", 0.85, 0.65), site("lake", 0.45, 0.45)])
    table = sdmqc.predict(sites, out=out).query("taxon == 'Hyla arborea'")
    (path,) = (tmp_path / "maps").iterdir()
    with rasterio.open(path) as file:
        mapped = [pixel[0] for pixel in file.sample(sites[["lon", "lat"]].to_numpy())]
        assert mapped == pytest.approx(table.suitability.fillna(file.nodata).tolist(), abs=1e-4)
    assert path.name == "Hyla_arborea.tif"


@pytest.mark.parametrize(
    ("row", "taxon", "message"),
    [
        (site("a", 0.1, 0.1), "Bufo buffo", "Did you mean 'Bufo bufo'"),
        (site("a", 0.1, 0.1), "Bombina variegata", "under 5 records"),
        ({"site": "a", "depth": 3}, "Bufo bufo", "needs rows with decimalLongitude"),
        ({"site": "a", "x": 652000, "y": 6862000}, "Bufo bufo", "no site within the environment"),
    ],
)
def test_bad_input_is_named(out, write_csv, tmp_path, row, taxon, message):
    result = command(out, write_csv([row]), "--to", tmp_path / "table.csv", "--taxon", taxon)
    assert result.exit_code == 2
    assert message in result.output


@pytest.mark.parametrize(
    ("with_sites", "to", "message"),
    [
        (False, "toad.tif", "Name a folder"),
        (False, "table.csv", "give sites"),
        (True, "table.xlsx", "Name a .csv file"),
        (True, "", "Name a .csv file"),
        (True, "absent/table.csv", "no folder"),
    ],
)
def test_an_unsuitable_target_is_refused(out, tmp_path, with_sites, to, message):
    with pytest.raises(InputError, match=message):
        sdmqc.predict(pd.DataFrame([site("a", 0.1, 0.1)]) if with_sites else None, tmp_path / to, out=out)
    assert not list(tmp_path.iterdir())


def test_the_sites_are_never_overwritten(out, write_csv):
    sites = write_csv([site("a", 0.1, 0.1)])
    with pytest.raises(InputError, match="would be overwritten"):
        sdmqc.predict(sites, sites, out=out)


def test_an_environment_is_needed(write_csv, tmp_path):
    sdmqc.run(write_csv([{"species": "Bufo bufo", "lat": 47.1234, "lon": 2.1234}]), out=tmp_path / "out")
    with pytest.raises(InputError, match="--environment"):
        sdmqc.predict(to=tmp_path / "maps", out=tmp_path / "out")
