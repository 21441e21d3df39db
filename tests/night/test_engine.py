import pandas as pd
import pytest
from pandera.errors import SchemaError

import sdmqc
from sdmqc.errors import InputError
from sdmqc.judging.declarations import load_checks
from sdmqc.judging.engine import check_records
from sdmqc.publish.curated import write_records
from sdmqc.review.queue import rank_queue


@pytest.fixture
def judge(night_after, write_csv):
    def judged(rows, **checks):
        return night_after(check_records, records=write_csv(rows), checks=checks).db

    return judged


def flags(db, check):
    return db.sql(f"SELECT record_id, effect, reason FROM flags WHERE check_name = '{check}' ORDER BY 1").fetchall()


def test_every_check_is_explained():
    assert [check.name for check in load_checks({}) if len(check.explanation.split(". ")) < 2] == []


def test_a_check_of_ones_own_sees_the_sources_columns_and_skips_records_that_lack_them(scheme, judge):
    rows = [scheme.sighting(n, depth=depth) for n, depth in enumerate(["30", "30.5", ""])]
    too_deep = {
        "requires": "depth",
        "thresholds": {"max_m": 30},
        "when": "depth::DOUBLE > max_m",
        "reason": "It's {depth} m deep; the limit is {max_m} m.",
    }
    db = judge(rows, too_deep=too_deep)
    assert flags(db, "too_deep") == [("records:r1", "review", "It's 30.5 m deep; the limit is 30 m.")]
    assert db.sql("SELECT tested, flagged FROM check_results WHERE check_name = 'too_deep'").fetchall() == [(2, 1)]


def test_effects_and_thresholds_differ_by_taxon(scheme, judge):
    names = ["Bufo bufo", "Rana temporaria", "Rana dalmatina", "Hyla arborea"]
    rows = [scheme.sighting(n, scientificName=name, coordinateUncertaintyInMeters=80) for n, name in enumerate(names)]
    rules = [
        {"taxa": "Rana dalmatina", "effect": False},
        {"taxa": "rana", "effect": "reject"},
        {"taxa": "Hyla arborea", "thresholds": {"max_m": 80}},
    ]
    db = judge(rows, imprecise_coordinates={"thresholds": {"max_m": 50}, "for_taxa": rules})
    assert [flag[:2] for flag in flags(db, "imprecise_coordinates")] == [
        ("records:r0", "exclude"),
        ("records:r1", "reject"),
    ]


def test_a_check_without_its_input_is_not_run_and_says_why(scheme, judge):
    db = judge(scheme.sightings(3), duplicate_record={"effect": "off"}, mine={"requires": "depth", "when": "true"})
    not_run = dict(db.sql("SELECT check_name, not_run FROM check_results WHERE tested = 0").fetchall())
    assert (not_run["duplicate_record"], not_run["mine"]) == ("It is turned off.", "No source has a column depth.")
    assert None not in not_run.values()


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        ({"at_see": {"effect": "note"}}, "Did you mean 'at_sea'"),
        ({"imprecise_coordinates": {"thresholds": {"max": 5}}}, "Did you mean 'max_m'"),
        ({"mine": {"when": "heigth > 3"}}, "Check mine cannot run.*heigth"),
        ({"mine": {"when": "taxon::INTEGER > 3"}}, "Check mine cannot run"),
        ({"mine": {"when": "taxon >"}}, "Check mine cannot run"),
    ],
)
def test_a_broken_check_stops_the_run(scheme, judge, checks, message):
    with pytest.raises(InputError, match=message):
        judge(scheme.sightings(2), **checks)


def test_the_most_precise_of_duplicates_stands(scheme, judge):
    rows = [
        scheme.sighting(1, occurrenceID="a", coordinateUncertaintyInMeters=50),
        scheme.sighting(1, occurrenceID="b"),
        scheme.sighting(1, occurrenceID="other observer", recordedBy="recorder 99"),
        scheme.sighting(1, occurrenceID="other day", eventDate="2024-04-01"),
        scheme.sighting(1, occurrenceID="other taxon", scientificName="Hyla arborea"),
    ]
    assert flags(judge(rows), "duplicate_record") == [
        ("records:a", "exclude", "It has the same taxon, place, date and observer as records:b.")
    ]


def test_a_stage_that_breaks_a_published_contract_publishes_nothing(scheme, night_after, write_csv):
    night = night_after(rank_queue, records=write_csv(scheme.sightings(2)))
    night.db.execute("UPDATE measured_verdict SET status = 'rejected'")
    with pytest.raises(SchemaError, match="only accepted presences"):
        write_records(night)


def test_check_keeps_the_frames_order_and_index(scheme):
    rows = [scheme.sighting(3), scheme.sighting(2, decimalLatitude=None), scheme.sighting(1, eventDate="2024-02-30")]
    frame = pd.DataFrame(rows, index=["z", "z", "a"])
    checked = sdmqc.check(frame)
    assert checked.drop(columns=["status", "flags"]).equals(frame)
    assert list(checked.status) == ["accepted", "rejected", "rejected"]
    assert list(checked["flags"])[1:] == [["missing_coordinates"], ["impossible_date"]]
