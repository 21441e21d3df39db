-- One row for each verdict that a run changed, from the second run on.
CREATE TABLE changes (
    run_id INTEGER, -- The run.
    record_id VARCHAR, -- The record.
    taxon VARCHAR, -- Its taxon; null once withdrawn.
    square VARCHAR, -- Its atlas square; null once withdrawn.
    cause VARCHAR, -- new data, withdrawal, edit, reviewer, setting or other records.
    status_before VARCHAR, -- Null for a new record.
    status VARCHAR, -- Null for a withdrawn record.
    model_ready_before BOOLEAN, -- Whether it was in the model set.
    model_ready BOOLEAN, -- Whether it is now.
    flags_gained VARCHAR[], -- Checks that flag it now and did not before.
    flags_lost VARCHAR[] -- Checks that no longer flag it.
);
