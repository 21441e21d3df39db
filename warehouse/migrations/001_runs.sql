-- What is fixed or remembered from one night to the next, such as the grid.
CREATE TABLE facts (name VARCHAR PRIMARY KEY, value VARCHAR);

CREATE TABLE runs (
    run_id INTEGER PRIMARY KEY,
    started TIMESTAMP,
    seconds DOUBLE,
    version VARCHAR,
    outcome VARCHAR,
    fingerprint VARCHAR,
    settings VARCHAR,
    notes VARCHAR[],
    records BIGINT,
    accepted BIGINT,
    review BIGINT,
    rejected BIGINT,
    model_ready BIGINT,
    quarantined BIGINT
);
