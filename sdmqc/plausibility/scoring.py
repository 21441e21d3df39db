"""The stage that measures plausibility."""

from sdmqc.night import Night


def score_plausibility(night: Night) -> None:
    """Measure `plausibility`, and in `oddity` what speaks against a record."""
    night.measure(
        "plausibility",
        """SELECT row_id, 1 - 0.5 / count(*) OVER (PARTITION BY taxon, square) AS plausibility, NULL::VARCHAR AS oddity
           FROM measured WHERE status <> 'rejected' AND occurrenceStatus = 'present' AND x_m IS NOT NULL""",
    )
