"""Evidence from position: how near are other people's records of the taxon, and of its whole group?"""

from itertools import pairwise

import numpy as np

from sdmqc.plausibility.claims import SAME_SPOT_M, Claims, Floats, Ints, distinct
from sdmqc.science.witnesses import Singles, Witnesses

NEIGHBOURS = (1, 6)


class Nearness:
    def __init__(self, witnesses: Claims, group_of: Ints, repeat_radius_m: float) -> None:
        self.group_of, self.repeat_radius_m = group_of, repeat_radius_m
        group = group_of[witnesses.taxon]
        spots = distinct(witnesses.spot, group)
        self.taxa = Witnesses.of(witnesses.taxon, witnesses.place, witnesses.observer, len(group_of))
        self.groups = Witnesses.of(group[spots], witnesses.place[spots], witnesses.observer[spots], group_of.max() + 1)

    def evidence(self, claims: Claims) -> Floats:
        """Two distances, then the log of sparseness, of taxon and group, at each scale.

        The first distance is to the taxon's nearest witness. The second is to where the claim is borne out: by a
        witness known to be another person's, or by the last of the neighbours.
        """
        found_m, stranger_m, of_taxon = self._sparseness(self.taxa, claims.taxon, claims)
        of_group = self._sparseness(self.groups, self.group_of[claims.taxon], claims)[2]
        return np.column_stack([found_m[0], np.minimum(stranger_m, found_m[-1]), *of_taxon, *of_group])

    def _sparseness(self, witnesses: Witnesses, labels: Ints, claims: Claims) -> tuple[Singles, Singles, list[Floats]]:
        found_m, stranger_m = witnesses.distances(
            labels, claims.place, claims.observer, max(NEIGHBOURS), self.repeat_radius_m, SAME_SPOT_M
        )
        found_m = found_m.T.copy()
        for nearer, farther in pairwise(found_m):
            # The farthest witness stands in for any that are lacking.
            np.copyto(farther, nearer, where=np.isinf(farther))
        squares, total = found_m**2, np.maximum(np.diff(witnesses.starts), 1)[labels]
        scales = [np.log((squares[:count].mean(axis=0) + SAME_SPOT_M**2) * total) for count in NEIGHBOURS]
        return found_m, stranger_m, scales
