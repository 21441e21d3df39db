"""Space the records that are otherwise fit for a model."""

import numpy as np
import pyarrow as pa

from sdmqc.night import Night
from sdmqc.science.spacing import Integers, space
from sdmqc.science.sphere import Floats, geodesic_m, in_space
from sdmqc.store import sql
from sdmqc.workers import Failure, run_jobs

RECORDS_IN_JOB = 50_000


def space_records(night: Night) -> None:
    """Measure `spacing_m` for the records that compete, and `displaced_by` and its distance for those that lose."""
    settings = night.settings.spacing
    min_distance_m = night.cell_m if settings.min_distance_m is None else settings.min_distance_m
    plausibility = "plausibility" if "plausibility" in night.db.sql("FROM measured").columns else "NULL::DOUBLE"
    measured = night.joined({"cell", "status", "plausibility", "withheld"}.__contains__)
    query = sql.beside(__file__, "spacing.sql").format(plausibility=plausibility, measured=measured)
    records = night.db.sql(query).fetchnumpy()
    row_ids, taxa = records.pop("row_id"), records["taxon"]
    if not settings.one_per_cell:
        records["cell"] = np.arange(len(taxa))

    # Whole taxa to a job, but many small ones together.
    starts = np.unique(np.searchsorted(taxa, taxa[::RECORDS_IN_JOB])).tolist()
    batches = [slice(*ends) for ends in zip(starts, [*starts[1:], len(taxa)], strict=False)]
    jobs = ((rows, (min_distance_m, *(column[rows] for column in records.values()))) for rows in batches)
    keeper, distance_m = row_ids.copy(), np.zeros(len(taxa))
    for rows, result in run_jobs(_space, jobs, night.settings.compute, label="Spacing", total=len(batches)):
        if isinstance(result, Failure):
            raise RuntimeError(f"The spacing failed: {result.reason}")
        keeper[rows], distance_m[rows] = row_ids[rows][result[0]], result[1]

    night.store("spaced", pa.table({"row_id": row_ids, "keeper": keeper, "distance_m": distance_m}))
    night.measure(
        "spacing",
        f"""SELECT spaced.row_id, {min_distance_m}::DOUBLE AS spacing_m,
                if(keeper <> spaced.row_id, record_id, NULL) AS displaced_by,
                if(keeper <> spaced.row_id, distance_m, NULL) AS displaced_at_m
            FROM spaced JOIN records ON records.row_id = keeper""",
    )
    night.db.execute("DROP TABLE spaced")


def _space(min_distance_m: float, *columns: np.ndarray) -> tuple[Integers, Floats]:
    taxa, longitude, latitude, cell, merit, tier = columns
    points, group = in_space(longitude, latitude), np.unique(taxa, return_inverse=True)[1]
    keeper = space(points, min_distance_m, group=group, cell=cell, merit=merit, tier=tier)
    return keeper, geodesic_m(np.linalg.norm(points - points[keeper], axis=1))
