-- One row for each record and each check that flagged it.
CREATE TABLE flags (
    record_id VARCHAR, -- The record.
    check_name VARCHAR, -- The check.
    effect VARCHAR, -- reject, review, exclude (from the model set) or note.
    reason VARCHAR -- What is wrong, with the value and the limit.
);
