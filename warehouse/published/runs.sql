-- One row for each run that had something new to judge.
CREATE TABLE runs (
    run_id INTEGER, -- Counts up from 1.
    started TIMESTAMP, -- In UTC.
    seconds DOUBLE, -- The time taken to reach the gate.
    version VARCHAR, -- The version of sdmqc.
    outcome VARCHAR, -- published, forced or held.
    settings VARCHAR, -- What was set, as JSON.
    notes VARCHAR[], -- What the run had to tell its user.
    records BIGINT, -- Current records of all sources.
    accepted BIGINT, -- Of these, accepted.
    review BIGINT, -- Of these, in review.
    rejected BIGINT, -- Of these, rejected.
    model_ready BIGINT, -- Of these, in the model set.
    quarantined BIGINT -- Rows that could not be read.
);
