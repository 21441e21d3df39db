import pytest

from sdmqc.errors import InputError

FROG, TOAD = "Rana temporaria", "Bufo bufo"
SPRING = ["2020-03-02", "2020-04-02", "2020-05-02"]


def sets(night):
    """Each test set's answers for the toad, from south to north."""
    answers = "SELECT test_set, list(present ORDER BY decimalLatitude) FROM validation_sites WHERE taxon = ? GROUP BY 1"
    return dict(night.db.execute(answers, [TOAD]).fetchall())


def model_set(night):
    return set(night.db.sql("SELECT source, locationID FROM measured WHERE model_ready").fetchall())


@pytest.fixture
def ponds(row):
    """0 has the toad. 1 had three spring visits, 2 had three with one in summer, and 3 had one."""
    rows = [row(0, TOAD, day) for day in SPRING] + [row(1, FROG, day) for day in SPRING]
    return rows + [row(2, FROG, day) for day in [*SPRING[:2], "2020-08-02"]] + [row(3)]


@pytest.fixture
def casual(row):
    return [row(site, "Hyla arborea", "2021-04-02") for site in (1, 3, 9)]


def test_by_default_nothing_leaves_the_model_set(surveyed, ponds, casual):
    night = surveyed(ponds, given=[{"visits": 3, "taxon": TOAD}], records=casual)
    assert sets(night) == {"unfiltered": [True, False, False, False], "effort": [True, False, False]}
    assert len(model_set(night)) == 7
    outside = night.db.sql("SELECT locationID FROM measured WHERE NOT in_survey_cell").fetchall()
    assert outside == [("pond 9",)]


def test_a_filter_holds_its_cells_out(surveyed, ponds, casual):
    night = surveyed(ponds, records=casual, validation={"min_visits": 3, "months": [2, 3, 4, 5, 6], "effort": False})
    assert sets(night) == {"unfiltered": [True, False, False, False], "repeat_visits": [True, False]}
    assert model_set(night) == {
        ("surveys", "pond 2"),
        ("surveys", "pond 3"),
        ("records", "pond 3"),
        ("records", "pond 9"),
    }


def test_the_grid_merges_sites_and_the_distance_thins_them(surveyed, row):
    rows = [row(0, TOAD), row(0, north_m=1, locationID="twin"), row(1), row(1, north_m=600, locationID="near")]
    assert sets(surveyed(rows, validation={"cell_m": 500}))["spaced"] == [True, False, False]
    assert sets(surveyed(rows, validation={"cell_m": 500, "min_distance_m": 1500}))["spaced"] == [True, False]
    assert len(sets(surveyed(rows, validation={"min_distance_m": 500}))["spaced"]) == 3


def test_added_sites_and_declared_absences_complete_the_set(surveyed, ponds, row, write_csv):
    added = {"role": "survey", "paths": write_csv([row(5, TOAD)], "added.csv")}
    declared = write_csv([{key: row(7)[key] for key in ("decimalLatitude", "decimalLongitude")}], "towns.csv")
    night = surveyed(
        ponds,
        given=[{"visits": 3, "taxon": TOAD}],
        sources={"gaps": added},
        preset="matutini2021",
        validation={"added_sources": "gaps", "declared_absences": declared},
    )
    assert sets(night) == dict.fromkeys(["repeat_visits", "spaced", "effort"], [True, False]) | {  # noqa: RUF024
        "unfiltered": [True, False, False, False],
        "completed": [True, False, True, False],
    }


def test_target_species_alone(surveyed, row):
    rows = [row(0, TOAD), row(1), row(2, "Hyla arborea")]
    night = surveyed(rows, absences={"target_species": {TOAD: FROG}}, validation={"effort": False})
    assert sets(night) == {"unfiltered": [True, False, False], "target_species": [True, False]}


def test_another_source_makes_no_presence_and_allows_no_absence(surveyed, ponds, row):
    assert sets(surveyed(ponds, records=[row(1, TOAD)]))["unfiltered"] == [True, False, False]


def test_bad_settings_are_refused(surveyed, ponds, write_csv):
    with pytest.raises(InputError, match="'gaps' is not a source"):
        surveyed(ponds, validation={"added_sources": "gaps"})
    with pytest.raises(InputError, match="line 2: lon must be a number within ±180"):
        surveyed(ponds, validation={"declared_absences": write_csv([{"lon": 496591, "lat": 6688738}], "towns.csv")})
