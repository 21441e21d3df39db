"""Absences."""

from sdmqc.night import Night


def infer_absences(night: Night) -> None:
    night.measure("validation", "SELECT row_id, NULL::BOOLEAN AS in_validation_cell, false AS in_survey_cell FROM records LIMIT 0")
