-- One row for each source delivered in this run.
-- rows_read = added + edited + unchanged + repeats + quarantined + filtered.
CREATE TABLE deliveries (
    source VARCHAR, -- The source.
    role VARCHAR, -- opportunistic, benchmark or survey.
    rows_read BIGINT, -- Rows delivered, after events are joined and wide tables are made long.
    repeats BIGINT, -- Rows with the same key and content as another, which count once.
    quarantined BIGINT, -- Rows that could not be read.
    filtered BIGINT, -- Rows that do not meet the source's `where`.
    before BIGINT, -- The source's records before this run.
    added BIGINT, -- Records that are new.
    edited BIGINT, -- Records whose content changed.
    withdrawn BIGINT, -- Records that are no longer delivered. They stay in the history.
    unchanged BIGINT -- Records delivered as they were stored.
);
