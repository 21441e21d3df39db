-- Kruskal-Wallis tests between benchmark, opportunistic and selected cells, then tests on each pair.
CREATE TABLE evaluation_rank_tests (
    taxon VARCHAR, -- The taxon.
    variable VARCHAR, -- A continuous variable; null for suitability under the benchmark's Maxent model.
    benchmark_mean DOUBLE, -- Its mean in the benchmark's cells.
    opportunistic_mean DOUBLE, -- In the opportunistic cells.
    selected_mean DOUBLE, -- In those of them that were selected.
    p DOUBLE, -- Of the Kruskal-Wallis test.
    benchmark_opportunistic_p DOUBLE, -- Of a Mann-Whitney test, with Bonferroni's correction for three pairs.
    benchmark_selected_p DOUBLE, -- Likewise.
    opportunistic_selected_p DOUBLE -- Likewise.
);
