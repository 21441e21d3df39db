-- The review queue beside every column that its sources delivered.
SELECT review_rank, record_id, flags, source_rows.*
FROM review_queue JOIN source_rows USING (row_id) ORDER BY review_rank;
