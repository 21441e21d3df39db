"""Each taxon's detections and non-detections, and the detection model that they give."""

from dataclasses import dataclass

import numpy as np
from scipy.constants import golden

from sdmqc.night import Night
from sdmqc.science.occupancy import Belief, Booleans, Floats, Integers, Repeats, fit_detection, fit_spread
from sdmqc.science.pooling import pool
from sdmqc.surveys.design import Design

# More visits or taxa than these add time to a fit, and no precision that matters.
MAX_VISITS_FITTED = 6000
MAX_TAXA_FOR_SPREAD = 20
POOLING_ROUNDS = 2
# Real surveys of amphibians, birds and otters with three visits or more gave 0.7 to 1.1.
ASSUMED_SPREAD = 0.8

HISTORIES = """
SELECT taxon_id, taxon,
    -- A table of ones and zeros holds no counts.
    CASE WHEN sum(counts - singles) OVER () > 0 THEN -ln((singles + 0.5) / (counts + 1)) END AS crowding,
    coalesce(protocols, []), coalesce(stated, []), coalesce(detected, []), coalesce(unsettled, [])
FROM survey_taxa
LEFT JOIN (SELECT taxon_id, list(protocol) AS protocols FROM survey_scopes GROUP BY ALL) USING (taxon_id)
LEFT JOIN (
    SELECT taxon_id, list(visit) AS stated, list(visit) FILTER (o.detected) AS detected,
        list(visit) FILTER (o.unsettled) AS unsettled,
        count(*) FILTER (individuals <= 1) AS singles, nullif(count(individuals), 0) AS counts
    FROM survey_outcomes AS o GROUP BY taxon_id
) USING (taxon_id)
WHERE taxonGroup = ? AND (protocols IS NOT NULL OR stated IS NOT NULL) ORDER BY taxon_id"""


@dataclass(frozen=True)
class History:
    """Visits are given by their rows in the design."""

    taxon_id: int
    taxon: str
    crowding: float | None
    """Grows with the share of counts that are above one."""
    protocols: Integers
    """Every visit under these looked for the taxon."""
    stated: Integers
    """Visits with a row for the taxon."""
    detected: Integers
    unsettled: Integers

    def looked(self, design: Design) -> Integers:
        return np.flatnonzero(np.isin(design.protocol, self.protocols) | self.among(design, self.stated))

    def informative(self, design: Design, min_repeats: int = 2) -> Integers:
        """The repeated visits to the sites and seasons with a detection.

        A visit that is known only because it found the taxon would make it seem easy to find, so it does not count.
        """
        visits, lone = self.looked(design), design.lone[self.detected]
        found = np.isin(design.site_season[visits], design.site_season[self.detected[~lone]])
        visits = np.setdiff1d(visits[found], np.append(self.unsettled, self.detected[lone]))
        _, site, repeats = np.unique(design.site_season[visits], return_inverse=True, return_counts=True)
        return visits[repeats[site] >= min_repeats]

    @staticmethod
    def among(design: Design, visits: Integers) -> Booleans:
        return np.bincount(visits, minlength=len(design.site)) > 0


def read_histories(night: Night, group: str, design: Design) -> list[History]:
    """Of the group's taxa that some visit looked for."""
    return [
        History(number, taxon, crowding, np.array(protocols, int), *map(design.rows, visits))
        for number, taxon, crowding, protocols, *visits in night.db.execute(HISTORIES, [group]).fetchall()
    ]


def estimate_spread(design: Design, histories: list[History]) -> tuple[float, float]:
    """How much occupied sites differ: as far as the visits show it, and at a cautious guess.

    Two visits cannot tell uneven sites from a lower occupancy. The estimate comes in by degrees, so that one third
    visit does not change every verdict.
    """
    repeats = np.bincount(design.site_season)
    shown = min(np.sum(repeats > 2) / np.clip(np.sum(repeats > 1) / 5, 1, 50), 1)
    commonest = sorted(histories, key=lambda history: -len(history.detected))[:MAX_TAXA_FOR_SPREAD] if shown else []
    taxa = filter(None, (_repeats(design, history, min_repeats=3) for history in commonest))
    spread = shown * fit_spread(list(taxa), _first_prior(design), ASSUMED_SPREAD)
    return spread, spread + (1 - shown) * ASSUMED_SPREAD


def fit_taxa(design: Design, histories: list[History], spread: float) -> list[Belief]:
    """Fit each taxon, learn from all of them what to expect of one, and fit again."""
    taxa = [_repeats(design, history) for history in histories]
    priors = fits = [_first_prior(design)] * len(histories)
    for round_number in range(POOLING_ROUNDS + 1):
        if round_number:
            priors = pool(design.community, _traits(design, histories), priors, fits)
        fits = [
            fit_detection(repeats, spread, prior, fit.mean) if repeats else prior
            for repeats, prior, fit in zip(taxa, priors, fits, strict=True)
        ]
    return fits


def _first_prior(design: Design) -> Belief:
    community = design.community
    return Belief(community.mean, np.diag(1 / (community.doubt**2 + community.variety**2)))


def _repeats(design: Design, history: History, min_repeats: int = 2) -> Repeats | None:
    visits = history.informative(design, min_repeats)
    # By a scrambled number, because every nth site and season could be the same season.
    site = np.unique(design.site_season[visits], return_inverse=True)[1]
    visits = visits[site * golden % 1 * len(visits) < MAX_VISITS_FITTED]
    if not len(visits):
        return None
    return Repeats(design.matrix[visits], np.isin(visits, history.detected), design.site_season[visits])


def _traits(design: Design, histories: list[History]) -> Floats:
    """Abundance hints at detectability. Counts measure it best; without them, the share of sites stands in."""
    crowding = np.ma.masked_invalid(np.log([history.crowding or np.nan for history in histories]))
    found = np.array([len(np.unique(design.site_season[history.detected])) for history in histories])
    counted = crowding.count() > len(histories) / 2
    trait = crowding if counted else np.ma.array(found / len(np.unique(design.site_season)))
    return (trait - trait.mean()).filled(0)[:, None]
