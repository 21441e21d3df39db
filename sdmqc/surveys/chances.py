"""What one taxon's detection model says of each site, and of each kind of visit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from sdmqc.science.occupancy import Belief, Booleans, Floats, Integers, chance_of_detection, rate_needed
from sdmqc.science.presence import Habitats, chance_of_presence, fit_occupancy
from sdmqc.settings.surveys import Absences
from sdmqc.surveys.design import Design
from sdmqc.surveys.histories import History
from sdmqc.surveys.overrides import Override, given_rates, group_of

MAX_VISITS_NEEDED = 100
TINY = 1e-12


@dataclass(frozen=True)
class Taxon:
    design: Design
    history: History
    fit: Belief
    spread: float
    cautious_fit: Belief
    """The fit at `cautious_spread`. The more sites differ, the lower the typical rate that the same visits show."""
    cautious_spread: float
    settings: Absences

    def rates(self, matrix: Floats) -> Floats:
        return np.exp(matrix @ self.fit.mean)

    def variance(self, matrix: Floats) -> Floats:
        """Of the estimated log rate."""
        return np.vecdot(matrix @ np.linalg.inv(self.fit.precision), matrix)

    def doubt(self, variance: Floats) -> Floats:
        """A poorly known rate promises as little as one that differs from site to site."""
        return np.sqrt(self.spread**2 + np.maximum(variance - self.settings.tolerated_error**2, 0))

    def visits_needed(self, done: Floats | float, each: Floats | float, doubt: Floats) -> Integers:
        lacking = rate_needed(self.settings.confidence, doubt) - done
        return np.ceil(lacking / np.maximum(each, TINY) - 1e-6).clip(0, MAX_VISITS_NEEDED).astype(np.int8)


def tabulate(taxon: Taxon, overrides: list[Override], habitats: Habitats, column: int) -> tuple[pa.Table, pa.Table]:
    """The taxon's rows of `survey_chances` and `survey_kinds`."""
    design, name = taxon.design, taxon.history.taxon
    visits = taxon.history.looked(design)
    uses = np.bincount(design.kind[visits], minlength=len(design.kinds))
    own = _kinds(taxon, given_rates(overrides, design.kinds, name))
    group = group_of(np.average(own["probability"], weights=uses))
    given = given_rates(overrides, design.kinds, name, group)

    sites = _sites(taxon, visits, given, habitats.without(column))
    informative = len(np.unique(design.site_season[taxon.history.informative(design)]))
    overall = {
        "taxon": name,
        "detectability_group": group,
        "informative_sites": informative,
        "occupancy": sites["probability_present"].mean(),
        "heterogeneity": taxon.spread,
    }
    basis = np.where(np.isnan(given), "estimated" if informative else "assumed", "given")
    kinds = _kinds(taxon, given) | {key: [value] * len(uses) for key, value in overall.items()} | {"basis": basis}
    return pa.table(sites), pa.table(kinds).filter(uses > 0)


def _kinds(taxon: Taxon, given: Floats) -> dict[str, Any]:
    matrix, estimated = taxon.design.kind_matrix, np.isnan(given)
    rate, variance = np.where(estimated, taxon.rates(matrix), given), taxon.variance(matrix) * estimated
    spread, margin = taxon.spread * estimated, np.exp(1.96 * np.sqrt(variance))
    return {
        "method": pa.array([kind.method for kind in taxon.design.kinds], pa.string()),
        "observer_class": pa.array([kind.observer_class for kind in taxon.design.kinds], pa.string()),
        "probability": chance_of_detection(rate, spread),
        "probability_low": chance_of_detection(rate / margin, spread),
        "probability_high": chance_of_detection(rate * margin, spread),
        "visits_needed": taxon.visits_needed(0, rate, taxon.doubt(variance) * estimated),
    }


def _sites(taxon: Taxon, visits: Integers, given: Floats, habitat: Floats) -> dict[str, Any]:
    design, history = taxon.design, taxon.history
    site_season, starts, count = np.unique(design.site_season[visits], return_index=True, return_counts=True)
    matrix, fixed = design.matrix[visits], given[design.kind[visits]]
    modelled = taxon.rates(matrix) * np.isnan(fixed)
    rate = np.maximum(np.add.reduceat(modelled + np.nan_to_num(fixed), starts), TINY)

    # The user's values are taken as exact, so only the modelled share of a site's rate is in doubt.
    estimated = np.add.reduceat(modelled, starts)
    mean_visit = np.add.reduceat(matrix * modelled[:, None], starts) / np.maximum(estimated, TINY)[:, None]
    variance, share = taxon.variance(mean_visit), estimated / rate
    doubt = share * taxon.doubt(variance)
    lowered = rate * np.exp(share * (mean_visit @ (taxon.cautious_fit.mean - taxon.fit.mean)))
    cautious = chance_of_detection(lowered, share * np.sqrt(taxon.cautious_spread**2 + variance))

    detections = np.add.reduceat(history.among(design, history.detected)[visits], starts, dtype=np.int32)
    found, site = detections > 0, design.site[visits[starts]]
    occupancy = fit_occupancy(np.column_stack([habitat[site], _other_seasons(site, found, cautious)]), found, cautious)
    return {
        "taxon_id": np.full(len(site), history.taxon_id, np.int32),
        "site_season": site_season,
        "visits": count.astype(np.int32),
        "detections": detections,
        "detection_probability": chance_of_detection(rate, doubt).round(6),
        "probability_present": np.where(found, 1, chance_of_presence(occupancy, cautious)).round(6),
        "visits_needed": taxon.visits_needed(rate, rate.sum() / len(visits), doubt),
        "given": estimated == 0,
    }


def _other_seasons(site: Integers, found: Booleans, chance: Floats) -> Floats:
    """How often the taxon was found at the site in other seasons, and how often it would have been but was not."""
    seen, missed = (np.bincount(site, evidence)[site] - evidence for evidence in (found * 1.0, ~found * chance))
    return np.column_stack([seen > 0, np.log1p(seen), np.log1p(missed.clip(0))])
