import pytest

from sdmqc.errors import InputError
from sdmqc.judging.engine import check_selection
from sdmqc.observers.classes import class_observers


def species(number):
    return (
        f"Rana {'abcdefghijklm'[number // 169]}{'nopqrstuvwxyz'[number // 13 % 13]}{'abcdefghijklm'[number % 13]}ensis"
    )


def seen(observer, taxa, years=1, **columns):
    place = {"decimalLatitude": "47.3123", "decimalLongitude": "-0.5234", "taxonGroup": "frogs"}
    return [
        place
        | {"recordedBy": observer, "scientificName": species(n % taxa), "eventDate": f"{2020 - n % years}-05-02"}
        | columns
        for n in range(max(taxa, years))
    ]


@pytest.fixture
def classes(night_after, write_csv):
    def run(rows, table=None, **settings):
        settings |= {"table": write_csv(table, "observers.csv")} if table else {}
        night = night_after(class_observers, records=write_csv(rows), observers=settings)
        named = night.db.sql("SELECT DISTINCT recordedBy, taxonGroup, observer_class FROM measured").fetchall()
        return {name if group == "frogs" else (name, group): level for name, group, level in named}

    return run


@pytest.mark.parametrize(("pool", "intermediate", "expert"), [(20, 5, 10), (2000, 50, 150)])
def test_thresholds_follow_the_size_of_the_group(classes, pool, intermediate, expert):
    people = {
        "observer 1": (pool, 1, "intermediate"),
        "observer 2": (expert, 4, "expert"),
        "observer 3": (expert, 3, "intermediate"),
        "observer 4": (expert - 1, 4, "intermediate"),
        "observer 5": (intermediate, 2, "intermediate"),
        "observer 6": (intermediate, 1, "novice"),
        "observer 7": (intermediate - 1, 9, "novice"),
    }
    rows = [row for name, (taxa, years, _) in people.items() for row in seen(name, taxa, years)]
    assert classes(rows) == {name: level for name, (*_, level) in people.items()}


def test_years_alone_decide_in_a_scheme_for_one_species(classes):
    rows = seen("observer 1", 1) + seen("observer 2", 1, years=2) + seen("observer 3", 1, years=4)
    assert classes(rows) == {"observer 1": "novice", "observer 2": "intermediate", "observer 3": "expert"}


def test_teams_groups_and_unknown_observers(classes):
    rows = seen("observer 1", 20, 4) + seen("observer 2", 1) + seen("observer 2 | observer 1", 1) + seen("", 1)
    rows += seen("observer 1", 1, scientificName="Pica pica", taxonGroup="birds")
    rows += seen("observer 3", 20, 4, decimalLatitude="95")
    assert classes(rows) == {
        "observer 1": "expert",
        "observer 2": "novice",
        "observer 2 | observer 1": "expert",
        "observer 3": "novice",
        ("observer 1", "birds"): "novice",
        None: None,
    }


def test_the_table_gives_aliases_permits_and_fixed_classes(classes):
    rows = (
        seen("observer 1", 20, 2) + seen("obs. one", 1, eventDate="2010-05-02") + seen("o1", 1, eventDate="2011-05-02")
    )
    rows += seen("observer 2", 1) + seen("observer 3", 1) + seen("observer 4", 20, 4)
    rows += seen("observer 3", 1, scientificName="Pica pica", taxonGroup="birds")
    table = [
        {"Observer": "Observer 1", "Aliases": "OBS ONE; o1"},
        {"Observer": "observer 2", "Permit": "Yes"},
        {"Observer": "observer 3", "Class": "Expert", "Taxon group": "Birds"},
        {"Observer": "observer 3", "Class": "intermediate"},
        {"Observer": "observer 4", "Class": "novice", "Permit": "yes"},
    ]
    assert classes(rows, table) == dict.fromkeys(["observer 1", "obs. one", "o1"], "expert") | {
        "observer 2": "intermediate",
        "observer 3": "intermediate",
        ("observer 3", "birds"): "expert",
        "observer 4": "novice",
    }


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([{"who": "observer 1", "permit": "yes"}], "needs a column named observer"),
        ([{"observer": "observer 1", "class": "guru"}], "line 2: class must be"),
        ([{"observer": "observer 1", "permit": "lapsed"}], "permit must be yes or no"),
        ([{"observer": f"observer {n}", "aliases": "o"} for n in (1, 2)], "gives the name 'o' to both"),
    ],
)
def test_a_bad_table_is_refused(classes, table, message):
    with pytest.raises(InputError, match=message):
        classes(seen("observer 1", 1), table)


def test_only_a_taxon_above_the_class_goes_to_review(night_after, write_csv):
    rows = seen("observer 1", 20, 4) + seen("observer 2", 3) + seen("", 3) + seen("observer 3", 5, 2)
    needed = ["novice", "intermediate", "expert"] + [""] * 17
    checklist = [{"scientificName": species(n), "identificationDifficulty": level} for n, level in enumerate(needed)]
    night = night_after(
        check_selection,
        records=write_csv(rows),
        checklist=write_csv(checklist, "checklist.csv"),
        observers={"min_class": "expert"},
    )
    flagged = "SELECT recordedBy, taxon FROM flags JOIN records USING (row_id) WHERE check_name = ? ORDER BY ALL"
    assert night.db.execute(flagged, ["inexperienced_observer"]).fetchall() == [
        ("observer 2", species(1)),
        ("observer 2", species(2)),
        ("observer 3", species(2)),
    ]
    left_out = night.db.execute(flagged, ["low_observer_class"]).fetchall()
    assert {name for name, _ in left_out} == {"observer 2", "observer 3"}
