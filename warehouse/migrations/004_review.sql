-- Only ever added to. Each decision keeps the claim that the reviewer saw, so that an edit can reopen it.
CREATE TABLE decisions (
    record_id VARCHAR,
    run_id INTEGER,
    decision VARCHAR,
    reviewer VARCHAR,
    decided TIMESTAMP,
    review_comment VARCHAR,
    source VARCHAR,
    scientificName VARCHAR,
    taxon VARCHAR,
    decimalLatitude DOUBLE,
    decimalLongitude DOUBLE,
    date_start DATE,
    date_end DATE
);

-- The latest publication's verdicts, replaced each night. Earlier ones follow from `changes`.
CREATE TABLE verdicts (
    row_id BIGINT, status VARCHAR, model_ready BOOLEAN, decision VARCHAR, flags VARCHAR[],
    sensitive BOOLEAN, hidden BOOLEAN, claim UBIGINT
);

CREATE TABLE sensitive_taxa (taxon VARCHAR);

CREATE TABLE changes (
    run_id INTEGER,
    record_id VARCHAR,
    taxon VARCHAR,
    square VARCHAR,
    cause VARCHAR,
    status_before VARCHAR,
    status VARCHAR,
    model_ready_before BOOLEAN,
    model_ready BOOLEAN,
    flags_gained VARCHAR[],
    flags_lost VARCHAR[]
);

CREATE TABLE check_history (run_id INTEGER, check_name VARCHAR, tested BIGINT, flagged BIGINT);
