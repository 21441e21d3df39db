-- The current records as their sources wrote them: every column, as text.
CREATE TABLE source_rows (
    row_id BIGINT -- Joins records.
);
