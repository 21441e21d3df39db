-- Every decision that a reviewer has made, also those since replaced or reopened.
CREATE TABLE decisions (
    record_id VARCHAR, -- The record.
    run_id INTEGER, -- The run that took the decision in.
    decision VARCHAR, -- accept or reject.
    reviewer VARCHAR, -- Who decided.
    decided TIMESTAMP, -- When it was imported, in UTC.
    review_comment VARCHAR -- Why.
);
