"""What the flags and the reviewers' decisions add up to."""

from sdmqc.night import Night

# What a record asserts. It is compared only with last night's, so a hash that DuckDB may change will do.
CLAIM = "hash(taxon, decimalLatitude, decimalLongitude, date_start, date_end)"


def give_verdicts(night: Night) -> None:
    """A reviewer's acceptance settles doubt, but lifts no rejection and no exclusion."""
    night.measure(
        "verdict",
        """SELECT row_id,
               CASE WHEN rejected OR decision = 'reject' THEN 'rejected'
                    WHEN doubted AND decision IS NULL THEN 'review'
                    ELSE 'accepted' END AS status,
               coalesce(unfit, false) AS excluded,
               status = 'accepted' AND occurrenceStatus = 'present' AND NOT excluded AS model_ready
           FROM records
           LEFT JOIN measured_decisions USING (row_id)
           LEFT JOIN (
               SELECT row_id, bool_or(effect = 'reject') AS rejected, bool_or(effect = 'review') AS doubted,
                   bool_or(effect = 'exclude') AS unfit
               FROM flags WHERE effect <> 'note' GROUP BY row_id
           ) USING (row_id)""",
    )


def list_flags(night: Night) -> None:
    """Measure `flags`: the names of the checks that flagged each record."""
    night.measure(
        "flags",
        """SELECT row_id, coalesce(names, []) AS flags FROM records
           LEFT JOIN (SELECT row_id, list_sort(list(check_name)) AS names FROM flags GROUP BY row_id) USING (row_id)""",
    )
