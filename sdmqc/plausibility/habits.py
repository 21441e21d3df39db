"""Evidence from dates and counts: when is the taxon seen, and in what numbers?"""

import numpy as np

from sdmqc.plausibility.claims import FOLDS, Claims, Floats, Ints, distinct
from sdmqc.plausibility.presences import Presences
from sdmqc.science import rarity

# Odds are even on a date 100 times rarer than an average one, and on a count that 1 record in 10,000 would reach.
# They are fixed, because the records of a taxon that is seen all year cannot show how many dates are wrong.
MISDATED, MISCOUNTED = 1 / 100, 1 / 10_000
# The oddest dates and largest counts are left out of what is usual, or a few like errors would vouch for each other.
ODDEST = 0.01
# A week belongs to the usual season if it has this share of an average week's records.
USUAL = 0.25


def _season(weeks: np.ndarray) -> np.ndarray:
    """Each week's records, against those of an average week."""
    rough = rarity.smoothed(weeks, rarity.SEASON_KERNEL, prior=0.25)
    return rarity.smoothed(rarity.trimmed(weeks, rough, ODDEST), rarity.SEASON_KERNEL, prior=0.25)


class Habits:
    def __init__(self, presences: Presences, min_records: int) -> None:
        claims, self.group_of = presences.claims, presences.group_of

        def counted(bins: Ints, size: int) -> np.ndarray:
            rows = np.flatnonzero(presences.vouches & (bins >= 0))
            rows = rows[distinct(claims.spot[rows], claims.taxon[rows], bins[rows])]
            shape = len(self.group_of), FOLDS, size
            return rarity.out_of_fold_counts(claims.taxon[rows], claims.fold[rows], bins[rows], shape)

        weeks, octaves = counted(claims.week, rarity.WEEKS), counted(claims.octave, rarity.OCTAVES)
        group_weeks = np.add.reduceat(weeks, np.unique(self.group_of, return_index=True)[1])
        self.season, self.group_season = _season(weeks), _season(group_weeks)
        usual = rarity.trimmed(octaves, -np.arange(rarity.OCTAVES), ODDEST)
        self.as_large = rarity.smoothed(usual, rarity.AS_LARGE_KERNEL, prior=1e-6)
        self.as_large[octaves.sum(axis=2) < min_records] = 1

    def evidence(self, claims: Claims) -> Floats:
        """The log of how much more the date suits the taxon than its group."""
        when = claims.fold, claims.week
        ratio = self.season[claims.taxon, *when] / self.group_season[self.group_of[claims.taxon], *when]
        return np.where(claims.week < 0, 0, np.log(ratio))[:, None]

    def odds(self, claims: Claims) -> Floats:
        """The odds of a wrong date, and of a wrong count."""
        misdated = MISDATED / self.season[claims.taxon, claims.fold, claims.week]
        miscounted = MISCOUNTED / self.as_large[claims.taxon, claims.fold, claims.octave]
        return np.column_stack([misdated * (claims.week >= 0), miscounted * (claims.octave >= 0)])

    def weeks_late(self, claims: Claims) -> Ints:
        """From the nearest week of the usual season; negative if early, and 0 within it or without a date."""
        after = rarity.WEEKS_AFTER.T[claims.week]
        nearest = np.where(self.season[claims.taxon, claims.fold] >= USUAL, abs(after), rarity.WEEKS).argmin(axis=1)
        return after[np.arange(len(claims)), nearest] * (claims.week >= 0)
