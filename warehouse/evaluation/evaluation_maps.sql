-- Ensemble maps at up to 2,000 background points: means under lin2017, medians under matutini2021.
CREATE TABLE evaluation_maps (
    taxon VARCHAR, -- The taxon.
    training_set VARCHAR, -- The training set, as in the table evaluation.
    x_m DOUBLE, -- Metres east of the grid's origin.
    y_m DOUBLE, -- Metres north of the grid's origin.
    suitability DOUBLE -- From 0 to 1.
);
