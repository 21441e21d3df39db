-- Records whose exact place must not leave. So must that of any copy of them,
-- since one platform may show exactly what another hides.
WITH secret AS (SELECT row_id, record_id FROM records WHERE sensitive OR hidden),
originals AS (SELECT coalesce(duplicate_of, record_id) FROM secret LEFT JOIN measured_duplicates USING (row_id))
SELECT row_id, true AS withheld FROM records WHERE record_id IN (FROM originals)
UNION SELECT row_id, true FROM measured_duplicates WHERE duplicate_of IN (FROM originals)
