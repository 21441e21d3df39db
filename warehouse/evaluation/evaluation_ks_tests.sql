-- Two-sample Kolmogorov-Smirnov tests on the internal AUCs of each pair of training sets.
CREATE TABLE evaluation_ks_tests (
    taxon VARCHAR, -- The taxon.
    model VARCHAR, -- The model, or ensemble.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    other_set VARCHAR, -- The other training set.
    statistic DOUBLE, -- The largest gap between the two distributions.
    p DOUBLE -- Replicates share records, so it shrinks with their number however small the difference.
);
