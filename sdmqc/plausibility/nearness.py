"""Evidence from position: how near are other people's records of the taxon, and of its whole group?"""

from itertools import pairwise

import numpy as np

from sdmqc.plausibility.claims import SAME_SPOT_M, Claims, Floats, Ints, distinct
from sdmqc.science.witnesses import Witnesses

NEIGHBOURS = (1, 3, 9)


class Nearness:
    def __init__(self, witnesses: Claims, group_of: Ints, repeat_radius_m: float) -> None:
        self.group_of, self.repeat_radius_m = group_of, repeat_radius_m
        group = group_of[witnesses.taxon]
        spots = distinct(witnesses.spot, group)
        self.taxa = Witnesses.of(witnesses.taxon, witnesses.place, witnesses.observer, len(group_of))
        self.groups = Witnesses.of(group[spots], witnesses.place[spots], witnesses.observer[spots], group_of.max() + 1)

    def evidence(self, claims: Claims) -> Floats:
        """The metres to the taxon's nearest witness; then the log of sparseness, of taxon and group, at each scale."""
        of_taxon = self._sparseness(self.taxa, claims.taxon, claims)
        of_group = self._sparseness(self.groups, self.group_of[claims.taxon], claims)
        return np.hstack([of_taxon, of_group[:, 1:]])

    def _sparseness(self, witnesses: Witnesses, labels: Ints, claims: Claims) -> Floats:
        found_m = witnesses.distances(
            labels, claims.place, claims.observer, max(NEIGHBOURS), self.repeat_radius_m, SAME_SPOT_M
        )
        squares = found_m.T.copy() ** 2
        for nearer, farther in pairwise(squares):
            # The farthest witness stands in for any that are lacking.
            np.copyto(farther, nearer, where=np.isinf(farther))
        total = np.maximum(np.diff(witnesses.starts), 1)[labels]
        scales = [np.log((squares[:count].mean(axis=0) + SAME_SPOT_M**2) * total) for count in NEIGHBOURS]
        return np.column_stack([found_m[:, 0], *scales])
