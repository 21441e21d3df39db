def causes(scheme):
    latest = "run_id = (SELECT max(run_id) FROM runs)"
    return dict(scheme.sql(f"SELECT record_id[9:], cause FROM changes WHERE {latest}"))


def test_running_twice_changes_nothing_even_under_another_file_name(scheme, write_csv):
    scheme.run(scheme.sightings(5))
    published = scheme.publication()
    assert "Nothing has changed" in scheme.command("run", write_csv(scheme.sightings(5), "tuesday.csv"))
    assert scheme.publication() == published
    (scheme.out / "public/accepted.csv").unlink()
    assert "is published" in scheme.run(scheme.sightings(5))


def test_each_change_is_put_down_to_its_cause(scheme):
    rows = scheme.sightings(8)
    rows[4]["coordinateUncertaintyInMeters"] = "400"
    scheme.run(rows)
    assert causes(scheme) == {}

    rows[1]["decimalLatitude"] = ""
    better_copy = scheme.sighting(2, occurrenceID="copy", coordinateUncertaintyInMeters="2")
    scheme.run([*rows[1:], better_copy], "--set", "checks.imprecise_coordinates.thresholds.max_m=100")
    assert causes(scheme) == {
        "r0": "withdrawal",
        "r1": "edit",
        "r2": "other records",
        "r4": "setting",
        "copy": "new data",
    }

    scheme.decide(r5="reject")
    assert causes(scheme) == {"r5": "reviewer"}
    assert "decimalLatitude '51.6" in scheme.command("explain", "r1")
    assert "records:r0: withdrawn" in scheme.command("explain", "r0")
    assert "ed decided to reject it" in scheme.command("explain", "records:r5")
    assert "no record 'r99'" in scheme.command("explain", "r99", status=2)


def test_a_dry_run_shows_the_change_and_stores_nothing(scheme):
    rows = scheme.sightings(4)
    scheme.run(rows, "--set", "spacing.min_distance_m=4000")
    files = {file: file.read_bytes() for file in scheme.out.rglob("*") if file.is_file()}
    output = scheme.command("run", "--dry-run", "--set", "seed=1")
    assert "by cause: none." in output, "without files, the latest settings stand"
    output = scheme.run(rows, "--dry-run", "--set", "period.first_year=2025")
    assert "by cause: setting 2." in output
    assert "accepted, model set -> accepted (+outside_period)" in output
    assert {file: file.read_bytes() for file in scheme.out.rglob("*") if file.is_file()} == files


def test_a_checklist_that_stays_as_stored_is_no_changed_setting(scheme, write_csv):
    scheme.run(scheme.sightings(2), "--checklist", write_csv([{"scientificName": "Bufo bufo"}], "taxa.csv"))
    scheme.run([*scheme.sightings(2), scheme.sighting(1, occurrenceID="copy", coordinateUncertaintyInMeters="2")])
    assert causes(scheme) == {"r1": "other records", "copy": "new data"}


def test_the_usual_mistakes_get_one_line_and_spoil_nothing(scheme, tmp_path):
    assert "Name the records" in scheme.command("run", status=2)
    assert "~$toads.csv" in scheme.command("run", "~$toads.csv", status=2)
    assert not scheme.out.exists()
    (scheme.out / "report").mkdir(parents=True)
    assert "would overwrite" in scheme.run(scheme.sightings(1), status=2)
    scheme.out = tmp_path / "it's [2024]*"
    assert "1 accepted" in scheme.run(scheme.sightings(1))


def test_sql_gives_csv_in_a_pipe_and_cannot_write(scheme):
    scheme.run([scheme.sighting(1, locality="=1+1", decimalLongitude="-1.23456")])
    assert (
        scheme.command("sql", "SELECT locality, decimalLongitude AS x FROM records;") == "locality,x\n'=1+1,-1.23456\n"
    )
    assert "status" in scheme.command("sql", "DESCRIBE records")
    assert "read-only" in scheme.command("sql", "DELETE FROM records", status=2)
    assert "nowhere" in scheme.command("sql", "FROM nowhere", status=2)
