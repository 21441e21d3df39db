"""Survey rows as sites, visits, and the taxa that each visit looked for."""

import numpy as np
import pyarrow as pa

from sdmqc.errors import counted
from sdmqc.geography.grid import Grid
from sdmqc.ingest.headers import folded
from sdmqc.night import Night
from sdmqc.store import sql
from sdmqc.surveys.names import as_used
from sdmqc.surveys.scripts import run_script

# By source, not by role: `benchmark_where` changes the role of a survey's rows.
SOURCES = "SELECT source FROM warehouse.sources WHERE settings->>'role' = 'survey'"


def find_visits(night: Night) -> bool:
    """Make the `survey_` working tables and `visits`. False if nothing was looked for."""
    settings = night.settings.absences
    night.store("survey_sources", SOURCES)
    if not sql.scalar(night.db, "SELECT count(*) FROM survey_sources"):
        return False
    needed = night.joined({"status", "decision", "x_m"}.__contains__)
    night.db.execute(f"CREATE OR REPLACE VIEW survey_records AS {needed}")
    run_script(
        night,
        "rows.sql",
        season_start_month=settings.season_start_month,
        survey_zeros=settings.zeros,
        survey_today=night.started.date(),
        casual_methods=[folded(method) for method in settings.casual_methods],
    )
    _name_places(night)
    run_script(night, "visits.sql")
    run_script(night, "searches.sql", survey_taxa=list(as_used(night, settings.taxa, "absences.taxa").values()))
    _note_doubts(night)
    return bool(sql.scalar(night.db, "SELECT count(*) FROM survey_taxa, (FROM survey_visits LIMIT 1)"))


def _name_places(night: Night) -> None:
    """A site without an identifier is the grid cell that holds it, named by its corner in metres."""
    unnamed = "SELECT DISTINCT decimalLongitude, decimalLatitude FROM survey_rows WHERE placed AND locationID IS NULL"
    places, side_m = night.db.sql(unnamed).fetchnumpy(), night.settings.absences.site_m
    x_m, y_m = np.floor(np.divide(Grid.of(night.db).project(*places.values()), side_m)) * side_m
    night.store("survey_corners", pa.table(places | {"x_m": x_m, "y_m": y_m}))
    night.store(
        "survey_places", "SELECT * EXCLUDE (x_m, y_m), printf('E%.0fN%.0f', x_m, y_m) AS place FROM survey_corners"
    )


def _note_doubts(night: Night) -> None:
    left_out = """SELECT count(*) FILTER (casual), count(*) FILTER (NOT casual AND locationID IS NULL),
                      count(*) FILTER (NOT casual AND season IS NULL)
                  FROM survey_rows"""
    causes = ["casual sightings or incomplete lists", "no site or place", "no date within one season"]
    for count, cause in zip(night.db.sql(left_out).fetchall()[0], causes, strict=True):
        if count:
            night.note(f"No non-detections come from {counted(count, 'survey row')}: {cause}.")
    unused = """SELECT source, count(*) FROM survey_visits
                WHERE states_zeros AND visit NOT IN (SELECT visit FROM survey_outcomes) GROUP BY ALL ORDER BY ALL"""
    for source, count in night.db.sql(unused).fetchall():
        night.note(
            f"The survey {source!r} writes its zeros, so it leaves out {counted(count, 'visit')} without a taxon. "
            "If they found nothing, set absences.zeros=implied."
        )
