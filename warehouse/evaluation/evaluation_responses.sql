-- Response curves of the ensembles, with the other variables at the presences' median or commonest class.
CREATE TABLE evaluation_responses (
    taxon VARCHAR, -- The taxon.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    variable VARCHAR, -- The variable that changes.
    value DOUBLE, -- Its value, in its own units.
    suitability DOUBLE -- From 0 to 1.
);
