"""Missing, impossible and imprecise places."""

import numpy as np
import pytest
from pyproj import Transformer


def test_a_flawless_record_has_no_flag(judge):
    judged = judge({"only": {}})
    assert judged.status == {"only": "accepted"}
    assert not judged.reasons


def test_only_unusable_places_are_rejected(judge, at):
    judged = judge(
        {
            "good": {},
            "blank": at("", ""),
            "half": at(47.3, ""),
            "spreadsheet error": at("#VALUE!", "1.5"),
            "hidden": at("", "", informationWithheld="Coordinates withheld to protect the taxon"),
            "north of the pole": at(90.00001, 10),
            "past the date line": at(10, -180.00001),
            "pole": at(-90, 10),
            "date line": at(-16.8, 180),
            "null island": at("0", "0.0"),
            "equator": at(0, 36.1),
            "Greenwich": at(51.47, 0),
        }
    )
    assert judged["missing_coordinates"] == {"blank", "half", "spreadsheet error", "hidden"}
    assert judged["impossible_coordinates"] == {"north of the pole", "past the date line"}
    assert judged["zero_coordinates"] == {"null island"}
    assert judged.having("rejected") == {
        *judged["missing_coordinates"],
        *judged["impossible_coordinates"],
        "null island",
    }
    assert '"#VALUE!"' in judged.reasons["missing_coordinates"]["spreadsheet error"]
    assert [check for check, flagged in judged.reasons.items() if "null island" in flagged] == ["zero_coordinates"]


def test_a_survey_site_without_coordinates_is_kept_out_of_models_only(judge, at):
    records = {"named": at("", "", locationID="pond 1"), "placed": {"locationID": "pond 2"}, "nowhere": at("", "")}
    judged = judge(records, role="surveys")
    assert judged.status == {"named": "accepted", "placed": "accepted", "nowhere": "rejected"}
    assert judged["unplaced_site"] == {"named"}
    assert judge(records)["missing_coordinates"] == {"named", "nowhere"}


def test_equal_coordinates_pass_only_where_rounding_explains_them(judge, at):
    judged = judge(
        {
            "copied": at(47.31234, 47.31234, "FR"),
            "copied with a sign": at(9.93, -9.93),
            "copied at home": at(9.12345, 9.12345, "NG"),
            "rounded at home": at("9.12", "9.12", "NG"),
            "close": at(9.12345, 9.12346, "NG"),
        }
    )
    assert judged["equal_coordinates"] == {"copied", "copied with a sign", "copied at home"}


def test_rounded_coordinates_may_be_equal_among_the_other_records(judge, at, scatter):
    judged = judge(scatter("turtle", 30, 34, 33, 1) | {"among them": at("33.5", "33.5"), "far": at("12.5", "12.5")})
    assert judged["equal_coordinates"] == {"far"}


def test_uncertainty_is_limited_by_the_cell_and_more_loosely_for_benchmarks(judge):
    stated = {"at the limit": 500, "over": 501, "blank": "", "placeholder": 9999, "zero": 0}
    records = {name: {"coordinateUncertaintyInMeters": metres} for name, metres in stated.items()}
    for name, metres in {"specimen": 10_000, "vague specimen": 10_001, "blank specimen": ""}.items():
        records[name] = {"coordinateUncertaintyInMeters": metres, "basisOfRecord": "PRESERVED_SPECIMEN"}
    judged = judge(records, grid={"cell_m": 500}, benchmark_where="basisOfRecord = 'PRESERVED_SPECIMEN'")
    assert judged["imprecise_coordinates"] == {"over", "vague specimen"}
    assert judged["unknown_uncertainty"] == {"blank", "placeholder", "zero"}
    assert judged.reasons["imprecise_coordinates"]["over"] == "The uncertainty of 501 m is over the limit of 500 m."
    assert set(judged.status.values()) == {"accepted"}


def test_decimals_count_as_written(judge, at):
    judged = judge(
        {"none": at("47", "3"), "one": at("47.5", "1.5"), "two": at("47.50", "1.50"), "one axis": at("47.5", "1.512")}
    )
    assert judged["rounded_coordinates"] == {"none", "one"}
    # Half of 0.1° is 5,560 m northwards and 3,756 m eastwards.
    assert "6710 m off" in judged.reasons["rounded_coordinates"]["one"]


def squares(at, name, side_m, **others):
    """The centres of 8 x 8 squares of the French grid."""
    east, north = np.mgrid[:8, :8].reshape(2, -1) * side_m
    to_degrees = Transformer.from_crs(2154, 4326, always_xy=True)
    centres = zip(*to_degrees.transform(805_000 + east, 6_705_000 + north), strict=True)
    return {f"{name} {i}": at(latitude, longitude, **others) for i, (longitude, latitude) in enumerate(centres)}


@pytest.mark.parametrize(
    ("side_m", "uncertainty_m", "check"),
    [
        (10_000, "", "gridded_coordinates"),
        (10_000, 1000, "gridded_coordinates"),
        (10_000, 7071, "imprecise_coordinates"),
        (10_000, 5, "gridded_exact_coordinates"),
        (1000, 500, None),
    ],
)
def test_centres_of_squares_are_as_uncertain_as_half_the_diagonal(judge, at, side_m, uncertainty_m, check):
    centres = squares(at, "centre", side_m, uncertainty_m=uncertainty_m)
    judged = judge(centres)
    flags = {name: set(flagged) for name, flagged in judged.reasons.items() if name != "unknown_uncertainty"}
    assert flags == ({check: set(centres)} if check else {})
    if check == "gridded_coordinates":
        assert "grid of 10 km, so this one may be 7071 m off" in judged.reasons[check]["centre 0"]


def test_a_gridded_data_set_is_found_among_exact_ones(judge, at, scatter):
    centres = squares(at, "centre", 5000, uncertainty_m="", datasetKey="atlas")
    judged = judge(centres | scatter("exact", 300, 47.6, 4.6, 0.3, uncertainty_m="", datasetKey="app"))
    assert judged["gridded_coordinates"] == set(centres)


def test_survey_sites_may_lie_on_a_grid(judge, at):
    assert not judge(squares(at, "site", 10_000, uncertainty_m=""), role="surveys")["gridded_coordinates"]
