import numpy as np
import pytest
import rasterio

from sdmqc.judging.engine import check_spacing
from sdmqc.selection import annealing
from sdmqc.selection.annealing import anneal_taxa
from sdmqc.selection.spacing import space_records
from sdmqc.store import sql


def record(key, longitude, latitude, **columns):
    place = {"decimalLongitude": f"{longitude:.5f}", "decimalLatitude": f"{latitude:.5f}"}
    common = {"scientificName": "Bufo bufo", "eventDate": "2020-05-01", "recordedBy": f"observer {key}"}
    return {"occurrenceID": key, "coordinateUncertaintyInMeters": 10} | place | common | columns


@pytest.fixture
def scheme(tmp_path, write_csv):
    """A simulated slope that warms eastwards, with 16 benchmark cells in a band around 10.3°E."""
    grid = {"width": 100, "height": 100, "transform": rasterio.Affine(0.01, 0, 10, 0, -0.01, 50), "crs": 4326}
    with rasterio.open(tmp_path / "warmth.tif", "w", count=1, dtype="float32", **grid) as raster:
        raster.write(np.tile(np.arange(100, dtype="float32"), (100, 1)), 1)
    band = [record(f"b{n}", 10.2213 + n / 100, 49.1031 + n * 0.0413) for n in range(16)]
    offered = [record("middle", 10.295, 49.2131), record("twin", 10.29501, 49.21311), record("edge", 10.415, 49.6131)]

    def settings(benchmark=band, records=offered, role="benchmark", **more):
        files = {role: write_csv(benchmark, "trusted.csv"), "records": write_csv(records)}
        return files | {"environment": tmp_path / "warmth.tif"} | more

    settings.band, settings.offered = band, offered
    return settings


def by_key(night, column):
    return dict(night.db.sql(f"SELECT occurrenceID, {column} FROM measured WHERE role = 'opportunistic'").fetchall())


def outcome(night):
    return sql.rows(night.db, "FROM annealing WHERE taxon = 'Bufo bufo'")[0]


def test_records_like_the_benchmark_are_selected(night_after, scheme):
    night = night_after(
        anneal_taxa, **scheme(records=[*scheme.offered, record("frog", 10.3, 49.3, scientificName="Rana dalmatina")])
    )
    assert by_key(night, "benchmark_selected") == {"middle": True, "twin": True, "edge": False, "frog": None}
    likelihood = by_key(night, "benchmark_likelihood")
    assert likelihood["middle"] > 2 * likelihood["edge"] > 0
    assert night.db.sql("SELECT taxon, status, benchmark_cells, candidates, selected FROM annealing").fetchall() == [
        ("Bufo bufo", "annealed", 16, 3, 2),
        ("Rana dalmatina", "skipped", 0, 1, None),
    ]
    last = sql.rows(night.db, "FROM annealing_trace WHERE temperature = 0")
    assert [(row["step"], row["objective"], row["subset_size"]) for row in last] == [
        (100_000, outcome(night)["objective"], 1)
    ]


@pytest.mark.parametrize(
    "last",
    [
        record("same cell", 10.22131, 49.10311),
        record("coarse", 10.3713, 49.7226, coordinateUncertaintyInMeters=20_000),
        record("outside", 11.3713, 49.7226),
        record("absent", 10.3713, 49.7226, occurrenceStatus="absent"),
    ],
    ids=lambda last: last["occurrenceID"],
)
def test_fifteen_usable_cells_are_too_few(night_after, scheme, last):
    night = night_after(anneal_taxa, **scheme([*scheme.band[:15], last]))
    assert outcome(night)["reason"] == "Its usable benchmark records lie in 15 of the 16 cells needed."
    assert set(by_key(night, "benchmark_likelihood").values()) == {None}


@pytest.mark.parametrize(
    ("settings", "cells"),
    [({}, 16), ({"annealing": {"surveys_as_benchmark": False}}, 0), ({"validation": {"hold_out": True}}, 0)],
)
def test_surveys_serve_as_the_benchmark_unless_held_out(night_after, scheme, settings, cells):
    visits = [row | {"eventID": row["occurrenceID"], "locationID": row["occurrenceID"]} for row in scheme.band]
    assert outcome(night_after(anneal_taxa, **scheme(visits, role="surveys", **settings)))["benchmark_cells"] == cells


def test_a_taxon_that_fails_does_not_stop_the_night(night_after, scheme, monkeypatch):
    monkeypatch.setattr(annealing, "seed_for", lambda *_: -1)
    night = night_after(anneal_taxa, **scheme())
    assert outcome(night)["status"] == "failed"
    assert any("The annealing of Bufo bufo failed" in note for note in night.notes)


def test_the_selection_defines_the_model_set_only_under_the_preset(night_after, scheme):
    assert by_key(night_after(check_spacing, **scheme()), "model_ready")["edge"]
    night = night_after(check_spacing, **scheme(preset="lin2017"))
    assert by_key(night, "(status, model_ready)")["edge"] == ("accepted", False)
    assert sql.scalar(night.db, "SELECT count(*) FROM measured WHERE model_ready") == 16 + 1


def test_order_workers_and_a_second_call_change_nothing(night_after, scheme):
    places = np.random.default_rng(0).normal([10.3, 49.5], 0.04, (300, 2))
    records = [record(f"r{index}", *place) for index, place in enumerate(places)]
    results = "(benchmark_selected, benchmark_likelihood, displaced_by)"
    first = night_after(space_records, **scheme(records=records, compute={"workers": 1}))
    expected = by_key(first, results)
    assert by_key(night_after(space_records, **scheme(scheme.band[::-1], records[::-1])), results) == expected
    anneal_taxa(first)
    space_records(first)
    assert by_key(first, results) == expected


def test_spacing_prefers_benchmark_then_precise_records_and_names_them(night_after, write_csv):
    records = [
        record("beside specimen", 10.3011, 49.4011),
        record("unknown", 10.4011, 49.4011, coordinateUncertaintyInMeters=""),
        record("vague", 10.4012, 49.4012, coordinateUncertaintyInMeters=800),
        record("exact", 10.4011, 49.4038),
        record("frog", 10.4011, 49.4011, scientificName="Rana dalmatina"),
        record("too vague", 10.4013, 49.4013, coordinateUncertaintyInMeters=5000),
    ]
    specimen = write_csv([record("specimen", 10.3012, 49.4012, coordinateUncertaintyInMeters=5000)], "museum.csv")
    night = night_after(check_spacing, records=write_csv(records), benchmark=specimen)
    assert {key: keeper for key, keeper in by_key(night, "displaced_by").items() if keeper} == {
        "beside specimen": "benchmark:specimen",
        "unknown": "records:exact",
        "vague": "records:exact",
    }
    assert {key for key, ready in by_key(night, "model_ready").items() if ready} == {"exact", "frog"}
    assert sql.scalar(
        night.db, "SELECT reason FROM flags WHERE record_id = 'records:unknown' AND check_name = 'crowded_record'"
    ) == ("The model set keeps records:exact instead, 300 m away where the least spacing is 1 km.")


@pytest.mark.parametrize("likelier", ["a", "b"])
def test_spacing_prefers_the_clearly_more_plausible(night_after, write_csv, likelier):
    night = night_after(
        space_records, records=write_csv([record("a", 10.3011, 49.4011), record("b", 10.3012, 49.4012)])
    )
    night.measure(
        "plausibility", f"SELECT row_id, if(occurrenceID = '{likelier}', 1, 0.2) AS plausibility FROM records"
    )
    space_records(night)
    assert set(by_key(night, "displaced_by").values()) == {None, f"records:{likelier}"}


@pytest.mark.parametrize(
    ("spacing", "kept"),
    [
        ({}, 1),
        ({"min_distance_m": 0}, 2),
        ({"min_distance_m": 100, "one_per_cell": False}, 3),
        ({"min_distance_m": 0, "one_per_cell": False}, 4),
    ],
)
def test_cell_and_distance_can_each_be_set(night_after, write_csv, spacing, kept):
    """The grid's origin is at 10°E 49°N, so the first record is across a cell's edge; the last two share a point."""
    records = [record(key, longitude, 49.0041) for key, longitude in enumerate([9.9981, 10.0021, 10.0061, 10.0061])]
    night = night_after(space_records, records=write_csv(records), spacing=spacing)
    assert list(by_key(night, "displaced_by").values()).count(None) == kept


def test_the_stages_pass_over_a_night_without_a_usable_record(night_after, scheme):
    unplaced = {"decimalLongitude": "", "decimalLatitude": ""}
    night = night_after(check_spacing, **scheme([scheme.band[0] | unplaced], [scheme.offered[0] | unplaced]))
    assert outcome(night)["reason"] == "The study region has no background points."
    assert by_key(night, "model_ready") == {"middle": False}
