"""Survey sites as test sets, through the filters of Matutini et al. (2021, section 1.2.2)."""

import numpy as np
import pyarrow as pa

from sdmqc.errors import InputError
from sdmqc.geography.grid import Grid
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.tables import read_places
from sdmqc.night import Night
from sdmqc.store import sql
from sdmqc.surveys.names import as_used
from sdmqc.surveys.scripts import run_script


def set_sites_aside(night: Night) -> None:
    """Make `validation_sites`, and measure `in_survey_cell` and `in_validation_cell`."""
    settings, period = night.settings.validation, night.settings.period
    for source in settings.added_sources:
        if not sql.scalar(night.db, "SELECT count(*) FROM survey_sources WHERE source = ?", source):
            raise InputError(f"validation.added_sources: {source!r} is not a source with the role survey.")
    _store_declared(night)
    run_script(
        night,
        "candidates.sql",
        **settings.model_dump(include={"min_visits", "months", "added_sources"}),
        survey_years=[period.first_year, period.last_year],
        side_m=settings.cell_m or night.cell_m,
        gridded=settings.cell_m is not None,
    )
    if not sql.scalar(night.db, "SELECT count(*) FROM validation_candidates"):
        set_nothing_aside(night, because="no survey site has coordinates and lies outside the benchmark")
        return
    _space_units(night)
    test_sets = _test_sets(night)
    run_script(night, "validation.sql", test_sets=test_sets)
    if not sql.scalar(night.db, "SELECT count(*) FROM validation_cells WHERE chosen"):
        night.note("No survey site passes the validation filters. Lower validation.min_visits, or widen its months.")

    filtered = not {"repeat_visits", "spaced", "completed"}.isdisjoint(test_sets)
    hold_out = filtered if settings.hold_out is None else settings.hold_out
    night.measure(
        "validation",
        f"""SELECT row_id, chosen IS NOT NULL AS in_survey_cell,
                CASE WHEN {hold_out} THEN coalesce(chosen, false) END AS in_validation_cell
            FROM validation_rows""",
    )
    if not hold_out:
        night.cannot_measure("in_validation_cell", because="no survey sites are held out (see validation.hold_out)")


def set_nothing_aside(night: Night, because: str) -> None:
    night.measure(
        "validation", "SELECT 0::BIGINT AS row_id, false AS in_survey_cell, false AS in_validation_cell LIMIT 0"
    )
    night.cannot_measure("in_survey_cell", "in_validation_cell", because=because)


def _test_sets(night: Night) -> list[str]:
    settings, targets = night.settings.validation, night.settings.absences.target_species
    wanted = {
        "unfiltered": True,
        "repeat_visits": settings.min_visits > 1 or settings.months,
        "spaced": settings.cell_m or settings.min_distance_m,
        "effort": settings.effort,
        "target_species": targets,
        "completed": settings.added_sources or settings.declared_absences,
    }
    return [name for name, asked in wanted.items() if asked]


def _space_units(night: Night) -> None:
    """Thin the scheme's own units, and then all of them for the completed set."""
    settings, units = night.settings.validation, night.db.sql("FROM validation_units ORDER BY unit").fetchnumpy()
    longitude, latitude = Grid.of(night.db).unproject(units["x_m"], units["y_m"])
    # Cells that are exactly far enough apart on the grid may be a hair closer on the ground.
    distance_m = settings.min_distance_m * (0.99 if settings.cell_m else 1)
    for kept in (units["own"], units["completed"]) if distance_m else ():
        from sdmqc.science.spacing import thin

        kept[kept] = thin(longitude[kept], latitude[kept], distance_m)
    places = {"decimalLongitude": longitude.round(7), "decimalLatitude": latitude.round(7)}
    night.store("validation_units", pa.table(units | places))


def _store_declared(night: Night) -> None:
    longitude, latitude, names = np.empty(0), np.empty(0), []
    if path := night.settings.validation.declared_absences:
        table, longitude, latitude = read_places(path)
        column = find_column(table.columns, "taxon", "scientificName", "species")
        names = list(table[column].fillna("")) if column else [""] * len(table)
    x_m, y_m = Grid.of(night.db).project(longitude, latitude)
    used = as_used(night, names, "validation.declared_absences")
    taxa = pa.array([used.get(name) for name in names], pa.string())
    night.store("validation_declared", pa.table({"name": taxa, "x_m": x_m, "y_m": y_m}))
