-- The ensemble of the whole model set on each survey set: table 2 of Matutini et al.
CREATE TABLE evaluation_accuracy (
    taxon VARCHAR, -- The taxon.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    test_set VARCHAR, -- A set of validation_sites.
    stratified BOOLEAN, -- Sampled evenly from the classes of predicted suitability, which break at 0.3, 0.5 and 0.7.
    presences INTEGER, -- Sites where the taxon was found.
    absences INTEGER, -- Sites where it was not.
    auc DOUBLE, -- The area under the ROC curve.
    auc_low DOUBLE, -- The lower end of its 95% bootstrap interval.
    auc_high DOUBLE, -- The upper end.
    sensitivity DOUBLE, -- The share of presences with a suitability of 0.5 or more.
    sensitivity_low DOUBLE, -- The lower end of its 95% bootstrap interval.
    sensitivity_high DOUBLE, -- The upper end.
    specificity DOUBLE, -- The share of absences with a suitability under 0.5.
    specificity_low DOUBLE, -- The lower end of its 95% bootstrap interval.
    specificity_high DOUBLE -- The upper end.
);
