-- The counts of each check in every published run.
CREATE TABLE check_history (
    run_id INTEGER, -- The run.
    check_name VARCHAR, -- The check.
    tested BIGINT, -- Records tested.
    flagged BIGINT -- Records flagged.
);
