-- Each source, as it was last delivered. `fingerprint` covers its files and settings.
CREATE TABLE sources (source VARCHAR PRIMARY KEY, settings VARCHAR, fingerprint VARCHAR, notes VARCHAR[]);

-- A source's sets of columns. The verbatim rows of layout N are in the table rows_N, once for each "@content".
CREATE TABLE layouts (layout INTEGER PRIMARY KEY, source VARCHAR, columns VARCHAR[]);

-- A record had this content from `first_run` until `ended_run` edited or withdrew it.
CREATE TABLE versions (
    row_id BIGINT,
    record_id VARCHAR,
    source VARCHAR,
    key VARCHAR,
    shares_key BOOLEAN,
    layout INTEGER,
    content UUID,
    first_run INTEGER,
    ended_run INTEGER
);

-- What each delivery did.
CREATE TABLE deliveries (
    run_id INTEGER,
    source VARCHAR,
    role VARCHAR,
    rows_read BIGINT,
    repeats BIGINT,
    quarantined BIGINT,
    filtered BIGINT,
    before BIGINT,
    added BIGINT,
    edited BIGINT,
    withdrawn BIGINT,
    unchanged BIGINT
);

-- The files of each source's latest delivery, and their unreadable rows.
CREATE TABLE inputs (
    source VARCHAR,
    file VARCHAR,
    sha256 VARCHAR,
    bytes BIGINT,
    format VARCHAR,
    rows_read BIGINT,
    quarantined BIGINT,
    ends_mid_row BOOLEAN
);

CREATE TABLE quarantine (source VARCHAR, file VARCHAR, line BIGINT, text VARCHAR, reason VARCHAR);
