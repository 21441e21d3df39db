import duckdb
import pytest


def test_a_held_run_changes_only_the_report_and_force_publishes(scheme):
    rows = scheme.sightings(100)
    scheme.run(rows)
    published = scheme.publication()

    assert "lost 21 of its 100 records" in scheme.run(rows[:79], status=3)
    assert scheme.publication() == published
    assert "lost 21 of its 100 records" in (scheme.out / "report/index.html").read_text()
    with duckdb.connect(scheme.out / "warehouse.duckdb", read_only=True) as warehouse:
        assert warehouse.sql("SELECT count(*) FROM versions WHERE ended_run IS NULL").fetchall() == [(100,)]

    scheme.run(rows[:79], "--force")
    assert scheme.sql("SELECT outcome, records FROM runs") == [("published", 100), ("held", 79), ("forced", 79)]
    scheme.run(rows[:59])
    assert len(scheme.statuses()) == 59


def test_restoring_the_input_clears_a_held_report(scheme):
    rows = scheme.sightings(30)
    scheme.run(rows)
    scheme.run(rows[:2], status=3)
    scheme.run(rows)
    assert "Held:" not in (scheme.out / "report/index.html").read_text()


def test_each_kind_of_bad_batch_is_held(scheme, write_csv):
    rows = scheme.sightings(60)
    scheme.run(rows)
    rekeyed = [row | {"occurrenceID": f"https://{row['occurrenceID']}"} for row in rows]
    assert "new keys" in scheme.run(rekeyed, status=3)
    assert "new keys" in scheme.run(rekeyed, "--append", status=3)
    in_centimetres = [row | {"coordinateUncertaintyInMeters": "10000"} for row in rows]
    assert "imprecise_coordinates flags 60 records (100%), against 0%" in scheme.run(in_centimetres, status=3)

    undated = [row | {"eventDate": ""} for row in rows]
    assert "60 of the 60 records of source records have another" in scheme.run(undated, status=3)

    path = write_csv(rows)
    whole = path.read_text()
    path.write_text(whole[:-30])
    assert "records.csv ends in mid-row" in scheme.command("run", path, status=3)
    path.write_text(whole + "a,b,c,d,e,f,g,h,i\n" * 21)
    assert "21 of the 81 rows of source records could not be read" in scheme.command("run", path, status=3)


def test_a_run_that_would_show_more_than_the_last_is_held(scheme, write_csv):
    rows = [row | {"informationWithheld": "coordinates obscured"} for row in scheme.sightings(3)]
    scheme.run(rows, "--checklist", write_csv([{"scientificName": "Bufo bufo", "sensitive": "yes"}], "taxa.csv"))
    unmarked = write_csv([{"scientificName": "Bufo bufo", "sensitive": "no"}], "taxa.csv")
    output = scheme.run(scheme.sightings(3), "--checklist", unmarked, "--set", "privacy.square_m=5000", status=3)
    assert "Bufo bufo is no longer marked sensitive" in output
    assert "3 records of source records are no longer marked hidden" in output
    assert "privacy.square_m is 5000, but was 10000" in output


@pytest.mark.parametrize(
    ("column", "status", "message"),
    [("decimalLatitude", 3, "2 of 3 rows fail"), ("latitude_typo", 2, "no fault of the data")],
)
def test_a_users_suite_holds_bad_data_and_is_itself_blamed_when_broken(scheme, tmp_path, column, status, message):
    (tmp_path / "suite.yaml").write_text(
        f"""expectations:
          - type: expect_column_values_to_be_between
            kwargs: {{column: {column}, max_value: 51.62}}
            meta: {{query: FROM records}}"""
    )
    assert message in scheme.run(scheme.sightings(3), "--set", "gate.suites=suite.yaml", status=status)
    assert not (scheme.out / "curated.duckdb").exists()


def test_a_held_batch_cannot_be_forced_without_its_files(scheme, tmp_path):
    cut = tmp_path / "cut.csv"
    cut.write_text("species,lat,lon\nBufo bufo,52.1324,5.2871\nBufo")
    for held in (1, 3):
        scheme.command("run", cut, status=3)
        assert f"Run {held} was held, and stored none of its files" in scheme.command("run", "--force", status=2)
        scheme.run(scheme.sightings(2))
