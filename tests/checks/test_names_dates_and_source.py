from datetime import date, timedelta


def each(column, *values):
    return {value or "blank": {column: value} for value in values}


def test_a_shared_common_name_is_offered_each_of_its_taxa(judge, write_csv):
    rows = [{"scientificName": name, "vernacularName": "Wood Frog"} for name in ("Rana sylvatica", "Papurana daemeli")]
    judged = judge(each("scientificName", "Wood Frog"), checklist=write_csv(rows, "checklist.csv"))
    assert "Did you mean Papurana daemeli or Rana sylvatica?" in judged.reasons["off_checklist"]["Wood Frog"]


def test_names(judge, write_csv):
    checklist = write_csv([{"scientificName": name} for name in ("Bufo bufo", "Rana temporaria")], "checklist.csv")
    names = "", "Bufo bufo (Linnaeus, 1758)", "Rana temporaira", "Hyla arborea", "Rana sp.", "Ranidae", "Bufo cf. bufo"
    judged = judge(each("scientificName", *names), checklist=checklist)
    assert judged["missing_name"] == judged.having("rejected") == {"blank"}
    assert judged["above_species_rank"] == {"Rana sp.", "Ranidae"}
    assert judged["doubtful_identification"] == {"Bufo cf. bufo"}
    assert judged.reasons["off_checklist"] == {
        "Rana temporaira": "Rana temporaira is not on the checklist. Did you mean Rana temporaria?",
        "Hyla arborea": "Hyla arborea is not on the checklist.",
    }


def test_codes_aggregates_and_hybrids_are_taxa_of_their_own(judge):
    assert not judge(each("scientificName", "swi01", "1234", "Rubus fruticosus agg.", "Mentha × piperita")).reasons


def test_dates(judge):
    today = date.today()
    tomorrow, later, this_year = str(today + timedelta(1)), str(today + timedelta(2)), str(today.year)
    impossible = {"2021-02-29", "2021-13-01", "2021-06-01/2021-05-01", "31 April 2021", "2021-02-30T10:00Z"}
    unreadable = {"last spring", "3 or 4 May 2021", "2021-05-03 evening", "3 May 2021?"}
    fine = {"2020-02-29", "2021-05", "1600-01-01", this_year, tomorrow}
    judged = judge(each("eventDate", "", "1599-12-31", later, *sorted(impossible | unreadable | fine)))
    assert judged["missing_date"] == {"blank"}
    assert judged["impossible_date"] == impossible
    assert judged["unreadable_date"] == unreadable
    assert judged["future_date"] == {later}
    assert judged["early_date"] == {"1599-12-31"}
    assert judged.having("rejected") == {later, *impossible}
    assert judged.having("accepted") == {"blank", *fine}


def test_a_record_must_lie_wholly_in_the_period(judge):
    outside = {"2014-12-31", "2021-01-01", "2010/2016"}
    records = each("eventDate", "", "2015-01-01", "2020-12-31", "2015/2020", *sorted(outside))
    judged = judge(records, period={"first_year": 2015, "last_year": 2020})
    assert judged["outside_period"] == outside
    assert judged.reasons["outside_period"]["2021-01-01"] == "The date reaches 2021; the period ends in 2020."
    assert set(judged.status.values()) == {"accepted"}


def test_the_verdict_of_the_source(judge):
    judged = judge(each("identificationVerificationStatus", "", "Accepted", "Unconfirmed", "Queried", "Not accepted"))
    assert judged["refused_by_source"] == judged.having("rejected") == {"Not accepted"}
    assert judged["doubted_by_source"] == judged.having("review") == {"Queried"}
    assert judged["unconfirmed_by_source"] == {"Unconfirmed"}


def test_captives_and_fossils_stay_out_of_models(judge):
    records = each("basisOfRecord", "", "HumanObservation", "FossilSpecimen", "LIVING_SPECIMEN")
    judged = judge(records | each("degreeOfEstablishment", "captive", "cultivated", "established"))
    assert judged["fossil"] == {"FossilSpecimen"}
    assert judged["captive_or_cultivated"] == {"LIVING_SPECIMEN", "captive", "cultivated"}
    assert set(judged.status.values()) == {"accepted"}


def test_the_stated_status_wins_over_the_count_and_goes_to_review(judge):
    pairs = [(status, count) for status in ("present", "absent", "") for count in ("0", "1", "")]
    judged = judge({f"{status}/{n}": {"occurrenceStatus": status, "individualCount": n} for status, n in pairs})
    assert judged["count_against_status"] == judged.having("review") == {"present/0", "absent/1"}
    assert "recorded as present, but with a count of 0." in judged.reasons["count_against_status"]["present/0"]
