-- The strategy of pseudo-absences that each kind of validation would choose.
CREATE TABLE evaluation_choices (
    taxon VARCHAR, -- The taxon.
    test_set VARCHAR, -- internal, or a set of validation_sites.
    model VARCHAR, -- The model, or ensemble.
    training_set VARCHAR, -- The one with the highest median AUC: model_set+s1, +s2 or +s3.
    auc DOUBLE -- That median.
);
