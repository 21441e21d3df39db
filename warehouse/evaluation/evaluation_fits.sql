-- How many fits succeeded, and how many failed for each reason.
CREATE TABLE evaluation_fits (
    taxon VARCHAR, -- The taxon.
    protocol VARCHAR, -- common, lin2017 or matutini2021.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    model VARCHAR, -- The model.
    error VARCHAR, -- Why these fits failed; null for those that did not.
    fits INTEGER -- Their number.
);
