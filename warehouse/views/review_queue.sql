-- The records that wait for a reviewer, those that matter most to the atlas first.
CREATE VIEW review_queue AS SELECT * FROM records WHERE status = 'review' ORDER BY review_rank;
