-- The score, and for a doubtful record the words that say why.
WITH worded AS (
    SELECT row_id,
        misnamed + misplaced + astray > 0.2 * (misdated + miscounted) AS by_place,
        concat_ws('; ',
            CASE WHEN by_place AND astray > 0.2 AND borne_out_m > 4 * nearest_m
                    THEN 'only a few records, perhaps by one observer, lie within ' || metres(round(borne_out_m, -3))
                WHEN by_place AND nearest_m > greatest(usual_m, 1000)
                    THEN metres(round(nearest_m, -3)) || ' from the nearest independent record' END,
            CASE WHEN by_place AND categorical THEN 'its class of ' || variable || ' is rare for the taxon'
                WHEN by_place THEN printf(
                    '%s is %.4g, where the taxon usually has %.4g to %.4g', variable, value, low, high) END,
            CASE WHEN weeks_late <> 0 AND (abs(weeks_late) > 1 OR NOT by_place) THEN printf(
                '%d week%s %s the usual season', abs(weeks_late), if(abs(weeks_late) > 1, 's', ''),
                if(weeks_late < 0, 'before', 'after')) END,
            CASE WHEN miscounted > 0.2 * (misnamed + misplaced + astray + misdated)
                THEN 'a count of ' || plain(individualCount) || ' is far above the usual' END,
            CASE WHEN by_place AND misnamed > greatest(misplaced, astray)
                    THEN 'other taxa of its group fit this place better'
                WHEN by_place AND misplaced > astray THEN 'few records come from such places' END,
            CASE WHEN observer_class = 'novice' AND prior > 1.2 THEN 'the observer is a novice' END,
            CASE WHEN history > 1.2 THEN printf(
                'reviewers rejected %d of %d other records by this observer', others_rejected, others_reviewed) END
        ) AS oddity
    FROM oddities JOIN odds USING (row_id)
    JOIN (SELECT row_id, individualCount FROM records) USING (row_id) JOIN measured_observers USING (row_id)
    LEFT JOIN environment_variables ON name = variable
)
SELECT row_id, 1 / (1 + odds) AS plausibility, oddity, independent_records FROM odds LEFT JOIN worded USING (row_id)
