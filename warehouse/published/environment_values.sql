-- The environment at each record that it covers, with a column for each variable.
CREATE TABLE environment_values (
    row_id BIGINT -- Joins records.
);
