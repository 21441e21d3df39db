-- What each record in review would add to the atlas if it were right. A misspelt name counts as the likely one.
WITH waiting AS (
    SELECT row_id, record_id, plausibility, coalesce(split_part(suggested_name, ' or ', 1), taxon) AS taxon, square,
        occurrenceStatus = 'present' AND square IS NOT NULL AS mapped,
        list_has_any(flags, ['transposed_coordinates', 'at_sea']) AS slipped
    FROM records JOIN (FROM measured_verdict WHERE status = 'review') USING (row_id) JOIN measured_flags USING (row_id)
    LEFT JOIN measured_plausibility USING (row_id) LEFT JOIN measured_grid USING (row_id)
),
known AS (
    SELECT DISTINCT taxon, square FROM records SEMI JOIN waiting USING (taxon)
    JOIN measured_verdict USING (row_id) JOIN measured_grid USING (row_id)
    WHERE status = 'accepted' AND occurrenceStatus = 'present'
),
stakes AS (
    SELECT waiting.*, coalesce(squares, 0) AS squares, mapped AND NOT slipped AND known.square IS NULL AS new_square,
        row_number() OVER (PARTITION BY taxon, waiting.square ORDER BY plausibility DESC, record_id) AS turn
    FROM waiting
    LEFT JOIN (SELECT taxon, count(square) AS squares FROM known GROUP BY taxon) USING (taxon)
    LEFT JOIN known USING (taxon, square)
)
SELECT row_id,
    -- One decision can settle a square, so each new square comes up once before any comes up again.
    row_number() OVER (
        ORDER BY new_square DESC, new_square AND turn > 1, slipped DESC, squares, plausibility, record_id
    )::INTEGER AS review_rank,
    CASE WHEN slipped THEN 'Probably a slip in the coordinates'
         WHEN NOT new_square THEN 'Adds no square to the atlas'
         WHEN squares = 0 THEN 'First record of this taxon'
         WHEN squares = 1 THEN 'New square for a taxon known from 1 square'
         ELSE format('New square for a taxon known from {:,} squares', squares) END AS review_stake
FROM stakes
