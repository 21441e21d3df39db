-- The atlas: in which squares each taxon is accepted, and when it was last seen there.
SELECT taxon, square, count(*) AS records, max(date_end) AS last_seen
FROM accepted WHERE occurrenceStatus = 'present' AND square IS NOT NULL GROUP BY ALL ORDER BY ALL;
