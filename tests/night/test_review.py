import csv

import openpyxl
import pytest


@pytest.fixture
def rows(scheme):
    """r0, r1 and r2 are in review, and r3 is rejected. r2 shares its square with an accepted record of its taxon."""
    doubtful = {"identificationQualifier": "cf."}
    rows = [
        scheme.sighting(0, **doubtful, locality="=HYPERLINK(1)", coordinateUncertaintyInMeters="5000"),
        scheme.sighting(1, **doubtful, scientificName="Hyla arborea", locality="{=1+1}"),
        scheme.sighting(210, **doubtful, occurrenceID="r2", recordedBy="Zoë"),
        scheme.sighting(3, decimalLatitude=""),
        scheme.sighting(210, occurrenceID="r4"),
    ]
    scheme.run(rows)
    return rows


def test_a_workbook_makes_the_round_trip(scheme, rows, tmp_path):
    scheme.command("review", "export", "queue.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "queue.xlsx")
    sheet = workbook.active
    assert [cell.value for cell in sheet["A"]] == ["record_id", "records:r1", "records:r0", "records:r2"]
    assert not [cell for row in sheet.rows for cell in row if cell.data_type == "f"]
    sheet["B2"], sheet["C2"], sheet["D2"], sheet["B3"] = " Reject", "ed", "a garden escape", "accept"
    workbook.save(tmp_path / "queue.xlsx")
    assert "2 decisions not yet imported" in scheme.command("review", "export", "queue.xlsx", status=2)

    (tmp_path / "records.csv").unlink()
    scheme.command("review", "import", "queue.xlsx")
    assert scheme.statuses() == {"r0": "accepted", "r1": "rejected", "r2": "review", "r3": "rejected", "r4": "accepted"}
    assert scheme.flagged("rejected_by_reviewer")["r1"].endswith(": a garden escape.")
    assert scheme.sql("SELECT occurrenceID FROM model_set") == [("r4",)], "accepting lifts no exclusion"
    scheme.decide(r0="reject")
    assert "no new decision" in scheme.command("review", "import", "queue.xlsx"), "an old sheet undoes nothing"


def test_a_csv_saved_again_by_a_spreadsheet_still_imports(scheme, rows, tmp_path):
    scheme.command("review", "export", "queue.csv")
    with (tmp_path / "queue.csv").open(encoding="utf-8-sig", newline="") as file:
        queue = list(csv.DictReader(file))
    assert queue[1]["locality"] == "'=HYPERLINK(1)"
    with (tmp_path / "queue.csv").open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, queue[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"decision": "ACCEPT", "reviewer": "Zoë", "date_start": "1/3/24"} for row in queue)
    scheme.command("review", "import", "queue.csv")
    assert scheme.sql("SELECT reviewer, count(*) FROM decisions GROUP BY ALL") == [("Zoë", 3)]


def test_a_bad_row_is_named_and_nothing_is_imported(scheme, rows, write_csv):
    published = scheme.publication()
    assert "row 3: the decision is 'maybe'" in scheme.decide(r0="accept", r1="maybe", status=2)
    assert "row 2: there is no record 'records:r9'" in scheme.decide(r9="accept", status=2)
    assert "row 2: records:r3 cannot be accepted" in scheme.decide(r3="accept", status=2)
    both = [{"record_id": "records:r0", "decision": decision} for decision in ("accept", "reject")]
    assert "row 3: an earlier row" in scheme.command("review", "import", write_csv(both, "x.csv"), status=2)
    stale = [{"record_id": "records:r0", "decision": "accept", "shown": "run 1 claim 000000"}]
    assert "changed after the export" in scheme.command("review", "import", write_csv(stale, "x.csv"), status=2)
    assert scheme.publication() == published


def test_decisions_survive_reloads_and_reopen_when_the_claim_is_edited(scheme, rows):
    scheme.decide(r0="accept", r1="accept", r2="reject", r4="reject")
    rows[0]["locality"] = "a mended locality"
    rows[1]["eventDate"] = "2024-04-01"
    rows[4]["scientificName"] = "Rana temporaria"
    scheme.run(rows)
    assert scheme.statuses() == {"r0": "accepted", "r1": "review", "r2": "rejected", "r3": "rejected", "r4": "review"}
    assert scheme.flagged("edited_since_review").keys() == {"r1", "r4"}


def test_a_rejected_record_does_not_return_through_another_source(scheme, rows, tmp_path):
    scheme.decide(r4="reject")
    scheme.command("run", f"mirror={tmp_path / 'records.csv'}")
    assert scheme.sql("SELECT status FROM records WHERE record_id = 'mirror:r4'") == [("review",)]


def test_a_decision_follows_a_keyless_record_through_an_edited_remark(scheme, write_csv):
    rows = [scheme.sighting(number, occurrenceID="") for number in range(3)]
    scheme.run(rows)
    ((first,),) = scheme.sql("SELECT record_id FROM records WHERE date_start = '2024-03-01'")
    scheme.command("review", "import", write_csv([{"record_id": first, "decision": "reject"}], "x.csv"))
    rows[0] |= {"occurrenceRemarks": "on the road", "recordedBy": "Recorder Zero"}
    scheme.run(rows)
    assert scheme.sql("SELECT status FROM records ORDER BY date_start") == [("rejected",), ("accepted",), ("accepted",)]
