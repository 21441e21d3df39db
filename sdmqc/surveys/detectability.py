"""From each taxon's detection model to the chances at its sites, and the tables of detectability."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csc_array
from threadpoolctl import threadpool_limits

from sdmqc.errors import InputError
from sdmqc.night import Night
from sdmqc.science.occupancy import Belief, Booleans, Floats, Integers, chance_of_detection, rate_needed
from sdmqc.science.presence import Habitats, chance_of_presence, fit_occupancy
from sdmqc.settings.surveys import Absences
from sdmqc.store import sql
from sdmqc.surveys.design import ASSUMED_SPREAD, Design, design_for
from sdmqc.surveys.histories import History, fit_taxa, read_histories
from sdmqc.surveys.overrides import Override, given_rates, group_of, read_overrides
from sdmqc.surveys.scripts import run_script
from sdmqc.workers import Failure, run_jobs

MAX_VISITS_NEEDED = 100
MAX_SITE_ROWS = 100_000_000
SITE_ROWS = """SELECT sum(sites * taxa)
               FROM (SELECT protocol, count(DISTINCT site_season) AS sites FROM survey_visits GROUP BY ALL)
               JOIN (SELECT protocol, count(*) AS taxa FROM survey_scopes GROUP BY ALL) USING (protocol)"""


def estimate_detectability(night: Night) -> None:
    """Make `survey_chances`, with a row for each site, season and taxon, `detectability` and `visits_needed`."""
    if (size := sql.scalar(night.db, SITE_ROWS) or 0) > MAX_SITE_ROWS:
        raise InputError(
            f"The surveys make {size:,} combinations of site, season and taxon, and the limit is {MAX_SITE_ROWS:,}. "
            "List the taxa that you need in absences.taxa."
        )
    overrides = read_overrides(night)
    run_script(night, "chances.sql")
    for (group,) in night.db.sql("SELECT DISTINCT taxonGroup FROM survey_taxa ORDER BY ALL").fetchall():
        _estimate_group(night, group, overrides)
    run_script(night, "detectability.sql")
    _note_assumptions(night)


def _estimate_group(night: Night, group: str, overrides: list[Override]) -> None:
    design = design_for(night, group)
    histories = [history for history in read_histories(night, group) if len(history.stated) or len(history.protocols)]
    if not histories:
        return
    with threadpool_limits(1):
        fits, habitats = fit_taxa(design, histories), Habitats.of(_found(design, histories))
    jobs = (
        (history.taxon, (Taxon(design, history, fit, night.settings.absences), overrides, habitats, column))
        for column, (history, fit) in enumerate(zip(histories, fits, strict=True))
    )
    for taxon, tables in run_jobs(_tables, jobs, night.settings.compute, label="Absences", total=len(histories)):
        if isinstance(tables, Failure):
            night.note(f"The absences of {taxon} could not be estimated ({tables.reason}).")
            continue
        for name, table in zip(("survey_chances", "survey_kinds"), tables, strict=True):
            night.db.from_arrow(table).insert_into(name)


def _found(design: Design, histories: list[History]) -> csc_array:
    sites = [np.unique(design.site[history.detected]) for history in histories]
    ends = np.cumsum([0, *map(len, sites)])
    return csc_array((np.ones(ends[-1]), np.concatenate(sites), ends), shape=(design.site[-1] + 1, len(histories)))


@dataclass(frozen=True)
class Taxon:
    design: Design
    history: History
    fit: Belief
    settings: Absences

    def rates(self, matrix: Floats) -> Floats:
        return np.exp(matrix @ self.fit.mean[:-1])

    def variance(self, matrix: Floats) -> Floats:
        """Of the estimated log rate."""
        return np.sum(matrix @ np.linalg.inv(self.fit.precision[:-1, :-1]) * matrix, axis=1)

    def spread(self, variance: Floats) -> Floats:
        """A poorly known rate promises as little as one that differs from site to site."""
        return np.sqrt(self.fit.mean[-1] ** 2 + np.maximum(variance - self.settings.tolerated_error**2, 0))

    def cautious_spread(self, variance: Floats) -> Floats:
        """With all of the error, and with differences between sites even where the visits cannot show them."""
        unseen = not self.design.shows_spread and self.settings.heterogeneity is None
        return np.sqrt((ASSUMED_SPREAD if unseen else self.fit.mean[-1]) ** 2 + variance)

    def visits_needed(self, done: Floats | float, each: Floats | float, spread: Floats) -> Integers:
        lacking = rate_needed(self.settings.confidence, spread) - done
        return np.ceil(lacking / np.maximum(each, 1e-9) - 1e-6).clip(0, MAX_VISITS_NEEDED).astype(np.int8)


def _tables(taxon: Taxon, overrides: list[Override], habitats: Habitats, column: int) -> tuple[pa.Table, pa.Table]:
    design, history = taxon.design, taxon.history
    visits = history.looked(design)
    uses = np.bincount(design.kind[visits], minlength=len(design.kinds))
    group = group_of(
        np.average(_kinds(taxon, given_rates(overrides, design.kinds, history.taxon)).probability, weights=uses)
    )
    given = given_rates(overrides, design.kinds, history.taxon, group)
    sites, occupancy = _sites(taxon, visits, given, habitats.without(column))
    informative = len(np.unique(design.site_season[history.informative(design)]))
    kinds = _kinds(taxon, given).assign(
        taxon=history.taxon,
        detectability_group=group,
        basis=np.where(np.isnan(given), "estimated" if informative else "assumed", "given"),
        informative_sites=informative,
        occupancy=occupancy,
        heterogeneity=abs(taxon.fit.mean[-1]),
    )
    return sites, pa.Table.from_pandas(kinds[uses > 0], preserve_index=False)


def _kinds(taxon: Taxon, given: Floats) -> pd.DataFrame:
    matrix, estimated = taxon.design.kind_matrix, np.isnan(given)
    rate, variance = np.where(estimated, taxon.rates(matrix), given), taxon.variance(matrix) * estimated
    between_sites, margin = taxon.fit.mean[-1] * estimated, np.exp(1.96 * np.sqrt(variance))
    return taxon.design.kinds.assign(
        probability=chance_of_detection(rate, between_sites),
        probability_low=chance_of_detection(rate / margin, between_sites),
        probability_high=chance_of_detection(rate * margin, between_sites),
        visits_needed=taxon.visits_needed(0, rate, taxon.spread(variance) * estimated),
    )


def _sites(taxon: Taxon, visits: Integers, given: Floats, habitat: Floats) -> tuple[pa.Table, float]:
    design, history = taxon.design, taxon.history
    site_season, starts, count = np.unique(design.site_season[visits], return_index=True, return_counts=True)
    matrix, fixed = design.matrix[visits], given[design.kind[visits]]
    modelled = taxon.rates(matrix) * np.isnan(fixed)
    rate = np.maximum(np.add.reduceat(modelled + np.nan_to_num(fixed), starts), 1e-12)
    # The user's values are taken as exact, so only the modelled share of a site's rate is uncertain.
    estimated = np.add.reduceat(modelled, starts)
    variance = taxon.variance(
        np.add.reduceat(matrix * modelled[:, None], starts) / np.maximum(estimated, 1e-12)[:, None]
    )
    spread = taxon.spread(variance) * estimated / rate
    cautious = chance_of_detection(rate, taxon.cautious_spread(variance) * estimated / rate)

    detections = np.add.reduceat(history.among(design, history.detected)[visits], starts, dtype=np.int32)
    found, site = detections > 0, design.site[visits[starts]]
    occupancy = fit_occupancy(np.column_stack([habitat[site], _other_seasons(site, found, cautious)]), found, cautious)
    present = np.where(found, 1, chance_of_presence(occupancy, cautious))
    columns = {
        "taxon_id": np.full(len(site), history.taxon_id, np.int32),
        "site_season": site_season,
        "visits": count.astype(np.int32),
        "detections": detections,
        "detection_probability": chance_of_detection(rate, spread).round(6),
        "probability_present": present.round(6),
        "visits_needed": taxon.visits_needed(rate, rate.sum() / len(visits), spread),
        "given": estimated == 0,
    }
    return pa.table(columns), float(present.mean())


def _other_seasons(site: Integers, found: Booleans, chance: Floats) -> Floats:
    """Whether the taxon was found at the site in another season, and how often it would have been but was not."""
    seen, missed = (np.bincount(site, evidence)[site] - evidence for evidence in (found * 1.0, ~found * chance))
    return np.column_stack([seen > 0, np.log1p(seen), np.log1p(missed.clip(0))])


def _note_assumptions(night: Night) -> None:
    assumed = "SELECT count(DISTINCT taxon) FILTER (basis = 'assumed'), count(*) FILTER (basis = 'estimated') FROM detectability"
    taxa, estimated = night.db.sql(assumed).fetchall()[0]
    if taxa and not estimated:
        night.note(
            "No site with a detection was visited twice in a season, so detectability is assumed, not estimated. "
            "Give your own values in absences.detectability, or merge nearby sites with absences.site_m."
        )
