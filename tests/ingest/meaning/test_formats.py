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
SINP = {"cdNom": "60612", "nomCite": "Lynx lynx", "dateDebut": "2021-05-03"}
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
            "Accuracy (km)": "0.5",
            "Status": "Not found",
        },
        {"taxon": "Poa annua", "decimalLatitude": 1, UNCERTAINTY: 500, "occurrenceStatus": "absent"},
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
    (
        {"id": "1", "wetenschappelijke naam": "Pica pica", "lat": "52", "lng": "4", "validatiestatus": "N"}
        | {"is zeker": "False", "embargo datum": "2999-01-01"},
        {"verification": "rejected", "identification_doubt": "uncertain", "hidden": True},
    ),
    (
        {"scientificName": "Lutra vulgaris", "scientificName processed": "Lutra lutra", "year.processed": "2019"}
        | {"decimalLatitude processed": "54.1", "decimalLongitude processed": "-2.5"}
        | {"occurrenceStatus processed": "absent"},
        {"taxon": "Lutra lutra", "decimalLatitude": 54.1, "date_end": date(2019, 12, 31), "occurrenceStatus": "absent"},
    ),
    (
        SINP | {"geom": "POINT(6 45)", "statObs": "Non observé", "sensiNiv": "Sensible - Aucune diffusion"},
        {"decimalLatitude": 45, "occurrenceStatus": "absent", "hidden": True},
    ),
    (
        SINP | {"geometrie": "POINT(6 45)", "dEEFloutage": "Oui", "denombrementMin": "3", "precisionGeometrie": "20"},
        {"hidden": True, "individualCount": 3, UNCERTAINTY: 20},
    ),
    (
        SINP
        | {"latitude": "45", "longitude": "6", "precisionLocalisation": "XY centroïde maille", "difNivPrec": "NSP"},
        {UNCERTAINTY: 7071, "hidden": False},
    ),
    (
        SINP | {"WKT_4326": "LINESTRING(6 44.99,6 45.01)", "X_centroid_4326": "6", "Y_centroid_4326": "45"},
        {UNCERTAINTY: 1111},
    ),
    (
        GBIF | {"scientificName": "Canis lupus familiaris Linnaeus, 1758", "species": "Canis lupus"},
        {"taxon": "Canis lupus familiaris"},
    ),
    ({"Art": "Pica pica", "Breite": "52,1", "Länge": "9,2"}, {"decimalLatitude": 52.1, "decimalLongitude": 9.2}),
    (
        {"Species": "Pica pica", "Latitude_N": "52.1", "Longitude_W": "1.2", "SightDate": "2021-05-03", "Year": "2021"}
        | {"Date entered": "2022-01-01"},
        {"decimalLatitude": 52.1, "decimalLongitude": -1.2, "date_start": date(2021, 5, 3)},
    ),
]


def test_biolovision_labels_are_no_record(interpreted):
    labels = {"ID_SIGHTING": "Ref", "LATIN_SPECIES": "Nom latin", "COORD_LAT": "Lat (WGS84)", "COORD_LON": "Lon"}
    sighting = BIOLOVISION | {"ESTIMATION_CODE": "X", "TOTAL_COUNT": "0", "PRECISION": "Lieu-dit"}
    records = interpreted([labels, sighting]).db.sql(f"SELECT taxon, occurrenceStatus, {UNCERTAINTY} FROM records")
    assert records.fetchall() == [("Pica pica", "present", 750)]


@pytest.mark.parametrize(
    ("columns", "guessed"),
    [
        ("species, Start Lat, Start Long, End Lat, End Long, Trap date", ["Trap date", "Start Lat", "Start Long"]),
        ("species, lat_deg, lat_min, lon_deg, lon_min, date set, date lifted", []),
        ("species, private_latitude, private_longitude, dateIdentified", []),
        ("species, date, Trap date, lat, lon", []),
        ("site, date_established", []),
        ("gbifID, species, Trap date", []),
    ],
)
def test_only_a_header_without_rivals_is_guessed(columns, guessed):
    assert list(recognise(columns.split(", "), Source()).guessed.values()) == guessed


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
