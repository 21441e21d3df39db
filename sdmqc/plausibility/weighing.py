"""From evidence to the odds that a record is misnamed or misplaced."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from sdmqc.plausibility import decoys
from sdmqc.plausibility.claims import FOLDS, Background, Claims, Floats, Ints, Mask
from sdmqc.plausibility.habitat import lessons, out_of_fold_evidence
from sdmqc.plausibility.habits import Habits
from sdmqc.plausibility.nearness import NEIGHBOURS, Nearness
from sdmqc.plausibility.presences import Presences
from sdmqc.science.draws import keys_of, mixed, uniform
from sdmqc.science.mixture import fit_mixture, relative_rates, restraints
from sdmqc.settings import Settings
from sdmqc.workers import Failure, run_jobs, seed_for

SAMPLE = 20_000
MAX_DECOYS_EACH = 8
# Of each kind of error. A higher estimate more often comes from a small or uneven set than from so many errors.
# Without a background the region is drawn from the records, so evenly spread records look like misplaced ones.
MAX_SHARE, MAX_SHARE_BY_POSITION = 0.11, 0.05
# A taxon whose records all look wrong is likelier to live where few people look.
MAX_SHARE_OF_TAXON = 1 / 3
ROWS_IN_JOB = 50_000
DISTRICT_M = 60_000
RECORD, MISNAMED, MISPLACED = range(3)


class Weighing:
    """The witnesses of one night, against which both records and decoys are measured."""

    def __init__(self, presences: Presences, background: Background, settings: Settings) -> None:
        self.presences, self.background, self.settings = presences, background, settings
        self.taxa = len(presences.names)
        self.habits = Habits(presences, settings.plausibility.min_records)
        self.nearness = Nearness(presences.witnesses, presences.group_of, settings.plausibility.repeat_radius_m)
        self.failures: dict[str, set[int]] = {}
        (self.nearest_m, self.borne_out_m), self.evidence = self._measure(presences.claims)

    def odds(self) -> Floats:
        """A column for each kind of error; NaN where there is too little to judge by."""
        claims, witnesses = self.presences.claims, self.presences.witnesses
        odds = np.full((len(claims), 2), np.nan)
        judged = self._enough(witnesses.taxon)[claims.taxon] & np.isfinite(self.nearest_m)
        if len(self.background.place):
            pool = witnesses[witnesses.has_environment]
            if (covered := judged & claims.has_environment & self._enough(pool.taxon)[claims.taxon]).any():
                odds[covered] = self._weigh(covered, pool, with_environment=True)
        if (left := judged & np.isnan(odds[:, 0])).any():
            odds[left] = self._weigh(judged, witnesses, with_environment=False)[left[judged]]
        return odds

    def _enough(self, taxon: Ints) -> Mask:
        return np.bincount(taxon, minlength=self.taxa) >= self.settings.plausibility.min_records

    def _weigh(self, among: Mask, pool: Claims, with_environment: bool) -> Floats:
        """Make decoys from a sample of the records, measure them as records, and learn to tell the two apart."""
        claims, keys, group_of = self.presences.claims, self.presences.keys, self.presences.group_of
        doubted = among & ~self.presences.trusted
        independent = self.presences.independent(doubted if doubted.any() else among)
        sample = independent[uniform(keys[independent], 0) * len(independent) < SAMPLE]
        each = min(2 ** round(np.log2(1.5 * SAMPLE / len(sample))), MAX_DECOYS_EACH)
        models, keys = claims[np.tile(sample, each)], mixed(keys[sample], np.c_[:each]).ravel()

        exposure = np.column_stack([decoys.exposure_to_misnaming(pool, group_of), np.ones(self.taxa)])
        liable = uniform(keys, 0) < exposure[models.taxon, 0]
        renamed = decoys.misnamed(models.taxon[liable], keys[liable], pool, group_of)
        if with_environment:
            moved = decoys.misplaced(models, keys, self.background)
        else:
            moved = decoys.scattered(models, keys, pool)

        made, count = renamed + moved, among.sum()
        evidence = np.r_[self.evidence[among], self._measure(made)[1]]
        if with_environment:
            evidence = np.hstack([evidence, self._habitat(claims[among] + made, pool)])
        taxon = np.r_[claims.taxon[among], made.taxon]
        kinds = np.repeat([RECORD, MISNAMED, MISPLACED], [count, len(renamed), len(moved)])
        known, position = np.isfinite(evidence).all(axis=1), among.cumsum() - 1
        used = known & (kinds != RECORD)
        used[position[sample]] = known[position[sample]]
        if not used[:count].any():
            return np.full((count, 2), np.nan)
        max_share = MAX_SHARE if with_environment else MAX_SHARE_BY_POSITION
        mixture = fit_mixture(evidence[used], exposure[taxon[used]], kinds[used], each, max_share)
        parts = (slice(start, start + ROWS_IN_JOB) for start in range(0, len(taxon), ROWS_IN_JOB))
        odds = np.vstack([mixture.odds(evidence[rows], exposure[taxon[rows]]) for rows in parts])
        del evidence  # The night's memory peaks here.
        own = position[independent]
        rates = self._error_rates(odds.sum(axis=1) > 1, taxon, own, kinds != RECORD)
        rates *= restraints(odds[own].sum(axis=1) * rates[taxon[own]], taxon[own], self.taxa, MAX_SHARE_OF_TAXON)
        return odds[:count] * rates[taxon[:count], None]

    def _error_rates(self, suspect: Mask, taxon: Ints, records: Ints, is_decoy: Mask) -> Floats:
        """Each taxon's against the whole set's. Its decoys show how many of its errors would stand out."""

        def tally(rows: Ints | Mask) -> tuple[Any, Any]:
            return np.bincount(taxon[rows], suspect[rows], self.taxa), np.bincount(taxon[rows], minlength=self.taxa)

        (observed, size), (caught, tried) = tally(records), tally(is_decoy)
        expected = size * (caught + 4 * (caught.sum() + 1) / (tried.sum() + 1)) / (tried + 4)
        # Never above 1: a taxon that truly lives among the others has many suspects too.
        return np.minimum(relative_rates(observed, expected * observed.sum() / expected.sum()), 1)

    def _measure(self, claims: Claims) -> tuple[Floats, Floats]:
        """The two distances of `Nearness`, and the evidence that needs no environment."""
        # Searching one district at a time keeps its witnesses in the processor's cache, which halves the time.
        order = keys_of(np.floor(claims.place / DISTRICT_M)).astype(np.uint16).argsort(kind="stable")
        parts = np.split(order, range(ROWS_IN_JOB, len(claims), ROWS_IN_JOB))
        jobs = ((rows, (claims[rows],)) for rows in parts)
        found = self._gather(self.nearness.evidence, jobs, len(parts), claims, 2 + 2 * len(NEIGHBOURS))
        return found[:, :2].T, np.hstack([found[:, 2:], self.habits.evidence(claims)])

    def _habitat(self, claims: Claims, pool: Claims) -> Floats:
        seed, taxa = self.settings.seed, np.flatnonzero(np.bincount(claims.taxon))
        blocks = list(lessons(taxa, pool, np.ones(len(pool)), self.presences.group_of, self.background, seed))
        parts = [
            (np.flatnonzero(np.isin(claims.taxon, lesson.taxa) & (claims.fold == fold)), lesson, fold)
            for lesson in blocks
            for fold in range(FOLDS)
        ]
        jobs = ((rows, (lesson, fold, claims[rows], seed_for(seed, fold))) for rows, lesson, fold in parts)
        return self._gather(out_of_fold_evidence, jobs, len(parts), claims, 3)

    def _gather(
        self, work: Callable[..., Floats], jobs: Iterable[Any], total: int, claims: Claims, width: int
    ) -> Floats:
        """Each job fills the rows that are its key. Those of a job that fails stay NaN."""
        gathered: Any = np.full((len(claims), width), np.nan, np.float32)
        for rows, found in run_jobs(work, jobs, self.settings.compute, label="Plausibility", total=total):
            if isinstance(found, Failure):
                self.failures.setdefault(found.reason, set()).update(claims.taxon[rows])
            else:
                gathered[rows] = found
        return gathered
