-- What each record in review would add to the atlas if it were accepted.
WITH known AS (
    SELECT taxon, square FROM measured
    WHERE status = 'accepted' AND occurrenceStatus = 'present'
        AND taxon IN (SELECT taxon FROM measured WHERE status = 'review')
    GROUP BY ALL
),
ranges AS (SELECT taxon, count(square) AS squares FROM known GROUP BY ALL),
stakes AS (
    SELECT row_id, record_id, plausibility, coalesce(squares, 0) AS squares,
        occurrenceStatus = 'present' AND measured.square IS NOT NULL AND known.square IS NULL AS new_square
    FROM measured LEFT JOIN known USING (taxon, square) LEFT JOIN ranges ON ranges.taxon = measured.taxon
    WHERE status = 'review'
)
SELECT row_id,
    row_number() OVER (ORDER BY new_square DESC, squares, plausibility, record_id)::INTEGER AS review_rank,
    CASE WHEN NOT new_square THEN 'Adds no square to the atlas'
         WHEN squares = 0 THEN 'First record of this taxon'
         WHEN squares = 1 THEN 'New square for a taxon known from 1 square'
         ELSE format('New square for a taxon known from {:,} squares', squares) END AS review_stake
FROM stakes
