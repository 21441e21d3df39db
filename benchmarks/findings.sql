-- The two papers' findings, counted over the taxa of an evaluation: sdmqc sql -- "$(cat benchmarks/findings.sql)"
WITH medians AS (
    SELECT taxon, protocol, test_set, model, training_set, median(auc) AS auc FROM evaluation GROUP BY ALL
), internal AS (
    FROM medians WHERE protocol = 'lin2017' AND model <> 'ensemble' AND training_set <> 'model_set'
), annealed AS (
    SELECT taxon, model, auc FROM internal WHERE training_set = 'benchmark+annealed'
), cases (finding, held, size) AS (
    SELECT 'Lin: annealed has the best internal AUC', arg_max(training_set, internal.auc) = 'benchmark+annealed', NULL
    FROM internal SEMI JOIN annealed USING (taxon, model) GROUP BY taxon, model
    UNION ALL
    SELECT 'Lin: annealed beats random, internal', annealed.auc > internal.auc, annealed.auc - internal.auc
    FROM annealed JOIN internal USING (taxon, model) WHERE training_set = 'benchmark+random'
    UNION ALL
    SELECT 'Lin: a third or more is selected', selected_cells / candidate_cells >= 1 / 3, selected_cells / candidate_cells
    FROM evaluation_selection WHERE cooling_rate = 0.5
    UNION ALL
    SELECT 'Lin: selected cells are more suitable', opportunistic_selected_p < 0.05 AND selected_mean > opportunistic_mean, NULL
    FROM evaluation_rank_tests WHERE variable IS NULL
    UNION ALL
    SELECT 'Lin: table 3, ' || training_set, NULL, benchmark_correlation
    FROM evaluation_agreement SEMI JOIN annealed USING (taxon, model)
    UNION ALL
    SELECT 'Lin: table 5, ' || training_set, NULL, first_component_share
    FROM evaluation_agreement SEMI JOIN annealed USING (taxon, model)
    UNION ALL
    SELECT format('Common: {} {} {}', training_set, side, if(baseline LIKE '%random', 'random', 'all')),
        if(side = 'over', round(gain_low, 3) > 0, round(gain_high, 3) < 0), gain
    FROM evaluation_comparisons, (VALUES ('over'), ('under')) AS sides (side)
    WHERE training_set IN ('model_set', 'benchmark+annealed')
    UNION ALL
    SELECT 'Matutini: internal AUC is higher, ' || training_set, inside.auc > outside.auc, inside.auc - outside.auc
    FROM medians AS inside JOIN medians AS outside USING (taxon, protocol, model, training_set)
    WHERE protocol = 'matutini2021' AND model = 'ensemble' AND inside.test_set = 'internal' AND outside.test_set <> 'internal'
    UNION ALL
    SELECT format('Matutini: {} chooses {}', test_set, strategy), training_set LIKE '%' || strategy, NULL
    FROM evaluation_choices, (VALUES ('s1'), ('s2'), ('s3')) AS strategies (strategy) WHERE model = 'ensemble'
)
SELECT finding, sum(held::INTEGER) AS held, count(*) AS cases, round(avg(size), 3) AS mean FROM cases GROUP BY ALL ORDER BY ALL
