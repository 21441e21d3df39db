"""Each taxon's detections and non-detections, and the detection model that they give."""

from dataclasses import dataclass

import numpy as np

from sdmqc.night import Night
from sdmqc.science.occupancy import Belief, Booleans, Floats, Integers, fit_detection
from sdmqc.science.pooling import pool
from sdmqc.surveys.design import Design

# More visits than this add time to a taxon's fit, and no precision that matters.
MAX_VISITS_FITTED = 10_000
POOLING_ROUNDS = 2

HISTORIES = """
SELECT taxon_id, taxon, coalesce(protocols, []), coalesce(stated, []), coalesce(detected, []), coalesce(unsettled, []),
    -ln((singles + 0.5) / (counts + 1)) AS crowding
FROM survey_taxa
LEFT JOIN (SELECT taxon_id, list(protocol) AS protocols FROM survey_scopes GROUP BY ALL) USING (taxon_id)
LEFT JOIN (
    SELECT taxon_id, list(visit) AS stated, list(visit) FILTER (o.detected) AS detected,
        list(visit) FILTER (o.unsettled) AS unsettled,
        count(*) FILTER (individuals <= 1) AS singles, nullif(count(individuals), 0) AS counts
    FROM survey_outcomes AS o GROUP BY taxon_id
) USING (taxon_id)
WHERE taxonGroup = ? ORDER BY taxon_id"""


@dataclass(frozen=True)
class History:
    """Visits are given by their rows in the design."""

    taxon_id: int
    taxon: str
    protocols: Integers
    """Every visit under these looked for the taxon."""
    stated: Integers
    """Visits with a row for the taxon."""
    detected: Integers
    unsettled: Integers
    crowding: float | None
    """Grows with the share of counts that are above one."""

    def looked(self, design: Design) -> Integers:
        return np.flatnonzero(np.isin(design.protocol, self.protocols) | self.among(design, self.stated))

    def informative(self, design: Design) -> Integers:
        """The repeated visits to the sites and seasons with a detection."""
        visits = self.looked(design)
        found = np.isin(design.site_season[visits], design.site_season[self.detected])
        visits = np.setdiff1d(visits[found], self.unsettled)
        _, site, repeats = np.unique(design.site_season[visits], return_inverse=True, return_counts=True)
        return visits[repeats[site] > 1]

    @staticmethod
    def among(design: Design, visits: Integers) -> Booleans:
        return np.bincount(visits, minlength=len(design.site)) > 0


def read_histories(night: Night, group: str) -> list[History]:
    return [
        History(taxon_id, taxon, *(np.array(visits, int) for visits in lists), crowding)  # type: ignore[call-arg]
        for taxon_id, taxon, *lists, crowding in night.db.execute(HISTORIES, [group]).fetchall()
    ]


def fit_taxa(design: Design, histories: list[History]) -> list[Belief]:
    """Fit each taxon, learn from all of them what to expect of one, and fit again."""
    community, samples = design.community, [_sample(design, history) for history in histories]
    priors = fits = [Belief(community.mean, np.diag(1 / (community.doubt**2 + community.variety**2)))] * len(histories)
    for round_number in range(POOLING_ROUNDS + 1):
        if round_number:
            priors = pool(community, _traits(design, histories), priors, fits)
        fits = [
            fit_detection(design.matrix[visits], detected, design.site_season[visits], prior, fit.mean)
            if len(visits)
            else prior
            for (visits, detected), prior, fit in zip(samples, priors, fits, strict=True)
        ]
    return fits


def _sample(design: Design, history: History) -> tuple[Integers, Booleans]:
    visits = history.informative(design)
    site = np.unique(design.site_season[visits], return_inverse=True)[1]
    visits = visits[site % (len(visits) // MAX_VISITS_FITTED + 1) == 0]
    return visits, np.isin(visits, history.detected)


def _traits(design: Design, histories: list[History]) -> Floats:
    """What hints at a taxon's detectability: one that is widespread, or seldom seen singly, is seldom missed."""
    found = np.array([len(np.unique(design.site_season[history.detected])) for history in histories])
    traits = np.ma.masked_invalid(
        [found / (design.site_season[-1] + 1), np.log([history.crowding or np.nan for history in histories])]
    ).T
    return (traits - traits.mean(axis=0)).filled(0)
