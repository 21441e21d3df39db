-- How much each variable matters to the ensembles.
CREATE TABLE evaluation_importance (
    taxon VARCHAR, -- The taxon.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    variable VARCHAR, -- The variable.
    importance DOUBLE -- 1 minus Pearson's r between the map and the map with this variable shuffled.
);
