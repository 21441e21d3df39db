import csv
import zipfile
from operator import itemgetter

import pandas as pd
import pyogrio
import pytest
from dwca.read import DwCAReader
from pyproj import Geod

import sdmqc

SECRET = {
    "scientificName": "Triturus cristatus",
    "decimalLatitude": "51.83271",
    "decimalLongitude": "5.41937",
    "locality": "Secret pond",
    "occurrenceRemarks": "behind the barn",
    "references": "https://example.org/secret-link",
    "eventDate": "2023-05-17",
    "eventID": "secret-visit",
    "individualCount": "731",
}


def table(scheme, name="accepted.csv"):
    with (scheme.out / "public" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def everything_public(scheme):
    public = scheme.out / "public"
    with zipfile.ZipFile(public / "dwca.zip") as archive:
        texts = [archive.read(name).decode() for name in archive.namelist()]
    texts += [file.read_text() for file in public.glob("*.csv")]
    texts += [
        pd.read_parquet(public / "accepted.parquet").to_csv(),
        pyogrio.read_dataframe(public / "accepted.gpkg").to_csv(),
    ]
    assert {file.suffix for file in public.iterdir()} == {".zip", ".csv", ".parquet", ".gpkg"}
    return "\n".join(texts)


@pytest.fixture
def checklist(write_csv):
    taxa = [
        {"scientificName": "Triturus cristatus", "sensitive": "yes"},
        {"scientificName": "Bufo bufo"},
        {"scientificName": "Rana lessonae", "identificationDifficulty": "expert"},
    ]
    return write_csv(taxa, "taxa.csv")


def test_nothing_exact_about_a_sensitive_record_leaves(scheme, checklist):
    secret = scheme.sighting(9, **SECRET, occurrenceID="secret-id")
    misspelt = secret | {"scientificName": "Triturus cristatos", "occurrenceID": "secret-typo"}
    absent = secret | {"occurrenceID": "secret-zero", "occurrenceStatus": "absent", "individualCount": "0"}
    hard = scheme.sighting(8, scientificName="Rana lessonae")
    scheme.run([*scheme.sightings(5), secret, misspelt, absent, hard], "--checklist", checklist)
    assert "r8" in scheme.flagged("inexperienced_observer")
    scheme.decide(**{"secret-typo": "accept", "r8": "accept"})

    public = everything_public(scheme)
    for word in [
        "51.8327",
        "5.4193",
        "ecret",
        "barn",
        "05-17",
        ",731",
        "recorder",
        "inexperienced",
        "novice",
        "reviewer,",
    ]:
        assert word not in public
    blurred = [row for row in table(scheme) if row["dataGeneralizations"]]
    assert [(row["eventDate"], row["recordedBy"], row["flags"]) for row in blurred] == [("2023", "", "")] * 2
    *_, moved_m = Geod(ellps="WGS84").inv(
        5.41937, 51.83271, blurred[0]["decimalLongitude"], blurred[0]["decimalLatitude"]
    )
    assert moved_m <= float(blurred[0]["coordinateUncertaintyInMeters"]) == 7072
    assert {row["species"] for row in table(scheme, "model_set.csv")} == {"Bufo bufo", "Rana lessonae"}


def test_squares_and_pseudonyms_stay_the_same_from_night_to_night(scheme, checklist):
    rows = [*scheme.sightings(3), scheme.sighting(9, **SECRET)]
    scheme.run(rows, "--checklist", checklist)
    first = table(scheme)
    scheme.run([*rows, *(scheme.sighting(number) for number in range(380, 395))])
    lasting = itemgetter("record_id", "recordedBy", "decimalLatitude", "decimalLongitude")
    assert set(map(lasting, first)) < set(map(lasting, table(scheme)))


def test_a_copy_of_a_record_that_its_source_hides_is_blurred_too(scheme, write_csv):
    exact = scheme.sighting(1)
    hidden = write_csv([exact | {"informationWithheld": "coordinates withheld"}], "hidden.csv")
    scheme.run([exact, scheme.sighting(2)], f"partner={hidden}", "--set", "sources.partner.constants.hidden=yes")
    assert [row["occurrenceID"] for row in table(scheme) if not row["dataGeneralizations"]] == ["r2"]
    assert exact["decimalLatitude"].rstrip("0") not in everything_public(scheme)


def test_a_hidden_record_leaves_no_trace_in_its_neighbour_or_the_background(scheme, write_csv):
    hidden = scheme.sighting(1, informationWithheld="coordinates obscured", coordinateUncertaintyInMeters="1", height=1)
    beside = hidden | {"occurrenceID": "beside", "informationWithheld": "", "recordedBy": "recorder 9"}
    beside |= {
        "decimalLatitude": f"{float(hidden['decimalLatitude']) + 0.0003:.5f}",
        "coordinateUncertaintyInMeters": "500",
    }
    columns = "decimalLongitude", "decimalLatitude"
    points = [{key: row[key] for key in columns} | {"height": n % 17} for n, row in enumerate(scheme.sightings(200))]
    scheme.run([hidden, beside], "--environment", write_csv(points, "points.csv"))
    assert "crowded_record" not in everything_public(scheme)
    assert (len(table(scheme, "model_set.csv")), len(table(scheme, "background.csv"))) == (1, 199)
    assert hidden["decimalLatitude"].rstrip("0") not in everything_public(scheme)


def test_credit_that_a_licence_requires_unmasks_no_pseudonym(scheme):
    licences = ["CC_BY_NC_4_0", "http://creativecommons.org/licenses/by/4.0/legalcode", "CC0_1_0", ""]
    rows = [scheme.sighting(7 * n, license=licence, rightsHolder="recorder 0") for n, licence in enumerate(licences)]
    rows.append(rows[0] | {"occurrenceID": "same day", "license": "CC0_1_0", "scientificName": "Hyla arborea"})
    scheme.run(rows)
    shown = {row["occurrenceID"]: (row["rightsHolder"], row["recordedBy"][:9]) for row in table(scheme)}
    credited, masked = ("recorder 0", ""), ("", "observer-")
    assert shown == {"r0": credited, "r7": credited, "r14": masked, "r21": masked, "same day": ("", "")}

    scheme.run(rows, "--set", "privacy.credit_observers=true")
    assert {row["recordedBy"] for row in table(scheme)} == {"recorder 0"}


def test_the_exports_read_back(scheme, tmp_path):
    rows = [
        scheme.sighting(1, decimalLongitude="-1.23456", locality='=cmd|"x", then\na new line'),
        scheme.sighting(2, eventDate="2024-03", coordinateUncertaintyInMeters=""),
        scheme.sighting(3, decimalLatitude=""),
    ]
    scheme.run(rows)
    first = next(row for row in table(scheme) if row["occurrenceID"] == "r1")
    assert (first["decimalLongitude"], first["locality"][:5]) == ("-1.23456", "'=cmd")

    with DwCAReader(str(scheme.out / "public/dwca.zip")) as archive:
        read = {row.id: {term.split("/")[-1]: value for term, value in row.data.items()} for row in archive}
    assert read.keys() == {"records:r1", "records:r2"}
    assert read["records:r2"]["eventDate"] == "2024-03-01/2024-03-31"
    assert "unknown_uncertainty" in read["records:r2"]["flags"].split(" | ")
    again = sdmqc.run(scheme.out / "public/dwca.zip", out=tmp_path / "again")
    assert (again.records, again.accepted) == (2, 2)

    points = pyogrio.read_dataframe(scheme.out / "public/accepted.gpkg").set_index("record_id")
    assert (points.crs.to_epsg(), points.geometry["records:r1"].x) == (4326, -1.23456)
