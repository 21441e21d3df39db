-- The annealed selection at each cooling rate: table 1 of Lin et al.
CREATE TABLE evaluation_selection (
    taxon VARCHAR, -- The taxon.
    cooling_rate DOUBLE, -- The factor by which the temperature falls.
    benchmark_cells INTEGER, -- Cells with a benchmark record.
    candidate_cells INTEGER, -- Other cells with an opportunistic record.
    selected_cells INTEGER, -- Of these, selected.
    first_objective DOUBLE, -- The mean of log(q × background size) for the random first subset.
    objective DOUBLE -- The same for the selection.
);
