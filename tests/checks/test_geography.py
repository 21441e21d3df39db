"""Countries, the sea, regions and known points."""

import json

import pytest
import shapely

from sdmqc.errors import InputError
from sdmqc.judging.engine import check_records

GEOGRAPHY = ["transposed_coordinates", "outside_country", "at_sea", "country_centroid", "capital_point"]


def test_true_places_that_maps_make_hard_all_pass(judge, at):
    places = {
        "Sologne": (47.5, 1.9, "FR"),
        "Corsica": (42.3, 9.15, "FR"),
        "Ushant": (48.458, -5.095, "FR"),
        "Réunion as France": (-21.13, 55.47, "FR"),
        "Réunion": (-21.13, 55.47, "RE"),
        "French Guiana": (4.6, -52.9, "GF"),
        "New Caledonia as France": (-21.6, 165.6, "FR"),
        "Dovre": (62.2, 9.5, "NO"),
        "Røst": (67.52, 12.1, "NO"),
        "North Cape": (71.16, 25.78, "NO"),
        "Svalbard": (78.22, 15.65, "SJ"),
        "Svalbard as Norway": (78.22, 15.65, "NO"),
        "Temburong": (4.71, 115.07, "BN"),
        "Muara": (5.03, 115.07, "BN"),
        "Basel": (47.575, 7.59, "CH"),
        "Büsingen": (47.697, 8.69, "DE"),
        "Etosha": (-18.9, 16.3, "NA"),
        "Kosovo": (42.4, 20.9, "XK"),
        "Crimea": (44.9, 34.2, "UA"),
        "Puerto Rico as the USA": (18.3, -65.8, "US"),
        "Vatican gardens": (41.9035, 12.4495, "VA"),
        "Lake Superior": (47.6, -87.4, "US"),
        "Lake Victoria": (-1.5, 33.0, "TZ"),
        "Isle of May": (56.186, -2.557, "GB"),
        "Isla del Caño": (8.708, -83.88, "CR"),
        "Helgoland": (54.183, 7.885, "DE"),
        "Taveuni, east": (-16.8, -179.95, "FJ"),
        "Taveuni, west": (-16.9, 179.97, "FJ"),
        "Chukotka": (66.5, -175.5, "RU"),
        "Attu": (52.9, 173.0, "US"),
        "Chatham Island": (-43.95, -176.55, "NZ"),
        "Ross Island": (-77.6, 167.2, "AQ"),
    }
    judged = judge({name: at(*place) for name, place in places.items()})
    assert {check: judged[check] for check in GEOGRAPHY if judged[check]} == {}
    assert judged.not_run["outside_country"] is judged.not_run["at_sea"] is None


def test_borders_allow_for_uncertainty_and_waters(judge, at, scatter):
    judged = judge(
        scatter("home", 20, 47.5, 3.5, 1, country="FR")
        | {
            "Freiburg": at(48.0, 7.85, "FR"),
            "Freiburg, vaguely": at(48.0, 7.85, "FR", 25_000),
            "Freiburg, rounded": at("48", "8", "FR", ""),
            "Kehl, on the border": at(48.57, 7.82, "FR"),
            "Sologne as Réunion": at(47.5, 1.9, "RE"),
            "Biscay": at(45.6, -3.3, "FR"),
            "mid-Atlantic": at(45.6, -25.3, "FR"),
            "high seas": at(45.6, -25.3, "XZ"),
            "no country": at(48.0, 7.85),
            "Wisconsin": at(44.5, -89.6, "N.A."),
            "Atlantis": at(47.5, 1.9, "Atlantis"),
        }
    )
    assert judged["outside_country"] == {"Freiburg", "Sologne as Réunion", "mid-Atlantic"}
    assert judged["unknown_country"] == {"Atlantis", "Wisconsin"}
    assert judged.reasons["outside_country"]["Freiburg"].startswith("The place is in Germany, ")


def test_slips_are_named_with_their_fix_and_never_applied(judge, at, scatter):
    fixes = {
        "no minus": (at(10.3, 84.8, "CR"), "Changing the sign of the longitude gives 10.3, -84.8"),
        "minus too many": (at(-10.3, -84.8, "CR"), "Changing the sign of the latitude gives 10.3, -84.8"),
        "swapped": (at(-84.8, 10.3, "CR"), "Swapping latitude and longitude gives 10.3, -84.8"),
        "both signs": (at(-10.3, 84.8, "CR"), "Changing both signs gives 10.3, -84.8"),
        "swapped, no minus": (at(84.8, 10.3, "CR"), "Swapping the axes and changing one sign gives 10.3, -84.8"),
        "Chatham Island": (at(-43.95, 176.55, "NZ"), "Changing the sign of the longitude gives -43.95, -176.55"),
    }
    others = {"elsewhere": at(40.4, -3.1, "CR"), "off the Earth": at(121.2, 23.8, "TW")}
    judged = judge(
        scatter("home", 20, 10.3, -84.4, 0.2, country="CR") | others | {name: fix[0] for name, fix in fixes.items()}
    )
    assert judged["transposed_coordinates"] == set(fixes)
    for name, (_, fix) in fixes.items():
        assert judged.reasons["transposed_coordinates"][name].endswith(f"{fix}, in the stated country.")
    assert "gives 23.8, 121.2" in judged.reasons["impossible_coordinates"]["off the Earth"]
    assert judged.having("review") == {*fixes, "elsewhere"}
    kept = judged.night.db.sql("SELECT decimalLongitude FROM measured WHERE occurrenceID = 'no minus'")
    assert kept.fetchall() == [(84.8,)]


def test_without_a_country_the_bulk_of_the_records_shows_a_slip(judge, at, scatter):
    strays = {"swapped": at(1.2, 47.4), "over Greenwich": at(47.9, -1.4), "holiday": at(40.4, -3.1)}
    judged = judge(scatter("home", 30, 47.5, 1.5, 0.5) | strays)
    assert judged["transposed_coordinates"] == {"swapped"}


def test_a_world_wide_scheme_has_no_strays(judge, at, scatter):
    continents = scatter("Sahel", 20, 15, 25, 1) | scatter("Asia", 21, 45, 100, 1) | scatter("Amazon", 22, -5, -60, 1)
    assert not judge(continents | {"Zambia": at(-15, 25)})["transposed_coordinates"]


def test_land_taxa_are_flagged_at_sea_beyond_their_uncertainty(judge, at, scatter):
    judged = judge(
        scatter("inland", 40, 44.5, 0.5, 0.5)
        | {f"offshore {i}": at(44.2, -1.7) for i in range(15)}
        | {"beach": at(44.2, -1.31), "vague": at(44.3, -1.7, uncertainty_m=40_000)}
        | {"only record": at(44.1, -2.0, scientificName="Rana dalmatina")}
    )
    assert judged["at_sea"] == {"only record", *(f"offshore {i}" for i in range(15))}


def test_seabirds_and_marine_schemes_are_not_flagged(judge, at, scatter):
    gannets = scatter("gannet", 8, 45, -3, 0.5, scientificName="Morus bassanus")
    colony = {f"colony {i}": at(44.2, -1.25, scientificName="Morus bassanus") for i in range(12)}
    assert judge(scatter("toad", 200, 44.5, 0.5, 0.5) | gannets | colony | {"lost": at(45, -3)})["at_sea"] == {"lost"}

    dolphins = scatter("dolphin", 30, 54.5, 2.2, 0.5, country="GB", scientificName="Delphinus delphis")
    judged = judge(dolphins | {"whale": at(54.4, 1.9, "GB", scientificName="Balaenoptera physalus")})
    assert not judged.reasons


def test_the_checklist_outranks_the_records_on_what_is_marine(judge, at, scatter, write_csv):
    taxa = [{"scientificName": "Bufo bufo", "marine": "no"}, {"scientificName": "Morus bassanus", "marine": "yes"}]
    toads = scatter("toad", 5, 45, -3, 0.5)
    gannets = scatter("gannet", 30, 44.5, 0.5, 0.5, scientificName="Morus bassanus")
    gannets["at sea"] = at(45, -3, scientificName="Morus bassanus")
    assert judge(toads | gannets, checklist=write_csv(taxa, "checklist.csv"))["at_sea"] == set(toads)


def test_no_allowance_means_none(judge, at, scatter):
    records = scatter("inland", 30, 44.5, 0.5, 0.5) | {"surf": at(44.2, -1.34)}
    assert judge(records, checks={"at_sea": {"thresholds": {"map_error_m": 0}}})["at_sea"] == {"surf"}


def test_a_centroid_must_be_closer_where_many_places_are_recorded(judge, at, scatter):
    centres = {"listed centre": at("46", "2"), "2 km off": at(46.018, 2), "20 km off": at(46.18, 2)}
    assert judge({"2 km off": centres["2 km off"], "far": {}})["country_centroid"] == {"2 km off"}
    assert judge(centres | scatter("local", 300, 46, 2, 0.3))["country_centroid"] == {"listed centre"}


def test_living_in_a_capital_is_not_an_error(judge, at, scatter):
    judged = judge(
        scatter("Parisian", 200, 48.86, 2.35, 0.05)
        | {
            "gazetteer point": at(48.85341, 2.3488),
            "rounded point": at("48.853", "2.349", uncertainty_m=""),
            "GPS beside it": at(48.8530, 2.3490, uncertainty_m=8),
            "two streets away": at(48.8520, 2.3470, uncertainty_m=""),
        }
    )
    assert judged["capital_point"] == judged.having("review") == {"gazetteer point", "rounded point"}


def test_a_region_across_the_date_line(judge, at, tmp_path):
    region = tmp_path / "region.geojson"
    region.write_text(shapely.to_geojson(shapely.Polygon([(177, 66), (-177, 66), (-177, 68), (177, 68)])))
    judged = judge(
        {
            "west": at(67, 179.9),
            "east": at(67, -179.9),
            "on the edge": at(67, -176.99),
            "outside": at(67, -176.9),
            "outside, vaguely": at(67, -176.9, uncertainty_m=5000),
            "far side": at(67, 25),
            "no minus": at(-67, 178),
        },
        region=region,
    )
    assert judged["outside_region"] == {"outside", "far side", "no minus"}
    assert "gives 67.0, 178.0, in the study region" in judged.reasons["transposed_coordinates"]["no minus"]
    assert judged.status["outside"] == "accepted"


def test_checks_without_their_input_are_not_run(judge):
    not_run = judge({"only": {}}).not_run
    assert not_run["outside_region"] == "No study region is set."
    assert not_run["listed_place"] == "No gazetteer is set."
    assert all(not_run[check] for check in ("outside_country", "transposed_coordinates", "off_checklist"))


def test_flags_follow_the_record_whatever_the_order_and_agree_with_the_counts(judge, at, scatter):
    records = scatter("coast", 150, 44.5, -0.6, 0.9, country="FR") | scatter("border", 151, 47.5, 7, 1, country="FR")
    records |= {"swapped": at(1.2, 47.4), "blank": at("", "")}
    forwards, backwards = judge(records), judge(dict(reversed(records.items())))
    assert forwards.reasons == backwards.reasons
    assert all(forwards[check] for check in ("at_sea", "outside_country", "transposed_coordinates"))
    counts = dict(forwards.night.db.sql("SELECT check_name, flagged FROM check_results").fetchall())
    assert counts == {check: len(forwards[check]) for check in counts}
    assert forwards.night.db.sql("SELECT count(*) FROM measured").fetchall() == [(len(records),)]


def test_a_night_without_any_place(judge, at):
    judged = judge({"blank": at("", "")})
    assert judged.not_run["at_sea"] == judged.not_run["capital_point"] == "No record has a place."


def test_a_gazetteer_of_points_and_polygons(judge, at, write_csv, tmp_path):
    points = [
        {"Name": "the zoo", "Lat": 60.5, "Lon": 11.5, "radius_m": 1000},
        {"Name": "the museum", "Lat": "47,3", "Lon": "1,5", "radius_m": ""},
    ]
    outline = shapely.box(3, 47, 3.1, 47.1).__geo_interface__
    garden = tmp_path / "gardens.geojson"
    garden.write_text(json.dumps({"type": "Feature", "properties": {"name": "the garden"}, "geometry": outline}))
    judged = judge(
        {
            "980 m east of the zoo": at(60.5, 11.5179),
            "1020 m east of the zoo": at(60.5, 11.5186),
            "90 m from the museum": at(47.3008, 1.5),
            "110 m from the museum": at(47.301, 1.5),
            "in the garden": at(47.05, 3.09),
        },
        geography={"gazetteer": [write_csv(points, "places.csv"), garden]},
    )
    assert judged["listed_place"] == {"980 m east of the zoo", "90 m from the museum", "in the garden"}
    assert "the garden" in judged.reasons["listed_place"]["in the garden"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"name": "zoo"}, "needs a column named longitude"),
        ({"lat": 147, "lon": 1}, "line 2: lat must be a number within ±90, not '147'"),
    ],
)
def test_a_faulty_gazetteer_is_refused(judge, write_csv, row, message):
    with pytest.raises(InputError, match=message):
        judge({"only": {}}, geography={"gazetteer": write_csv([row], "places.csv")})


@pytest.mark.parametrize("file", ["nceas/CAN/records.csv", "nceas/NSW/records.csv", "costa_rica/toads_gbif.csv"])
def test_real_records_on_land_are_not_held(real_data, night_after, file):
    night = night_after(check_records, records=real_data / file)
    assert night.db.sql("SELECT DISTINCT status FROM measured").fetchall() == [("accepted",)]
