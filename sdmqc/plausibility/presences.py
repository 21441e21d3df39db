"""A night's presences, read into arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sdmqc.environment.tables import matrix, variables
from sdmqc.night import Night
from sdmqc.plausibility.claims import FOLDS, SAME_SPOT_M, Claims, Floats, Ints, Mask, distinct
from sdmqc.science.draws import Keys
from sdmqc.science.sphere import in_space
from sdmqc.store import sql


@dataclass(frozen=True)
class Presences:
    """In order of taxon. Taxa are numbered in order of group."""

    row_id: Ints
    keys: Keys
    claims: Claims
    vouches: Mask
    trusted: Mask
    names: list[str]
    group_of: Ints

    def independent(self, among: Mask) -> Ints:
        """One row for each taxon, observer and spot."""
        rows = np.flatnonzero(among)
        return rows[distinct(self.claims.spot[rows], self.claims.taxon[rows])]

    @cached_property
    def witness_rows(self) -> Ints:
        return self.independent(self.vouches)

    @cached_property
    def witnesses(self) -> Claims:
        return self.claims[self.witness_rows]

    @cached_property
    def sizes(self) -> Ints:
        """The number of each taxon's witnesses."""
        return np.bincount(self.witnesses.taxon, minlength=len(self.names))


def read_presences(night: Night) -> Presences:
    db, district_m = night.db, night.settings.plausibility.repeat_radius_m
    night.store(
        "numbered_taxa",
        """SELECT taxon, row_number() OVER (ORDER BY taxonGroup, taxon) - 1 AS taxon_number,
               dense_rank() OVER (ORDER BY taxonGroup) - 1 AS group_number
           FROM (SELECT taxon, min(taxonGroup) AS taxonGroup FROM records WHERE taxon IS NOT NULL GROUP BY taxon)""",
    )
    taxa = db.sql("FROM numbered_taxa ORDER BY taxon_number").fetchnumpy()
    # One record stands for each square, so the squares are small enough that it is a repeat of all the rest.
    sides = {"spot_m": SAME_SPOT_M / 1.5, "patch_m": district_m / 10, "district_m": district_m}
    read = db.execute(sql.beside(__file__, "presences.sql"), sides | {"seed": night.settings.seed}).fetchnumpy()
    claims = Claims(
        place=in_space(read["decimalLongitude"], read["decimalLatitude"]),
        values=_environment(db, read["row_id"]),
        fold=(read["district"] % FOLDS).astype(int),
        **{column: read[column] for column in ("taxon", "observer", "spot", "week", "octave")},
    )
    return Presences(
        read["row_id"], read["key"], claims, read["vouches"], read["trusted"], list(taxa["taxon"]), taxa["group_number"]
    )


def _environment(db: sql.Database, row_id: Ints) -> Floats:
    values = np.full((len(row_id), len(variables(db)[0])), np.nan)
    if values.size:
        table = "FROM environment_values ORDER BY row_id"
        known = db.sql(f"SELECT row_id {table}").fetchnumpy()["row_id"]
        covered = np.isin(row_id, known)
        values[covered] = matrix(db, table)[np.searchsorted(known, row_id[covered])]
    return values
