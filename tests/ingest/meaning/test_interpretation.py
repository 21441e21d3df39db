import random

import pandas as pd
import pandera.errors
import pytest
import yaml
from click.testing import CliRunner

from sdmqc.cli import main
from sdmqc.errors import InputError
from sdmqc.ingest.interpreting.contracts import check_contracts
from sdmqc.ingest.interpreting.interpretation import interpret, interpret_frame
from sdmqc.night.opening import open_night
from sdmqc.settings.loading import load_settings
from sdmqc.settings.sources import TERMS
from sdmqc.store import sql

TOAD = {"species": "Bufo bufo", "lat": "47.5", "lon": "1.5"}


def test_a_stated_status_outranks_the_count(read):
    expected = {
        ("", "0"): ("absent", 0),
        ("", "0.0"): ("absent", 0),
        ("PRESENT", "0"): ("present", 0),
        ("Absent", "3"): ("absent", 3),
        ("0", ""): ("absent", None),
        ("FALSE", ""): ("absent", None),
        ("not detected", ""): ("absent", None),
        ("", "0-5"): ("present", None),
        ("", "c. 1,200"): ("present", 1200),
        ("", "1\xa0500"): ("present", 1500),
        ("", "A"): ("present", None),
        ("", "NA"): ("present", None),
    }
    records = read(*({"occurrenceStatus": status, "individualCount": count} for status, count in expected))
    assert [(record["occurrenceStatus"], record["individualCount"]) for record in records] == [*expected.values()]


def test_an_unknown_status_is_doubted_and_reported(interpreted):
    night = interpreted([TOAD | {"presence": "ei havaittu"}])
    assert sql.scalar(night.db, "SELECT identification_doubt FROM records") == "status 'ei havaittu'"
    assert "'ei havaittu'" in night.notes[0]


def test_observers(read_column):
    expected = {"Observer, A.": "observer, a.", "Observer, B.; OBSERVER,  A.": "observer, a. | observer, b."}
    expected |= {"observer 2、observer 1": "observer 1 | observer 2", "Anonymous": None, "NA": None, "?": None}
    assert read_column("recordedBy", expected, "observer_id") == expected
    assert read_column("recordedBy", ["b, a"], "observer_id", source={"observer_separator": ","}) == {"b, a": "a | b"}


def test_any_table_can_be_described(interpreted):
    rows = [
        {"Tier": "EK", "H": "47.5", "R": "1.5", "Fund": "Ja!", "Jahr": "2021", "it's": "a"},
        {"Tier": "ek", "H": "47.5", "R": "1.5", "Fund": "leer", "Jahr": "2022", "it's": "a"},
        {"Tier": "EK", "H": "47.5", "R": "1.5", "Fund": "leer", "Jahr": "1999", "it's": "a"},
        {"Tier": "EK", "H": "47.5", "R": "1.5", "Fund": "leer", "Jahr": "NA", "it's": "a"},
    ]
    source = {
        "columns": {
            "scientificName": "Tier",
            "decimalLatitude": "H",
            "decimalLongitude": "r",
            "occurrenceStatus": "Fund",
        },
        "constants": {"locality": "l'étang {x}", "coordinateUncertaintyInMeters": 25},
        "values": {"scientificName": {"EK": "Bufo bufo"}, "occurrenceStatus": {"leer": "absent"}},
        "where": "Jahr >= 2000 AND \"it's\" = 'a'",
    }
    night = interpreted(rows, source)
    query = "SELECT taxon, occurrenceStatus, locality, coordinateUncertaintyInMeters FROM records ORDER BY date_start"
    assert night.db.execute(query).fetchall() == [
        ("Bufo bufo", status, "l'étang {x}", 25) for status in ("present", "absent")
    ]
    assert sql.scalar(night.db, "SELECT filtered FROM deliveries") == 2


@pytest.mark.parametrize(
    ("row", "source", "message"),
    [
        ({"beast": "x", "lat": "1", "lon": "2"}, {}, r"beast, lat, lon.*columns\.scientificName"),
        ({"species": "x", "north": "1", "east": "2"}, {}, r"species, north, east.*decimalLatitude"),
        (TOAD, {"columns": {"scientificName": "speceis"}}, "Did you mean 'species'"),
        (TOAD, {"columns": {"decimalLatitud": "lat"}}, "Did you mean 'decimalLatitude'"),
        (TOAD, {"where": "colour = 'red'"}, r"sources\.records\.where.*colour"),
        (TOAD, {"where": "true); DROP TABLE records; --"}, r"sources\.records\.where"),
    ],
)
def test_what_cannot_be_read_names_the_setting(interpreted, row, source, message):
    with pytest.raises(InputError, match=message):
        interpreted([row], source)


def test_benchmark_where_sees_both_kinds_of_column_and_is_remembered(interpreted):
    rows = [TOAD | {"museum": museum, "year": year} for museum, year in [("A", 1990), ("A", 1900), ("B", 1991)]]
    night = interpreted(rows, benchmark_where="taxon = 'Bufo bufo' AND museum = 'A' AND year > 1950")

    def trusted_years(condition):
        night.settings = night.settings.model_copy(update={"benchmark_where": condition})
        interpret(night)
        return night.db.execute("SELECT year(date_start) FROM records WHERE role = 'benchmark'").fetchall()

    assert trusted_years(None) == [(1990,)]
    assert trusted_years("false") == trusted_years(None) == night.notes == []
    assert trusted_years("museum = 'C'") == []
    assert "No record meets" in night.notes[0]
    for bad in ["musuem = 'A'", "museum =", "museum", "count(*) > 1"]:
        with pytest.raises(InputError, match="benchmark_where"):
            trusted_years(bad)


def test_a_column_may_have_any_name(interpreted):
    names = ["text", "x", "m", "d", "part", "key", "source", "role", "crs", "first_day", "taxon_class", "{a}", 'a"b']
    row = TOAD | dict.fromkeys(names, "7") | {"year": "2020"}
    night = interpreted([row], {"where": "x > 1 AND text = '7'"}, benchmark_where="m > 1 AND source = 'records'")
    query = "SELECT source, role, decimalLongitude, year(date_start) FROM records"
    assert night.db.execute(query).fetchall() == [("records", "benchmark", 1.5, 2020)]


def test_no_text_breaks_the_stage(night):
    draw = random.Random(4)
    pieces = [
        *"0123456789-/.,:+ xX×?()°'\"NSWe_²٣%{}",
        "Bufo",
        "bufo",
        "sp.",
        "2020",
        "99999",
        "May",
        "1e308",
        "POINT(",
        "SD",
    ]
    texts = {term: ["".join(draw.choices(pieces, k=draw.randint(0, 6))) for _ in range(1500)] for term in TERMS}
    night.settings = load_settings({"sources": {"records": {"day_first": True}}})
    interpret_frame(night, pd.DataFrame(texts))
    assert sql.scalar(night.db, "SELECT count(*) FROM records") == 1500


def test_only_real_visits_are_empty_visits(night_after, write_csv):
    parents = {"year": "", "full": "year", "empty": "year", "detail": "full"}
    events = [{"eventID": event, "parentEventID": parent, "eventDate": "2020"} for event, parent in parents.items()]
    seen = [{"eventID": "full", "scientificName": "Bufo bufo"}, {"eventID": "lost", "scientificName": "Bufo bufo"}]
    db = night_after(interpret, surveys=[write_csv(events, "events.csv"), write_csv(seen, "seen.csv")]).db
    assert db.execute("SELECT eventID FROM empty_visits").fetchall() == [("empty",)]
    assert db.execute("SELECT eventID, complete_list FROM records ORDER BY 1").fetchall() == [
        ("full", None),
        ("lost", False),
    ]


@pytest.fixture
def night(tmp_path):
    with open_night(load_settings({"out": tmp_path})) as night:
        yield night


def test_a_frame_keeps_its_order(night):
    frame = pd.DataFrame(
        {
            "species": ["Pica pica", None],
            "lat": [47.5, float("nan")],
            "lon": [1, 2],
            "date": pd.to_datetime(["2020-05-01", None]),
        },
        index=["b", "a"],
    )
    interpret_frame(night, frame)
    query = "SELECT row_id, taxon, decimalLatitude, date_start::VARCHAR FROM records ORDER BY row_id"
    assert night.db.execute(query).fetchall() == [(0, "Pica pica", 47.5, "2020-05-01"), (1, None, None, None)]
    interpret_frame(night, frame.iloc[:0])
    assert night.db.execute(query).fetchall() == []


@pytest.mark.parametrize(
    "fault", ["role = 'x'", "decimalLatitude = 'inf'", "date_start = '2020-01-01'", "hidden = NULL"]
)
def test_the_contract_catches_a_broken_record(interpreted, fault):
    db = interpreted([TOAD]).db
    db.execute(f"UPDATE records SET {fault}")
    with pytest.raises(pandera.errors.SchemaError):
        check_contracts(db)


def test_init_guesses_from_contents_and_never_overwrites(tmp_path, write_csv):
    path = write_csv([{"what: #1": "Lutra lutra", "where": "SD6370", "when": f"0{day}/04/2021"} for day in (2, 3)])
    arguments = ["init", str(path), "--to", str(tmp_path / "sdmqc.yaml")]
    first, second = (CliRunner().invoke(main, arguments) for _ in range(2))
    assert "TO DO: Does the day come first in '02/04/2021'?" in first.output
    assert (second.exit_code, "--force" in second.output) == (2, True)
    assert yaml.safe_load((tmp_path / "sdmqc.yaml").read_text())["sources"]["records"] == {
        "paths": ["records.csv"],
        "role": "opportunistic",
        "columns": {"scientificName": "what: #1", "gridReference": "where", "eventDate": "when"},
    }


def test_init_fits_the_otters(tmp_path, real_data, night_after, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(main, ["init", str(real_data / "france/otters.csv")], catch_exceptions=False)
    proposed = (tmp_path / "sdmqc.yaml").read_text()
    for line in ["constants:", "  scientificName: Genus species", "crs: EPSG:2154"]:
        proposed = proposed.replace(f"# {line}", line.replace("Genus species", "Lutra lutra"))
    db = night_after(interpret, **yaml.safe_load(proposed)).db
    in_france = "decimalLatitude BETWEEN 42 AND 51 AND decimalLongitude BETWEEN -5 AND 9 AND taxon = 'Lutra lutra'"
    absences = "count(*) FILTER (occurrenceStatus = 'absent')"
    query = f"SELECT role, count(*), {absences} FROM records WHERE {in_france} GROUP BY 1 ORDER BY 1"
    assert db.execute(query).fetchall() == [("opportunistic", 5576, 0), ("survey", 10791, 8213)]


def test_numbers_as_spreadsheets_show_them(read):
    cases = [
        ("47.5", "-0.55", "1 500", "1,000"),
        ("47.5", "−0.55", "1\u202f500", "1 000"),
        ("４７．５", "(0.55)", "1.500", "1000.000"),
        ("47,5", "0,55-", "1.500", "1.000"),
        ("47,5", "-0,55", "1500,0", "1.000,0"),
    ]
    columns = "decimalLatitude", "decimalLongitude", "individualCount", "coordinateUncertaintyInMeters"
    records = read(*(dict(zip(columns, case, strict=True)) for case in cases))
    assert [[record[column] for column in columns] for record in records] == [[47.5, -0.55, 1500, 1000]] * len(cases)


@pytest.mark.parametrize(
    "places",
    [
        [{"Lat (°S)": "33.5", "Long (W)": "70.25"}, {"Lat (°S)": "-33.5", "Long (W)": "70°15'W"}],
        [{"Coordinates": pair} for pair in ("-33.5, -70.25", "-33.5,-70.25", "-33,5; -70,25", "33.5S 70.25W")],
    ],
)
def test_places_under_typed_headers(interpreted, places):
    night = interpreted([{"Species": "Rhinella arunco", "When": "2020"} | place for place in places])
    assert night.db.execute("SELECT decimalLatitude, decimalLongitude FROM records").fetchall() == [
        (-33.5, -70.25)
    ] * len(places)
    assert night.notes == ["records has no dates. If 'When' holds them, set sources.records.columns.eventDate."]


def test_only_a_count_of_none_is_an_absence(read_column):
    expected = dict.fromkeys(["0", "0 adults", "none"], "absent")
    expected |= dict.fromkeys(["0 adults, 3 larvae", "0-5", "0+", "not recorded"], "present")
    assert read_column("individualCount", expected, "occurrenceStatus") == expected


def test_the_long_names_of_countries(read_column):
    expected = {"Tanzania, United Republic of": "TZ", "Korea, Republic of": "KR", "Georgia, United States": None}
    assert read_column("countryCode", expected, "countryCode") == expected
