import pytest

from sdmqc.judging.engine import check_selection


@pytest.fixture
def row():
    """A survey row. Site n lies n * 3 km north of site 0."""

    def make(site, taxon="Rana temporaria", day="2020-04-02", count=1, north_m=0, **columns):
        return {
            "locationID": f"pond {site}",
            "decimalLatitude": f"{47.30123 + (site * 3000 + north_m) / 111_180:.6f}",
            "decimalLongitude": "-0.523456",
            "eventDate": day,
            "scientificName": taxon,
            "individualCount": count,
        } | columns

    return make


@pytest.fixture
def surveyed(night_after, write_csv):
    """The night after the surveys and the selection checks. `given` is the user's table of detectability."""

    def run(rows, given=None, records=None, absences=(), **settings):
        absences = dict(absences) | ({"detectability": write_csv(given, "given.csv")} if given else {})
        settings |= {"records": write_csv(records)} if records else {}
        return night_after(check_selection, surveys=write_csv(rows, "surveys.csv"), absences=absences, **settings)

    return run
