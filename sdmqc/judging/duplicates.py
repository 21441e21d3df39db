"""Records that tell of the same observation."""

from sdmqc.night import Night

# Two methods or two visits on one day are two observations of a survey.
OBSERVATION = """taxon, decimalLatitude, decimalLongitude, date_start, date_end, observer_id, occurrenceStatus,
    CASE WHEN role = 'survey' OR decimalLatitude IS NULL THEN concat(locationID, eventID, samplingProtocol) END"""


def find_duplicates(night: Night) -> None:
    """Measure `duplicate_of`: the most trusted and precise record of the same observation."""
    night.measure(
        "duplicates",
        f"""WITH placed AS NOT MATERIALIZED (
                SELECT *, hash({OBSERVATION}) AS observation FROM records
                WHERE taxon IS NOT NULL AND (decimalLatitude IS NOT NULL OR locationID IS NOT NULL)
            )
            SELECT row_id, first(record_id) OVER (
                PARTITION BY {OBSERVATION}
                ORDER BY verification IS NOT DISTINCT FROM 'rejected', role = 'opportunistic',
                    coordinateUncertaintyInMeters, length(record_id), record_id
            ) AS duplicate_of
            FROM placed
            -- Sorting only the few whose hashes collide is much faster than sorting all.
            WHERE observation IN (SELECT observation FROM placed GROUP BY ALL HAVING count(*) > 1)
            QUALIFY duplicate_of <> record_id""",
    )
