"""A night's presences, read into arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from sdmqc.environment.tables import matrix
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
    verified: Mask  # The source has confirmed the identification.
    prior: Floats  # Multiplies the odds of an error, for who made the record.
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
    db, settings = night.db, night.settings.plausibility
    night.store(
        "numbered_taxa",
        """SELECT taxon, row_number() OVER (ORDER BY taxonGroup, taxon) - 1 AS taxon_number,
               dense_rank() OVER (ORDER BY taxonGroup) - 1 AS group_number
           FROM (SELECT taxon, min(taxonGroup) AS taxonGroup FROM records WHERE taxon IS NOT NULL GROUP BY taxon)""",
    )
    taxa = db.sql("FROM numbered_taxa ORDER BY taxon_number").fetchnumpy()
    # One record stands for each square, so the squares are small enough that it is a repeat of all the rest.
    sides = {
        "spot_m": SAME_SPOT_M / 1.5,
        "patch_m": settings.repeat_radius_m / 10,
        "district_m": settings.repeat_radius_m,
    }
    odds = settings.model_dump(include={"novice_odds", "expert_odds"})
    measured = night.joined({"status", "decision", "observer", "duplicate_of", "x_m"}.__contains__)
    query = sql.beside(__file__, "presences.sql").format(measured=measured)
    # Through a table, since a result cannot spill to disk, and would have to fit in memory beside the sort.
    db.execute(f"CREATE OR REPLACE TABLE presences AS {query}", sides | odds | {"seed": night.settings.seed})
    read = db.table("presences").fetchnumpy()
    db.execute("DROP TABLE presences")
    claims = Claims(
        place=in_space(read["decimalLongitude"], read["decimalLatitude"]),
        values=_environment(db, read["row_id"]),
        fold=(read["district"] % FOLDS).astype(int),
        **{column: read[column] for column in ("taxon", "observer", "spot", "week", "octave")},
    )
    # The classes share the errors out. They do not add to them.
    prior, casual = np.full(len(claims), settings.trusted_odds), ~read["trusted"]
    prior[casual] = read["by_class"][casual] * casual.sum() / read["by_class"][casual].sum().clip(1e-9)
    marks = read["vouches"], read["trusted"], read["verified"]
    return Presences(read["row_id"], read["key"], claims, *marks, prior, list(taxa["taxon"]), taxa["group_number"])


def _environment(db: sql.Database, row_id: Ints) -> Floats:
    known = matrix(db, "environment_values")
    if not known.size:
        return np.full((len(row_id), known.shape[1]), np.nan)
    rows = pd.Index(db.sql("SELECT row_id FROM environment_values").fetchnumpy()["row_id"]).get_indexer(row_id)
    values = known.take(rows, axis=0)
    values[rows < 0] = np.nan
    return values
