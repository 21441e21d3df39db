-- Training sets compared on the common test set, by the AUC of their median ensemble.
CREATE TABLE evaluation_comparisons (
    taxon VARCHAR, -- The taxon.
    test_set VARCHAR, -- benchmark_blocks, or a set of validation_sites.
    presences INTEGER, -- Presences in the test set.
    absences INTEGER, -- Absences in it; for benchmark_blocks, background points.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    baseline VARCHAR, -- The training set that it is compared with: all the records, or the random selection.
    auc DOUBLE, -- The training set's mean AUC over the replicates.
    baseline_auc DOUBLE, -- The baseline's.
    gain DOUBLE, -- Their difference.
    gain_low DOUBLE, -- The lower end of its 95% interval, from resampling spatial blocks and replicates.
    gain_high DOUBLE -- The upper end.
);
