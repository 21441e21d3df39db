-- The course of each taxon's annealing, at each exact refit of Maxent. The row at temperature 0 is the result.
CREATE TABLE annealing_trace (
    taxon VARCHAR, -- The taxon.
    step INTEGER, -- Moves tried so far.
    temperature DOUBLE, -- In the objective's units.
    objective DOUBLE, -- The mean of log(q × background size) over the benchmark and the subset.
    subset_size INTEGER -- Places in the subset. Records that share a cell and its values count as one.
);
