"""TDWG's validation cases for the Biodiversity Data Quality tests that the checks name."""

import csv

import pytest

from sdmqc.judging.declarations import load_checks

CHECKS = load_checks({})
FINDINGS = {"NOT_COMPLIANT", "POTENTIAL_ISSUE"}
# The cases, by dataID, where sdmqc answers otherwise. The manual's page on checks gives the reasons.
DIFFERENCES = {
    "ISSUE_COORDINATES_CENTEROFCOUNTRY": {1287},
    "VALIDATION_COORDINATES_TERRESTRIALMARINE": {288},
    "VALIDATION_COORDINATEUNCERTAINTY_INRANGE": {890, 893},
    "VALIDATION_DECIMALLATITUDE_NOTEMPTY": {935},
    "VALIDATION_DECIMALLONGITUDE_NOTEMPTY": {782},
    "VALIDATION_EVENTDATE_NOTEMPTY": {127, 131},
    "VALIDATION_EVENTDATE_STANDARD": {434, 436, 437, 442, 443},
    "VALIDATION_SCIENTIFICNAME_NOTEMPTY": {647, 648, 649},
}


@pytest.mark.parametrize("label", sorted({label for check in CHECKS for label in check.bdq}))
def test_bdq_cases(label, real_data, judge):
    with (real_data / "standards/bdq_validation_cases.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["Label"] == label]
    # Only cases that BDQ can run have an answer; the others test its web services and its prerequisites.
    cases = {int(row["dataID"]): row for row in rows if "PREREQUISITES" not in row["Response.status"]}
    terms = {column for row in cases.values() for column in row if column.startswith("dwc:") and row[column]}
    judged = judge({str(number): {term[4:]: row[term] for term in terms} for number, row in cases.items()})

    flagged = {int(name) for check in CHECKS if label in check.bdq for name in judged[check.name]}
    findings = {
        n for n, row in cases.items() if row["Response.result"] in FINDINGS or row["Response.status"] == "AMENDED"
    }
    assert findings
    assert flagged ^ findings == DIFFERENCES.get(label, set())
