-- What the gate expected of the latest run's batch.
CREATE TABLE gate (
    suite VARCHAR, -- The suite.
    expectation VARCHAR, -- What was expected.
    passed BOOLEAN, -- Whether the batch met it.
    reason VARCHAR -- If not, how it fell short.
);
