-- One AUC for each taxon, training set, model, test set and replicate of the latest evaluation.
CREATE TABLE evaluation (
    taxon VARCHAR, -- The taxon.
    protocol VARCHAR, -- common, lin2017 or matutini2021. Only under common do all training sets meet the same test.
    training_set VARCHAR, -- benchmark, opportunistic, both, benchmark+annealed, benchmark+random or model_set; under matutini2021, model_set+s1, +s2 or +s3.
    model VARCHAR, -- glm, gam, maxent, svm, forest, or ensemble for the median of them.
    test_set VARCHAR, -- internal (a share of the training set itself), benchmark_blocks, or a set of validation_sites.
    replicate INTEGER, -- Counts up from 1.
    auc DOUBLE -- The area under the ROC curve. A failed fit has no row.
);
