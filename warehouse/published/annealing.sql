-- One row for each taxon: the outcome of Lin et al.'s annealing, or why there was none.
CREATE TABLE annealing (
    taxon VARCHAR, -- The taxon.
    status VARCHAR, -- annealed, skipped or failed.
    reason VARCHAR, -- Why it was skipped or failed.
    benchmark_cells INTEGER, -- Model cells that hold a usable benchmark record.
    candidates INTEGER, -- Opportunistic presences that are not rejected and lie in the environment.
    selected INTEGER, -- Candidates in the best subset.
    benchmark_objective DOUBLE, -- The mean of log(q × background size) over the benchmark, under its own model.
    objective DOUBLE, -- The same over the benchmark and the best subset, under the model fitted to both.
    steps INTEGER -- Moves tried.
);
