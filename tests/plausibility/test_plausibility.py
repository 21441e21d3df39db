import re

import numpy as np
import pandas as pd
import pytest

from sdmqc.plausibility import weighing
from sdmqc.plausibility.scoring import score_plausibility

FAR = {"decimalLongitude": 2.15123, "decimalLatitude": 47.85432}


def plus(records, *extras):
    """Each extra is a copy of the first record, a common toad, with some changes. Their ids are x0, x1..."""
    rows = [dict(records.iloc[0]) | {"occurrenceID": f"x{number}"} | extra for number, extra in enumerate(extras)]
    return pd.concat([records, pd.DataFrame(rows)], ignore_index=True)


def held(verdicts):
    return set(verdicts.index[verdicts.check_name == "implausible_record"])


def with_rain(frame):
    """Stripes that run east to west, too narrow for position to show."""
    return frame.assign(rain=(800 + 300 * np.sin(frame.decimalLatitude * 600)).round())


@pytest.fixture
def environment():
    places = np.random.default_rng(1).uniform([2, 46.8], [3.2, 47.1], (1500, 2)).round(5)
    return with_rain(pd.DataFrame(places, columns=["decimalLongitude", "decimalLatitude"]))


def test_a_clean_scheme_has_nothing_held(scheme, judge):
    verdicts = judge(scheme())
    assert held(verdicts) == set()
    assert verdicts.plausibility.between(0, 1).all()


@pytest.mark.parametrize(("count", "taxa"), [(30, 1), (400, 4)])
def test_a_far_record_is_held_with_its_distance(scheme, judge, count, taxa):
    records = scheme(count, taxa)
    records.loc[0, ["decimalLongitude", "decimalLatitude"]] = 2.15123, 47.09999
    verdicts = judge(plus(records, FAR | {"recordedBy": "observer 99"}))
    assert held(verdicts) == {"x0"}
    assert verdicts.status["x0"] == "review"
    assert "84 km from the nearest independent record" in verdicts.reason["x0"]


@pytest.mark.parametrize(("observer", "step_degrees"), [("observer 99", 0.002), (None, 0.00005), (None, 0)])
def test_repeats_do_not_vouch(scheme, judge, observer, step_degrees):
    repeats = [FAR | {"decimalLatitude": 47.85432 + step_degrees * n, "recordedBy": observer} for n in range(12)]
    assert held(judge(plus(scheme(), *repeats))) == {f"x{number}" for number in range(12)}


@pytest.mark.parametrize("observer", ["observer 99", None])
def test_a_few_far_records_that_may_be_one_observers_are_held(scheme, judge, observer):
    tour = [FAR | {"decimalLatitude": 48.85432 + 0.15 * n, "recordedBy": observer} for n in range(2)]
    verdicts = judge(plus(scheme(60, taxa=1), *tour))
    assert held(verdicts) == {"x0", "x1"}
    assert "perhaps by one observer" in verdicts.reason["x0"]


def test_other_observers_vouch_at_the_same_place(scheme, judge):
    colony = [FAR | {"recordedBy": f"observer {number}"} for number in range(12)]
    assert held(judge(plus(scheme(), *colony))) == set()


def test_odd_dates_and_counts_are_held_though_others_made_the_same_error(scheme, judge):
    early, flock = {"eventDate": pd.Timestamp("2023-03-01")}, {"individualCount": 5000, "decimalLatitude": 46.95123}
    errors = [error | {"recordedBy": f"observer {number}"} for number in range(3) for error in (early, flock)]
    verdicts = judge(plus(scheme(taxa=1), *errors))
    assert held(verdicts) == {f"x{number}" for number in range(6)}
    assert re.search("[789] weeks before the usual season", verdicts.reason["x0"])
    assert "a count of 5000 is far above the usual" in verdicts.reason["x1"]


def test_misnamed_records_are_held(scheme, judge):
    records = scheme(1200)
    wrong = records.index[(records.scientificName == "Triturus cristatus") & (records.index < 24)]
    records.loc[wrong, "scientificName"] = "Bufo bufo"
    verdicts, planted = judge(records), set(records.occurrenceID[wrong])
    assert len(held(verdicts) & planted) >= 0.8 * len(planted)
    assert len(held(verdicts) - planted) <= 5
    assert verdicts.reason[sorted(held(verdicts) & planted)].str.contains("other taxa of its group").any()

    judge.night.db.execute("UPDATE records SET verification = 'accepted' WHERE occurrenceID = 'r3'")
    score_plausibility(judge.night)
    [(verified,)] = judge.night.db.sql("SELECT plausibility FROM measured WHERE occurrenceID = 'r3'").fetchall()
    assert 1 / verified - 1 < (1 / verdicts.plausibility["r3"] - 1) / 2


def test_the_environment_shows_what_position_cannot(scheme, judge, environment):
    records = with_rain(scheme(1500, taxa=1))
    records = records[(records.rain > 1000) | (records.index < 80)]
    environment = environment.assign(decimalLongitude=2 + (environment.decimalLongitude - 2) / 4)
    dry = set(records.occurrenceID[records.rain < 800])
    verdicts = judge(records, environment=environment)
    assert len(held(verdicts) & dry) >= 2 / 3 * len(dry)
    assert len(held(verdicts) & set(records.occurrenceID[records.rain > 1000])) <= 5
    assert len(held(judge(records))) < 0.2 * len(dry)


def test_a_failed_model_is_a_note_and_position_still_judges(scheme, judge, environment, monkeypatch):
    monkeypatch.setattr(weighing, "out_of_fold_evidence", lambda *arguments: 1 / 0)
    assert held(judge(with_rain(plus(scheme(), FAR)), environment=environment)) == {"x0"}
    assert any("4 taxa" in note and "ZeroDivisionError" in note for note in judge.night.notes)


@pytest.mark.parametrize("others", [1, 400])
def test_a_rare_taxon_is_noted_and_not_judged(scheme, judge, others):
    rare = [{"scientificName": "Bombina variegata", "decimalLatitude": 46.81234 + n / 50} for n in range(9)]
    verdict = judge(plus(scheme(others), *rare)).loc["x0"]
    assert (verdict.status, verdict.check_name) == ("accepted", "too_few_records_to_judge")
    assert np.isnan(verdict.plausibility)
    assert "9 in all" in verdict.reason


def test_one_observer_in_one_wood_is_not_judged(scheme, judge):
    records = scheme(60, taxa=1, observers=1)
    records[["decimalLongitude", "decimalLatitude"]] = np.random.default_rng(0).uniform([2, 47], [2.05, 47.05], (60, 2))
    assert judge(records).plausibility.isna().all()


def test_a_benchmark_record_is_scored_and_never_held(scheme, judge):
    verdicts = judge(scheme(), benchmark=plus(scheme(), FAR | {"decimalLatitude": 48.61234}).tail(1))
    assert verdicts.plausibility["x0"] < 0.5
    assert held(verdicts) == set()


def test_neither_file_order_nor_workers_nor_a_second_call_matter(scheme, judge, environment):
    records = with_rain(plus(scheme(200), FAR))
    first = judge(records, environment=environment, compute={"workers": 1})
    second = judge(records[::-1], environment=environment[::-1], compute={"workers": 2})
    pd.testing.assert_frame_equal(first, second)

    judge(scheme(60, taxa=1))
    scores = "SELECT plausibility FROM measured ORDER BY row_id"
    before = judge.night.db.sql(scores).fetchall()
    score_plausibility(judge.night)
    assert judge.night.db.sql(scores).fetchall() == before


def test_the_date_line_parts_no_neighbours(scheme, judge):
    records = scheme(100, taxa=1).assign(decimalLatitude=lambda frame: frame.decimalLatitude - 63.7)
    records["decimalLongitude"] += 177.7
    verdicts = judge(plus(records, {"decimalLongitude": -179.99876, "decimalLatitude": -16.75123}))
    assert verdicts.plausibility["x0"] > 0.8


def test_reviewed_history_counts_for_the_observers_other_records(scheme, judge):
    records = scheme()
    before = judge(records).plausibility
    night, own = judge.night, records.occurrenceID[records.recordedBy == "observer 1"].tolist()
    night.measure(
        "decisions",
        f"""SELECT row_id, CASE WHEN list_contains({own[:4]}, occurrenceID) THEN 'reject'
                WHEN recordedBy IN ('observer 2', 'observer 3') THEN 'accept' END AS decision FROM records""",
    )
    score_plausibility(night)
    after = night.db.sql("SELECT occurrenceID, plausibility FROM measured").df().set_index("occurrenceID").plausibility
    growth = (1 / after - 1) / (1 / before - 1)
    assert growth[own[4:]].median() > 3
    assert growth[records.occurrenceID[records.recordedBy == "observer 2"]].median() < 0.6


@pytest.mark.parametrize("path", ["costa_rica/toads_gbif.csv", "exports/uk_recorders.csv"])
def test_real_records_are_seldom_held(real_data, judge, path):
    verdicts = judge(real_data / path)
    assert 0 < (verdicts.check_name == "implausible_record").mean() < 0.03


def test_a_recorders_many_trips_from_home_are_not_all_astray(real_data, judge):
    assert (judge(real_data / "exports/grid_references.csv").check_name == "implausible_record").mean() < 0.13


def test_a_taxon_that_lives_where_few_look_is_not_held_whole(real_data, judge):
    task = real_data / "nceas/CAN"
    records = pd.read_csv(task / "records.csv")
    northern = set(records.occurrenceID[records.scientificName == "can01"])
    assert len(held(judge(records, environment=task / "environment.csv")) & northern) < len(northern) / 2
