-- When each version of each record was current. The text of past versions is in the warehouse.
CREATE TABLE versions (
    row_id BIGINT, -- The version.
    record_id VARCHAR, -- The record.
    first_run INTEGER, -- The run that brought it.
    ended_run INTEGER -- The run that replaced or withdrew it; null while it is current.
);
