"""Records that tell of the same observation."""

from sdmqc.night import Night

# Two methods or two visits on one day are two observations of a survey.
OBSERVATION = """taxon, decimalLatitude, decimalLongitude, date_start, date_end, observer_id, occurrenceStatus,
    CASE WHEN role = 'survey' OR decimalLatitude IS NULL THEN concat(locationID, eventID, samplingProtocol) END"""


def find_duplicates(night: Night) -> None:
    """Measure `duplicate_of`, the most trusted and precise record of the same observation, and `rejected_copy`."""
    night.measure(
        "duplicates",
        f"""WITH placed AS NOT MATERIALIZED (
                SELECT *, hash({OBSERVATION}) AS observation FROM records
                WHERE taxon IS NOT NULL AND (decimalLatitude IS NOT NULL OR locationID IS NOT NULL)
            )
            SELECT row_id, nullif(first(record_id) OVER best_first, record_id) AS duplicate_of,
                min(record_id) FILTER (decision = 'reject') OVER (PARTITION BY {OBSERVATION}) AS rejected_copy
            FROM placed LEFT JOIN measured_decisions USING (row_id)
            -- Sorting only the few whose hashes collide is much faster than sorting all.
            WHERE observation IN (SELECT observation FROM placed GROUP BY ALL HAVING count(*) > 1)
            WINDOW best_first AS (
                PARTITION BY {OBSERVATION}
                ORDER BY verification IS NOT DISTINCT FROM 'rejected', decision IS NOT DISTINCT FROM 'reject',
                    role = 'opportunistic', coordinateUncertaintyInMeters, length(record_id), record_id
            )""",
    )
