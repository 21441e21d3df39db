import random

import pytest
from pytest import approx

from sdmqc.errors import InputError
from sdmqc.ingest.interpreting.coordinates import read_angle, read_grid_reference

NAME = {"scientificName": "Bufo bufo"}
PLACE = ("decimalLatitude", "decimalLongitude", "coordinateUncertaintyInMeters")


def test_each_way_to_write_a_latitude(read_column):
    expected = dict.fromkeys(
        ["51.51", "51,51", " +51.51", "51.51N", "51.51° North", "N 51.51°", "51°30'36\"N", "51 30 36 n"], 51.51
    )
    expected |= dict.fromkeys(["−51.51", "51.51 S", "-51:30:36", "51° 30.6′ S", "S51d30m36s", "51d30m36sS"], -51.51)
    expected |= dict.fromkeys(["#VALUE!", "NA", "inf", "nan", "1_0", "1e999", "51°75'N", "51.5E", "-51.5N", "5.1.5"])
    expected |= {"95": 95, "-0°30'": -0.5, "(1.13)": -1.13, "1.13-": -1.13, "５１．５": 51.5}
    assert read_column("decimalLatitude", expected, "decimalLatitude") == expected


def test_decimals_are_counted_as_written(read):
    pairs = [("47.50", "1.2"), ("47", "1"), ("47,5", "1,250"), ("47.123N", "1.2"), ("47°30'", "1.25"), ("", "1.2")]
    records = read(*({"decimalLatitude": north, "decimalLongitude": east} for north, east in pairs))
    assert [record["coordinate_decimals"] for record in records] == [2, 0, 3, 3, None, None]
    assert records[2]["verbatimLatitude"] == "47,5"


def test_degrees_minutes_and_seconds_come_back():
    draw = random.Random(2)
    for _ in range(500):
        degrees, minutes, seconds, side = (
            draw.randrange(180),
            draw.randrange(60),
            draw.randrange(600) / 10,
            draw.choice("EW"),
        )
        form = draw.choice(["{}°{}'{}\"{}", "{} {} {} {}", "{3} {0}:{1}:{2}", "{}º {}′ {}″ {}"])
        expected = (degrees * 3600 + minutes * 60 + seconds) / (3600 if side == "E" else -3600)
        assert read_angle(form.format(degrees, minutes, seconds, side), "EW").degrees == approx(expected)


@pytest.mark.parametrize(
    ("reference", "square"),
    [
        ("TG 51409 13177", (651_409.5, 313_177.5, 1, "EPSG:27700")),
        ("sv00", (5_000, 5_000, 10_000, "EPSG:27700")),
        ("HP6012", (460_500, 1_212_500, 1_000, "EPSG:27700")),
        ("SD67F", (363_000, 471_000, 2_000, "EPSG:27700")),
        ("SD67Z", (369_000, 479_000, 2_000, "EPSG:27700")),
        ("SD67NW", (362_500, 477_500, 5_000, "EPSG:27700")),
        ("O159346", (315_950, 234_650, 100, "EPSG:29903")),
        ("WV6548", (565_500, 5_448_500, 1_000, "EPSG:23030")),
        *((text, (None,) * 4) for text in ["SD123", "SI1234", "AB1234", "SD67O", "NO", "pond"]),
    ],
)
def test_grid_references(reference, square):
    assert read_grid_reference(reference) == square


def test_a_square_gives_its_centre_and_its_half_diagonal(read_column):
    found = read_column("Grid ref", ["NN166712", "O159346", "SD67", "SD123"], *PLACE, usual=NAME)
    assert found["NN166712"] == approx((56.7969, -5.0036, 70.7), abs=0.001)  # Ben Nevis
    assert found["O159346"] == approx((53.3498, -6.2603, 70.7), abs=0.001)  # The Spire, Dublin
    assert found["SD67"][2] == 7071.1
    assert found["SD123"] == (None, None, None)


def test_the_centre_of_a_square_is_no_more_precise_than_the_square(read):
    centre = {"decimalLatitude": "54.1696", "decimalLongitude": "-2.5376", "gridReference": "SD67"}
    elsewhere = centre | {"decimalLatitude": "54.15"}
    records = read(centre, *(place | {"coordinateUncertaintyInMeters": "30"} for place in (centre, elsewhere)))
    assert [record["coordinateUncertaintyInMeters"] for record in records] == [7071.1, 7071.1, 30]


def test_projected_coordinates(read):
    origin = {"decimalLongitude": "700000", "decimalLatitude": "6600000"}
    spaced = {"decimalLongitude": "700 000,0", "decimalLatitude": "6 600 000"}
    zero = {"decimalLongitude": "0", "decimalLatitude": "0"}
    records = read(origin, spaced, zero, {}, source={"crs": 2154}) + read(origin | {"geodeticDatum": "epsg:2154"})
    found = [(each["decimalLongitude"], each["decimalLatitude"], each["coordinate_decimals"]) for each in records]
    assert found == [(3, 46.5, None), (3, 46.5, None), (0, 0, 0), (-0.55, 47.5, 2), (3, 46.5, None)]


def test_metres_without_a_projection_name_the_setting(read):
    with pytest.raises(InputError, match=r"sources\.records\.crs"):
        read(*({"decimalLongitude": east, "decimalLatitude": "6600000"} for east in ("700000", "710000")))
    with pytest.raises(InputError, match="not a known projection"):
        read({}, source={"crs": "Lambert-ninety"})


def test_a_shape_gives_its_centroid_and_its_reach(read_column):
    expected = {"POINT (2 45)": (45, 2, None), "LINESTRING (2 44.99, 2 45.01)": (45, 2, 1111)}
    expected |= dict.fromkeys(["POINT EMPTY", "POLYGON ((", ""], (None, None, None))
    assert read_column("footprintWKT", expected, *PLACE, usual=NAME) == {k: approx(v) for k, v in expected.items()}


def test_uncertainties(read_column):
    expected = {"30": 30, "30.5": 30.5, "30,5": 30.5, "1,000": 1000, "±10 m": 10, "1.5 km": 1500, "3536": 3536}
    expected |= dict.fromkeys(["0", "301", "999.0", "3036", "9999", "-5", "NA", "good", "5 furlongs"])
    column = "coordinateUncertaintyInMeters"
    assert read_column(column, expected, column) == expected
    chosen = {"placeholder_uncertainties_m": 3536}
    assert read_column(column, ["301", "3536"], column, source=chosen) == {"301": 301, "3536": None}


def test_countries(read_column):
    expected = {"NA": "NA", "Namibia": "NA", "N.A.": None, "N/A": None, "fr": "FR", "NOR": "NO", "UK": "GB", "QQ": None}
    assert read_column("countryCode", expected, "countryCode") == expected
    assert read_column("countryCode", [""], "countryCode", source={"constants": {"countryCode": False}}) == {"": "NO"}
