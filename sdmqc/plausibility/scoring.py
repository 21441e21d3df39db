"""The stage that measures plausibility."""

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from sdmqc.environment.tables import variables
from sdmqc.night import Night
from sdmqc.plausibility.claims import Background
from sdmqc.plausibility.presences import Presences, read_presences
from sdmqc.science.draws import uniform
from sdmqc.science.sphere import geodesic_m
from sdmqc.store import sql

WORDED_ODDS = 0.05
RANGE_SAMPLE = 500


def score_plausibility(night: Night) -> None:
    """Measure `plausibility`, the taxon's `independent_records`, and in `oddity` what speaks against a record."""
    presences = read_presences(night)
    if presences.sizes.max(initial=0) >= night.settings.plausibility.min_records:
        _weigh(night, presences)
        return
    night.store("sizes", pa.table({"row_id": presences.row_id, "size": presences.sizes[presences.claims.taxon]}))
    unjudged = "NULL::DOUBLE AS plausibility, NULL::VARCHAR AS oddity"
    night.measure("plausibility", f"SELECT row_id, {unjudged}, size AS independent_records FROM sizes")
    night.cannot_measure("plausibility", because="no taxon has enough independent records to judge one by the others")


def _weigh(night: Night, presences: Presences) -> None:
    from sdmqc.plausibility.oddities import describe_oddities
    from sdmqc.plausibility.weighing import Weighing

    db, claims = night.db, presences.claims
    weighing = Weighing(presences, Background.of(db), night.settings)
    # The matrices are narrow, so further BLAS threads would only spin.
    with threadpool_limits(1):
        odds = np.hstack([weighing.odds(), weighing.habits.odds(claims)])
    odds[presences.verified & ~presences.trusted, 0] *= night.settings.plausibility.trusted_odds
    for reason, taxa in weighing.failures.items():
        names = ", ".join(presences.names[taxon] for taxon in sorted(taxa)[:3])
        night.note(f"Some evidence could not be weighed for {len(taxa):,} taxa, such as {names}. {reason}")

    gauges_range, rows = np.zeros(len(claims), bool), presences.witness_rows
    gauges_range[rows] = uniform(presences.keys[rows], 0) * presences.sizes[claims.taxon[rows]] < RANGE_SAMPLE
    kinds = dict(zip(("misnamed", "misplaced", "misdated", "miscounted"), odds.T, strict=True))
    columns = {kind: pa.array(each, from_pandas=True) for kind, each in kinds.items()} | {
        "row_id": presences.row_id,
        "prior": presences.prior,
        "taxon_number": claims.taxon,
        "nearest_m": geodesic_m(weighing.nearest_m.astype(float)),
        "borne_out_m": geodesic_m(weighing.borne_out_m.astype(float)),
        "gauges_range": gauges_range & np.isfinite(weighing.nearest_m),
        "independent_records": presences.sizes[claims.taxon],
    }
    db.register("weighed", pa.table(columns))
    night.store("odds", sql.beside(__file__, "odds.sql"))
    doubtful = db.sql(f"SELECT row_id FROM odds WHERE odds > {WORDED_ODDS}").fetchnumpy()["row_id"]
    rows = np.flatnonzero(np.isin(presences.row_id, doubtful))
    night.store("oddities", describe_oddities(weighing, rows, variables(db)[0]))
    night.measure("plausibility", sql.beside(__file__, "plausibility.sql"))
    db.unregister("weighed")
    db.execute("DROP TABLE odds; DROP TABLE oddities")
