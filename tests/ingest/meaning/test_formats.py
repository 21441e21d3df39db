from datetime import date

import pytest

from sdmqc.ingest.formats import recognise
from sdmqc.ingest.interpreting.interpretation import interpret
from sdmqc.settings.sources import Source
from sdmqc.store import sql

INATURALIST = {
    "id": "1",
    "scientific_name": "Bufo bufo",
    "latitude": "0.1",
    "longitude": "1",
    "quality_grade": "casual",
}
EBIRD = {"SCIENTIFIC NAME": "Pica pica", "LATITUDE": "1", "LONGITUDE": "2", "SAMPLING EVENT IDENTIFIER": "S1"}
BIOLOVISION = {"ID_SIGHTING": "1", "LATIN_SPECIES": "Pica pica", "COORD_LAT": "46.4", "COORD_LON": "7.1"}
GEONATURE = {"id_synthese": "1", "nom_valide": "Lynx lynx (L.)", "x_centroid_4326": "6", "y_centroid_4326": "45"}
IRECORD = {"RecordKey": "iBRC1", "Taxon": "Bufo bufo", "Output map ref": "SD67", "Verification status 1": "Accepted"}
OBSERVATION = {"id": "1", "scientific name": "Pica pica", "lat": "52", "lng": "4", "is escape": "False"}
GBIF = {"gbifID": "1", "scientificName": "Bufo marinus (L.)", "decimalLatitude": "9", "decimalLongitude": "-84"}
UNCERTAINTY = "coordinateUncertaintyInMeters"

CASES = [
    (GBIF | {"species": "Rhinella marina"}, {"taxon": "Rhinella marina", "scientificName": "Bufo marinus (L.)"}),
    (GBIF | {"informationWithheld": "Coordinate uncertainty increased to 28km"}, {"hidden": True}),
    (
        GBIF | {"informationWithheld": "Weights on request", "establishmentMeans": "MANAGED"},
        {"hidden": False, "captive": True},
    ),
    (
        {
            "SCIENTIFIC_NAME": "Poa annua",
            "dwc:decimalLatitude": "1",
            "decimallongitude": "2",
            "BasisOfRecord": "PreservedSpecimen",
        },
        {"taxon": "Poa annua", "decimalLatitude": 1, "basisOfRecord": "PRESERVED_SPECIMEN"},
    ),
    (
        {
            "Genus": "Poa",
            "Species": "annua",
            "Latitude (WGS84)": "1",
            "Long": "2",
            "Accuracy (km)": "5",
            "Status": "Not found",
        },
        {"taxon": "Poa annua", "decimalLatitude": 1, UNCERTAINTY: None, "occurrenceStatus": "absent"},
    ),
    (
        INATURALIST
        | {"positional_accuracy": "5", "public_positional_accuracy": "28000", "coordinates_obscured": "true"},
        {UNCERTAINTY: 28000, "hidden": True, "verification": "unconfirmed"},
    ),
    # The diagonal of 0.2 degrees at the equator.
    (INATURALIST | {"positional_accuracy": "5", "taxon_geoprivacy": "obscured"}, {UNCERTAINTY: 31451, "hidden": True}),
    (
        INATURALIST
        | {"private_latitude": "0.12", "private_longitude": "1.02", "private_place_guess": "Pond", "latitude": ""},
        {"decimalLatitude": None, "decimalLongitude": 1, "locality": None, "hidden": False},
    ),
    (
        INATURALIST
        | {"observed_on": "2020-05-01", "time_observed_at": "2020-05-02 03:00:00 UTC", "captive_cultivated": "true"},
        {"date_start": date(2020, 5, 1), "captive": True},
    ),
    (
        EBIRD | {"PROTOCOL TYPE": "Traveling", "EFFORT DISTANCE KM": "1.2", "OBSERVATION COUNT": "X", "APPROVED": "1"},
        {"samplingProtocol": "Traveling", UNCERTAINTY: 1200, "occurrenceStatus": "present", "verification": "accepted"},
    ),
    (
        EBIRD
        | {"PROTOCOL NAME": "Area", "GROUP IDENTIFIER": "G1", "ALL SPECIES REPORTED": "0", "DURATION MINUTES": "5"},
        {"samplingProtocol": "Area", "eventID": "G1", "complete_list": False, "sampleSizeUnit": "minute"},
    ),
    (
        BIOLOVISION | {"TOTAL_COUNT": "0", "ESTIMATION_CODE": "NO_VALUE", "PRECISION": "square", "HIDDEN": "1"},
        {"occurrenceStatus": "present", UNCERTAINTY: 707, "hidden": True},
    ),
    (
        BIOLOVISION | {"TOTAL_COUNT": "0", "ESTIMATION_CODE": "EXACT_VALUE", "ADMIN_HIDDEN_TYPE": "refused"},
        {"occurrenceStatus": "absent", "verification": "rejected"},
    ),
    (BIOLOVISION | {"OBSERVER": "observer 1", "ANONYMOUS": "1"}, {"recordedBy": None}),
    (
        GEONATURE | {"statut_observation": "Non observé", "niveau_validation": "Invalide", "date_debut": "03/04/2021"},
        {"occurrenceStatus": "absent", "verification": "rejected", "date_start": date(2021, 4, 3)},
    ),
    (
        GEONATURE
        | {
            "geometrie_wkt_4326": "LINESTRING(6 44.99,6 45.01)",
            "niveau_sensibilite": "Sensible - Diffusion à la maille",
        },
        {UNCERTAINTY: 1111, "hidden": True},
    ),
    (
        IRECORD | {"Zero abundance": "TRUE", "Precision": "10000", "Date from": "01/05/2020", "Date to": "31/05/2020"},
        {"occurrenceStatus": "absent", UNCERTAINTY: 10000, "date_end": date(2020, 5, 31), "verification": "accepted"},
    ),
    (
        IRECORD | {"Verification status 1": "Not accepted", "Verification status 2": "Incorrect", "Sensitive": "2km"},
        {"verification": "rejected", "hidden": True},
    ),
    (
        {"NBN Atlas record ID": "a", "Scientific name": "Pica pica", "OSGR": "SD6370", "Start date year": "2019"}
        | {"Start date month": "11", "End date year": "2020", "End date month": "02", "Recorder": "Withheld"},
        {"date_start": date(2019, 11, 1), "date_end": date(2020, 2, 29), "observer_id": None, UNCERTAINTY: 707.1},
    ),
    (
        OBSERVATION | {"accuracy": "999", "validation status": "N", "is certain": "False", "obscurity": "1000"},
        {UNCERTAINTY: None, "verification": "rejected", "identification_doubt": "uncertain", "hidden": True},
    ),
]


@pytest.mark.parametrize(("row", "expected"), CASES)
def test_a_row_of_each_format(interpreted, row, expected):
    [record] = sql.rows(interpreted([row]).db, "FROM records")
    assert {column: record[column] for column in expected} == expected


def test_keys_and_bookkeeping():
    gbif = recognise(["occurrenceID", "gbifID", "lastInterpreted"], Source())
    assert (gbif.name, gbif.key_columns, gbif.volatile_columns) == (
        "GBIF",
        ["gbifID", "occurrenceID"],
        ["lastInterpreted"],
    )
    assert recognise(["id", "eventID", "eventDate"], Source()).key_columns == []
    assert recognise(["id", "Nr"], Source(columns={"occurrenceID": "nr"})).key_columns == ["Nr"]


@pytest.mark.parametrize(
    ("file", "condition", "counts"),
    [
        ("inaturalist.csv", "hidden AND coordinateUncertaintyInMeters > 20000", (901, 13)),
        ("inaturalist.csv", "captive", (901, 67)),
        ("nbn_atlas.csv", "date_start < date_end", (1496, 139)),
        (
            "grid_references.csv",
            "decimalLatitude BETWEEN 50 AND 60 AND coordinateUncertaintyInMeters > 0",
            (1457, 1457),
        ),
        ("edited_spreadsheet.csv", "date_start = date_end", (2347, 2337)),
        ("gbif_archive_crayfish.zip", "taxon LIKE 'Orconectes%'", (8965, 0)),
    ],
)
def test_real_exports(night_after, real_data, file, condition, counts):
    night = night_after(interpret, records=real_data / "exports" / file)
    assert night.db.execute(f"SELECT count(*), count(*) FILTER ({condition}) FROM records").fetchall() == [counts]
