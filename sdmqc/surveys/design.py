"""The visits of one taxon group as the detection model sees them, with what is assumed before any data."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from sdmqc.night import Night
from sdmqc.science.occupancy import Booleans, Floats, Integers
from sdmqc.science.pooling import Community

MAX_METHODS = 20
DAYS = 365.25

# Only the visits that looked for the group, so that a survey of ponds changes nothing about birds.
VISITS = """
WITH taxa AS (FROM survey_taxa WHERE taxonGroup = $group)
SELECT visit, dense_rank() OVER (ORDER BY site) - 1 AS site, site_season, protocol, method, level, observer_class,
    CASE WHEN last_date - date <= 31 THEN dayofyear(date) END AS day,
    coalesce(ln(effort / median(effort) OVER (PARTITION BY method, effort_unit)), 0) AS log_effort,
    taxa_detected = 1 AND states_zeros IS NOT TRUE
        AND source NOT IN (SELECT source FROM survey_rows WHERE outcome = 'empty') AS lone
FROM survey_visits LEFT JOIN (
    SELECT visit, max(level) AS level, arg_max(observer_class, level) AS observer_class
    FROM (SELECT visit, unnest(teams) AS observer_id FROM survey_visits) JOIN observer_teams USING (observer_id)
    WHERE taxonGroup = $group GROUP BY visit
) USING (visit)
WHERE protocol IN (SELECT protocol FROM survey_scopes SEMI JOIN taxa USING (taxon_id))
    OR visit IN (SELECT visit FROM survey_outcomes SEMI JOIN taxa USING (taxon_id))
ORDER BY visit"""


class Kind(NamedTuple):
    """A kind of visit."""

    method: str | None
    observer_class: str | None


@dataclass(frozen=True)
class Design:
    """One row for each visit."""

    matrix: Floats
    visit: Integers
    site: Integers
    site_season: Integers
    protocol: Integers
    lone: Booleans
    """The visit found one taxon, in a survey that leaves out the visits that found none."""
    kind: Integers
    kinds: list[Kind]
    kind_matrix: Floats
    """One row for each kind, at average effort and date."""
    community: Community

    def rows(self, visits: list[int]) -> Integers:
        return np.searchsorted(self.visit, visits)


def design_for(night: Night, group: str) -> Design:
    visits = night.db.execute(VISITS, {"group": group}).df()
    kind = visits.groupby(["method", "level"], dropna=False).ngroup().to_numpy()
    kinds = visits[list(Kind._fields)].iloc[np.unique(kind, return_index=True)[1]]
    methods = visits.method.value_counts().sort_index().nlargest(MAX_METHODS).index
    level = visits.level.to_numpy(float, na_value=np.nan)

    # Columns; the mean of their effect; the doubt about that mean; how much taxa differ.
    by_kind = [
        (np.ones((len(visits), 1)), -0.5, 1.0, 0.8),
        (_varying(np.array([visits.method == method for method in methods]).reshape(-1, len(visits)).T), 0, 0.5, 0.8),
        (_varying(np.nan_to_num(level - 1)[:, None]), 0.15, 0.2, 0.1),
    ]
    by_visit = [
        (_varying(visits[["log_effort"]].to_numpy().clip(-3, 2)), 0.3, 0.3, 0.2),
        (_varying(_months(visits.day.to_numpy(float, na_value=np.nan))), 0, 0.3, 0.5),
    ]
    columns, *assumptions = zip(*by_kind, *by_visit, strict=True)
    family = np.repeat(np.arange(len(columns)), [block.shape[1] for block in columns])
    mean, doubt, variety = np.array(assumptions)[:, family]
    matrix = np.hstack(columns)
    return Design(
        matrix=matrix,
        visit=visits.visit.to_numpy(),
        site=visits.site.to_numpy(),
        site_season=visits.site_season.to_numpy(),
        protocol=visits.protocol.to_numpy(),
        lone=visits.lone.to_numpy(bool),
        kind=kind,
        kinds=[Kind(*names) for names in kinds.to_numpy(object, na_value=None)],
        kind_matrix=matrix[kinds.index] * (family < len(by_kind)),
        community=Community(mean, doubt, variety, family),
    )


def _months(day: Floats) -> Floats:
    """Twelve overlapping bumps round the year, for a smooth season of any shape. An unknown day is an average one."""
    apart = (day[:, None] - np.arange(12) * DAYS / 12 + DAYS / 2) % DAYS - DAYS / 2
    bumps = pd.DataFrame(np.exp(-0.5 * (apart / 24) ** 2))
    return bumps.fillna(bumps.mean()).fillna(0).to_numpy()


def _varying(columns: Floats) -> Floats:
    """Centred, so that the first parameter is the average visit's, and without those that hardly vary."""
    columns = columns.astype(float)
    columns = columns[:, np.ptp(columns, axis=0) > 0.05]
    return columns - columns.mean(axis=0)
