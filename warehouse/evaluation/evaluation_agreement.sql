-- How far maps agree with the benchmark's and among replicates: tables 3 and 5 of Lin et al.
CREATE TABLE evaluation_agreement (
    taxon VARCHAR, -- The taxon.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    model VARCHAR, -- The model, or ensemble.
    presence_cells INTEGER, -- The size of the training set.
    benchmark_correlation DOUBLE, -- Pearson's r between its mean map and the benchmark's.
    first_component_share DOUBLE -- The share of variance among the replicates' maps on their first principal component.
);
