-- The believable records.
CREATE VIEW accepted AS SELECT * FROM records WHERE status = 'accepted';
