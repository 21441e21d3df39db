"""Fit each taxon group's detection model, and store what it says of every site."""

from itertools import islice

import numpy as np
import pyarrow as pa
from scipy.sparse import csc_array
from threadpoolctl import threadpool_limits

from sdmqc.errors import InputError
from sdmqc.night import Night
from sdmqc.science.presence import Habitats
from sdmqc.store import sql
from sdmqc.surveys.chances import Taxon, tabulate
from sdmqc.surveys.design import Design, design_for
from sdmqc.surveys.histories import History, estimate_spread, fit_taxa, read_histories
from sdmqc.surveys.overrides import Override, read_overrides
from sdmqc.surveys.scripts import run_script
from sdmqc.workers import Failure, run_jobs

MAX_SITE_ROWS = 100_000_000
ROWS_AT_ONCE = 1_000_000
SITE_ROWS = """SELECT sum(sites * taxa)
               FROM (SELECT protocol, count(DISTINCT site_season) AS sites FROM survey_visits GROUP BY ALL)
               JOIN (SELECT protocol, count(*) AS taxa FROM survey_scopes GROUP BY ALL) USING (protocol)"""
GROUPS = """SELECT DISTINCT taxonGroup FROM survey_taxa
            WHERE taxon_id IN (SELECT taxon_id FROM survey_scopes UNION SELECT taxon_id FROM survey_outcomes)
            ORDER BY ALL"""


def estimate_detectability(night: Night) -> None:
    """Make `survey_chances`, with a row for each site, season and taxon, `detectability` and `visits_needed`."""
    if (size := sql.scalar(night.db, SITE_ROWS) or 0) > MAX_SITE_ROWS:
        raise InputError(
            f"The surveys make {size:,} combinations of site, season and taxon, and the limit is {MAX_SITE_ROWS:,}. "
            "List the taxa that you need in absences.taxa."
        )
    overrides = read_overrides(night)
    run_script(night, "chances.sql")
    for (group,) in night.db.sql(GROUPS).fetchall():
        _estimate_group(night, group, overrides)
    run_script(night, "detectability.sql")
    _note_assumptions(night)


def _estimate_group(night: Night, group: str, overrides: list[Override]) -> None:
    design = design_for(night, group)
    histories, settings = read_histories(night, group, design), night.settings.absences
    with threadpool_limits(1):
        chosen = settings.heterogeneity
        spread, cautious = estimate_spread(design, histories) if chosen is None else (chosen, chosen)
        fits, habitats = fit_taxa(design, histories, spread), Habitats.of(_found(design, histories))
        cautious_fits = fit_taxa(design, histories, cautious) if spread < cautious else fits
    if spread < cautious and not overrides and np.mean(np.unique_counts(design.site_season).counts > 1) > 0.1:
        night.note(
            "Few sites have three visits in a season, so the chances of detection treat occupied sites as alike, "
            "and are too high where a taxon is scarce. probability_present allows for that."
        )
    jobs = (
        (history.taxon, (Taxon(design, history, fit, spread, wary, cautious, settings), overrides, habitats, column))
        for column, (history, fit, wary) in enumerate(zip(histories, fits, cautious_fits, strict=True))
    )
    results = run_jobs(tabulate, jobs, night.settings.compute, label="Absences", total=len(histories))
    # Many taxa at a time, since storing a rare one by itself takes as long as fitting it.
    while batch := dict(islice(results, ROWS_AT_ONCE // len(design.visit) + 1)):
        _store(night, batch)


def _store(night: Night, by_taxon: dict[str, tuple[pa.Table, pa.Table] | Failure]) -> None:
    fitted = []
    for taxon, tables in by_taxon.items():
        if isinstance(tables, Failure):
            night.note(f"The absences of {taxon} could not be estimated ({tables.reason}).")
        else:
            fitted.append(tables)
    for name, *parts in zip(("survey_chances", "survey_kinds"), *fitted, strict=True) if fitted else ():
        night.db.from_arrow(pa.concat_tables(parts).combine_chunks()).insert_into(name)


def _found(design: Design, histories: list[History]) -> csc_array:
    sites = [np.unique(design.site[history.detected]) for history in histories]
    ends = np.cumsum([0, *map(len, sites)])
    return csc_array((np.ones(ends[-1]), np.concatenate(sites), ends), shape=(design.site[-1] + 1, len(histories)))


def _note_assumptions(night: Night) -> None:
    sites = sql.scalar(night.db, "SELECT max(informative_sites) FROM detectability WHERE basis <> 'given'")
    if sites is not None and sites < 10:
        night.note(
            "Fewer than ten sites with a detection were visited twice in a season, so detectability is mostly assumed. "
            "Give your own values in absences.detectability, or merge nearby sites with absences.site_m."
        )
