import numpy as np
import pytest

from sdmqc.errors import InputError
from sdmqc.surveys.absences import infer_absences
from sdmqc.surveys.overrides import read_overrides

FROG, TOAD, NEWT = "Rana temporaria", "Bufo bufo", "Triturus cristatus"
ONE_VISIT = [{"visits": 1, "taxon": ""}]


def status(night, columns="status", taxon=TOAD):
    found = night.db.execute(f"SELECT locationID, {columns} FROM site_status WHERE taxon = ?", [taxon]).fetchall()
    return {site.removeprefix("pond "): values[0] if len(values) == 1 else tuple(values) for site, *values in found}


def test_given_probabilities_multiply(surveyed, row):
    rows = [row(0, TOAD)] + [row(site, day=f"2020-04-0{day + 2}") for site in (1, 2, 3) for day in range(site)]
    night = surveyed(rows, given=[{"taxon": TOAD, "probability": 0.65}])
    assert status(night, "status, detection_probability, visits, visits_needed") == {
        "0": ("present", 0.65, 1, 0),
        "1": ("unconfirmed", 0.65, 1, 2),
        "2": ("unconfirmed", 0.8775, 2, 1),
        "3": ("absent", 0.957125, 3, 0),
    }
    table = night.db.execute(
        "SELECT detectability_group, visits_needed, basis FROM detectability WHERE taxon = ?", [TOAD]
    )
    assert table.fetchall() == [("moderate", 3, "given")]


def test_minimum_visits_by_method_and_the_most_specific_row_wins(surveyed, row):
    methods = ["net", "torch"]
    rows = [row(0, TOAD, samplingProtocol=method) for method in methods]
    rows += [row(n + 1, day=f"2020-04-0{d}", samplingProtocol=m) for n, m in enumerate(methods) for d in (2, 3, 4)]
    night = surveyed(rows, given=[{"taxon": TOAD, "method": "Net", "visits": 3}, {"visits": 7}])
    assert status(night, "status, visits_needed")["1"] == ("absent", 0)
    assert status(night)["2"] == "unconfirmed"


def test_a_doubtful_detection_is_neither_presence_nor_absence(surveyed, row):
    rows = [row(site) for site in range(6)] + [
        row(0, TOAD),
        row(1, TOAD, identificationQualifier="cf."),
        row(2, TOAD, identificationVerificationStatus="rejected"),
        row(3, TOAD, decimalLatitude="95"),
        row(4, "Bufo sp."),
        row(6, decimalLatitude="95"),
    ]
    night = surveyed(rows, given=ONE_VISIT)
    assert status(night) == {"0": "present", "2": "absent", "5": "absent"} | dict.fromkeys("134", "unconfirmed")
    assert night.db.sql("SELECT DISTINCT taxon FROM site_status ORDER BY 1").fetchall() == [(TOAD,), (FROG,)]


def test_other_records_at_the_site_and_in_the_season_stop_an_absence(surveyed, row):
    records = [
        row(1, TOAD, north_m=90),
        row(2, TOAD, north_m=120),
        row(3, TOAD, day="2019-04-02"),
        row(4, TOAD, north_m=400, coordinateUncertaintyInMeters=500),
        row(5, TOAD, count=0),
    ]
    rows = [row(site) for site in range(6)] + [row(0, TOAD)]
    night = surveyed(rows, given=ONE_VISIT, records=[record | {"locationID": ""} for record in records])
    assert status(night, "basis") == {"0": "detected", "1": "other record", "4": "unsettled record"} | dict.fromkeys(
        "235", "effort"
    )


def test_only_what_was_looked_for_is_missed(surveyed, row):
    rows = [row(0, TOAD, samplingProtocol="torch"), row(1, samplingProtocol="torch")]
    rows += [row(2, "Pica pica", samplingProtocol="bird count"), row(3, samplingProtocol="Casual")]
    rows += [row(4, samplingProtocol="torch", day="")]
    assert status(surveyed(rows)).keys() == {"0", "1"}
    listed = surveyed(rows, absences={"taxa": [TOAD, NEWT]})
    assert status(listed, taxon=NEWT).keys() == {"0", "1", "2"}
    assert not status(listed, taxon=FROG)


def test_a_taxon_may_be_named_as_the_records_name_it(surveyed, row):
    rows = [row(0, "Bufo bufo gredosicola"), row(1, vernacularName="Common Frog"), row(2, NEWT)]
    listed = {"taxa": ["Bufo bufo gredosicola", "common frog"], "target_species": {"bufo bufo": ["Common Frog"]}}
    night = surveyed(rows, given=[{"taxon": "Bufo bufo (Linnaeus, 1758)", "probability": 0.8}], absences=listed)
    assert status(night, "basis, detection_probability, visits_needed") == {
        "0": ("detected", 0.8, 0),
        "1": ("target species", 0.8, 0),
        "2": ("too little effort", 0.8, 1),
    }


def test_a_survey_that_writes_zeros_implies_none(surveyed, row):
    rows = [row(0, TOAD), row(1, TOAD, count=0), row(1), row(2)]
    assert status(surveyed(rows)).keys() == {"0", "1"}
    assert status(surveyed(rows, absences={"zeros": "implied"})).keys() == {"0", "1", "2"}


def test_visits_sites_and_seasons(surveyed, row):
    def unnamed(taxon, day, **columns):
        return row(0, taxon, day, locationID="", sampleSizeValue=20, sampleSizeUnit="minute", **columns)

    rows = [unnamed(FROG, "2019-12-20", recordedBy="observer 1"), unnamed(TOAD, "2019-12-20", recordedBy="observer 2")]
    rows += [unnamed(FROG, "2020-02-02", north_m=1)]
    by_season = f"SELECT season, status, visits, effort FROM site_status WHERE taxon = '{TOAD}' ORDER BY 1"
    assert surveyed(rows).db.sql(by_season).fetchall() == [
        (2019, "present", 1, "20 minute"),
        (2020, "unconfirmed", 1, "20 minute"),
    ]
    winter = surveyed(rows, absences={"season_start_month": 9})
    assert winter.db.sql(by_season).fetchall() == [(2019, "present", 2, "40 minute")]


def test_encounters_with_their_own_event_ids_are_one_visit(surveyed, row):
    rows = [row(0, TOAD, eventID="a")] + [row(1, eventID=name) for name in "bcd"]
    assert status(surveyed(rows), "visits") == {"0": 1, "1": 1}
    assert status(surveyed([*rows, row(0, eventID="a")]), "visits") == {"0": 1, "1": 3}


def test_the_edge_of_a_cell_does_not_make_half_a_pond_empty(surveyed, row):
    rows = [row(0, TOAD, locationID="")] + [row(0, north_m=metres, locationID="") for metres in (-99, 99, 500)]
    night = surveyed(rows, given=ONE_VISIT)
    assert list(status(night).values()).count("absent") == 1


@pytest.mark.parametrize(("targets", "absent"), [([NEWT], {TOAD}), ({FROG: [NEWT]}, {FROG})])
def test_target_species(surveyed, row, targets, absent):
    given = [{"taxon": taxon, "probability": p} for taxon, p in {NEWT: 0.3, TOAD: 0.4, FROG: 0.1}.items()]
    night = surveyed([row(0, FROG), row(1, TOAD), row(2, NEWT)], given=given, absences={"target_species": targets})
    confirmed = night.db.sql("SELECT locationID, taxon, basis FROM site_status WHERE status = 'absent'").fetchall()
    assert set(confirmed) == {("pond 2", taxon, "target species") for taxon in absent}


def test_one_lucky_site_confirms_no_absence(surveyed, row):
    rows = [row(site, TOAD, f"2020-04-0{day}", count=int(site == 0)) for site in range(30) for day in (2, 9)]
    assert set(status(surveyed(rows)).values()) == {"present", "unconfirmed"}


def test_leaving_out_empty_visits_does_not_inflate_detectability(surveyed):
    found = np.random.default_rng(1).random((400, 2, 2)) < 0.5
    rows = [
        {"locationID": site, "eventDate": f"2020-04-1{day}", "scientificName": [FROG, TOAD][taxon]}
        for site, day, taxon in np.argwhere(found)
    ]
    estimates = surveyed(rows).db.sql("SELECT probability FROM detectability").fetchnumpy()["probability"]
    assert estimates == pytest.approx([0.5, 0.5], abs=0.1)


def test_two_visits_do_not_hide_that_a_scarce_taxon_may_be_there(surveyed):
    rng = np.random.default_rng(2)
    rates = (rng.random(1500) < 0.5) * np.exp(0.5 + 0.8 * rng.normal(size=1500))
    rows = [
        {"locationID": site, "eventDate": f"2020-04-1{day}", "scientificName": TOAD, "individualCount": count}
        for (site, day), count in np.ndenumerate(rng.poisson(rates[:, None], (1500, 2)))
    ]
    missed = surveyed(rows).db.sql("FROM site_status WHERE detections = 0").df()
    assert missed.probability_present.mean() == pytest.approx(
        np.mean(rates[missed.locationID.astype(int)] > 0), rel=0.25
    )


def test_a_survey_that_is_the_benchmark_still_gives_absences(surveyed, row):
    night = surveyed([row(0, TOAD), row(1)], given=ONE_VISIT, benchmark_where="true")
    assert status(night) == {"0": "present", "1": "absent"}


def test_bad_values_are_refused(surveyed, row):
    night = surveyed([row(0, TOAD)], given=ONE_VISIT)
    for table, message in {
        f"taxon,probability\n{TOAD},65": "line 2: probability must be from 0 to 1",
        f"taxon,visits\n{TOAD},many": "visits must be a number",
        f"taxon,chance\n{TOAD},0.5": "either a probability or a number of visits",
        "group,visits\neasy,2": "group must be one of high",
        # An unknown header must not spread one value over all taxa.
        f"beast,visits\n{TOAD},2\n{FROG},5": "line 3: an earlier line gives another value",
    }.items():
        night.settings.absences.detectability.write_text(table + "\n")
        with pytest.raises(InputError, match=message):
            read_overrides(night)


def test_a_simulated_survey_keeps_its_promise(surveyed):
    rng = np.random.default_rng(0)
    taxa = {f"Rana {letter * 3}ensis": rate for letter, rate in zip("bcdfghkl", np.geomspace(0.3, 3, 8), strict=True)}
    abundance = (rng.random((300, 8)) < 0.5) * np.exp(0.6 * rng.normal(size=(300, 8)))
    rows = [
        {"locationID": site, "eventDate": f"2020-04-1{day}", "samplingProtocol": method, "scientificName": taxon}
        | {"occurrenceStatus": "present" if rng.random() > np.exp(-rate * skill * abundance[site, n]) else "absent"}
        for site in range(300)
        for day, (method, skill) in enumerate([("net", 1), ("torch", 0.4), ("net", 1), ("net", 1)])
        for n, (taxon, rate) in enumerate(taxa.items())
    ]
    night = surveyed(rows)
    sites = night.db.sql("FROM site_status ORDER BY locationID::INTEGER, taxon").df()
    occupied, found = abundance.ravel() > 0, sites.status == "present"
    assert sites.detection_probability[occupied].mean() == pytest.approx(found[occupied].mean(), abs=0.02)
    assert found[occupied & (sites.detection_probability >= 0.95)].mean() >= 0.95
    assert sites.probability_present[~found].mean() == pytest.approx(occupied[~found].mean(), abs=0.03)
    assert (sites.status == "absent").sum() > 200
    by_method = night.db.sql("SELECT probability FROM detectability ORDER BY taxon, method").fetchnumpy()["probability"]
    truth = [np.mean(-np.expm1(-r * s * abundance[abundance > 0])) for r in taxa.values() for s in (1, 0.4)]
    assert by_method == pytest.approx(truth, abs=0.1)

    infer_absences(night)
    shuffled = surveyed([rows[n] for n in rng.permutation(len(rows))])
    for again in (night, shuffled):
        assert again.db.sql("FROM site_status ORDER BY locationID::INTEGER, taxon").df().equals(sites)


def test_swiss_birds_against_the_visit_that_was_held_back(night_after, real_data):
    night = night_after(infer_absences, surveys=real_data / "swiss_birds/surveys.csv")
    absences, false, promised = night.db.execute(
        """SELECT count(*) FILTER (status = 'absent'), count(seen) FILTER (status = 'absent'),
               count(seen) FILTER (detection_probability >= 0.95)
           FROM site_status LEFT JOIN (
               SELECT DISTINCT locationID, regexp_extract(scientificName, '\\S+ \\S+') AS taxon, 1 AS seen
               FROM read_csv(?)
           ) USING (locationID, taxon)""",
        [str(real_data / "swiss_birds/answers/seen_on_hidden_visit.csv")],
    ).fetchall()[0]
    assert absences >= 6000
    assert false <= min(0.03 * absences, 0.05 * promised)


def test_a_blank_cell_of_the_pond_table_is_no_non_detection(night_after, real_data):
    night = night_after(infer_absences, surveys=real_data / "exports/pond_surveys_wide.csv")
    by_qpcr = night.db.sql("SELECT taxon FROM detectability WHERE method = 'qPCR' ORDER BY 1").fetchall()
    assert by_qpcr == [("AMCA",), ("RADR",)]
    assert status(night, "visits", "AMCA")["BASSGCP"] == 9
    assert status(night, "visits", "BUBO")["BASSGCP"] == 7


def test_a_survey_of_another_group_changes_nothing(surveyed, row):
    """Simulated: ponds get four visits, which show how uneven they are, and birds only two."""
    random = np.random.default_rng(0)

    def survey(group, taxon, sites, visits):
        return [
            row(site, taxon, f"2020-0{3 + visit}-02", int(site % 3 and random.random() < 0.7), taxonGroup=group)
            for site in sites
            for visit in range(visits)
        ]

    def chances(rows, taxon):
        return np.array(sorted(status(surveyed(rows), "detection_probability, probability_present", taxon).values()))

    ponds, birds = survey("amphibians", TOAD, range(12), 4), survey("birds", "Pica pica", range(12, 90), 2)
    for alone, taxon in (ponds, TOAD), (birds, "Pica pica"):
        assert chances(ponds + birds, taxon) == pytest.approx(chances(alone, taxon), abs=1e-5)
