CREATE OR REPLACE VIEW annealing_records AS
SELECT row_id, record_id, taxon, cell,
    status = 'accepted' AND NOT excluded AND in_validation_cell IS NOT TRUE
        AND (role = 'benchmark' OR role = 'survey' AND {surveys_serve}) AS is_benchmark,
    role = 'opportunistic' AS is_candidate
{measured}
WHERE status <> 'rejected' AND occurrenceStatus = 'present' AND cell IS NOT NULL
    AND row_id IN (SELECT row_id FROM environment_values);

CREATE OR REPLACE TABLE annealing AS
WITH counts AS (
    SELECT taxon, count(*) AS presences, count(DISTINCT cell) FILTER (is_benchmark) AS benchmark_cells,
        count(*) FILTER (is_candidate) AS candidates
    FROM annealing_records GROUP BY taxon
), reasons AS (
    SELECT taxon, presences, coalesce(benchmark_cells, 0) AS cells, coalesce(candidates, 0) AS offered,
        CASE WHEN NOT EXISTS (FROM environment_variables) THEN 'No environment was given.'
             WHEN NOT EXISTS (FROM background) THEN 'The study region has no background points.'
             WHEN cells = 0 THEN 'It has no benchmark record that is accepted, precise enough and in the environment.'
             WHEN cells < {min_cells}
                 THEN concat('Its usable benchmark records lie in ', cells, ' of the {min_cells} cells needed.')
        END AS reason
    FROM (SELECT DISTINCT taxon FROM records WHERE taxon IS NOT NULL) LEFT JOIN counts USING (taxon)
)
SELECT taxon, if(reason IS NULL, 'annealed', 'skipped') AS status, reason, presences,
    cells AS benchmark_cells, offered AS candidates, NULL::INTEGER AS selected,
    NULL::DOUBLE AS benchmark_objective, NULL::DOUBLE AS objective, NULL::INTEGER AS steps
FROM reasons ORDER BY taxon;

CREATE OR REPLACE TABLE annealing_trace (
    taxon VARCHAR, step INTEGER, temperature DOUBLE, objective DOUBLE, subset_size INTEGER
);

CREATE OR REPLACE TABLE annealed_records (row_id BIGINT, benchmark_likelihood DOUBLE, benchmark_selected BOOLEAN);
